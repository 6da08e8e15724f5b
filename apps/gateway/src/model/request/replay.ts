import { createHash } from 'node:crypto';
import type { Args } from '#contracts';
import type { CleanCall } from '../reading/clean-calls.js';

const MAX_UNREAD_CHARS = 2000;

/** What a provider sent beside the standard fields. Only the model that sent it gets it back. */
export interface Replay {
  source: string;
  message: Args;
  calls: Args[];
  /** Arguments that could not be read, kept for audit and never sent. */
  unread?: string[];
}

export function packReplay(source: string, message: Args, calls: CleanCall[]): { replay?: string } {
  const unread = calls.filter(({ call }) => !call.args).map(({ raw }) => raw.arguments.slice(0, MAX_UNREAD_CHARS));
  const extras = calls.map(({ raw }) => raw.extras);
  if (unread.length === 0 && [message, ...extras].every((fields) => Object.keys(fields).length === 0)) return {};
  const replay: Replay = { source, message, calls: extras, ...(unread.length > 0 && { unread }) };
  return { replay: JSON.stringify(replay) };
}

export function unpackReplay(packed: string | undefined, source: string): Replay | undefined {
  const replay = packed ? (JSON.parse(packed) as Replay) : undefined;
  return replay?.source === source ? replay : undefined;
}

/** The one shape of call id that every provider takes. The same id always maps to the same one. */
export function nineCharId(id: string): string {
  return /^[a-z\d]{9}$/i.test(id) ? id : createHash('sha256').update(id).digest('hex').slice(0, 9);
}
