import type { ToolName } from '#ledger/api';
import type { AttachedFile, NewRun } from '../api/types';
import { ownKey } from '../session/key';
import { keptValues, store, watchKept, writeKept } from '../state/store';

export type Content =
  | { kind: 'message'; request: NewRun; files: AttachedFile[] }
  | {
      kind: 'call';
      name: ToolName;
      args: Record<string, unknown>;
      /** The title of what it changes, since its arguments have only an id. */
      about?: string;
    };

/** A message or a form that the gateway has yet to acknowledge. Its key makes sending it again harmless. */
export type Outgoing = Content & {
  key: string;
  /** When it was written, in milliseconds. The outbox goes out in this order. */
  at: number;
  /** It has gone out at least once, so the gateway may have it. */
  wasTried?: boolean;
  /** Why it was turned down. It then waits for the user. */
  refusal?: { status: number; fields: Record<string, unknown> };
};

export type OutgoingMessage = Extract<Outgoing, { kind: 'message' }>;

/** The signed-in user's, oldest first. */
export const outbox = store<Outgoing[]>([]);

/** The keys of those that the browser would not store. They last only as long as this load of the page. */
const unstored = new Set<string>();

export const isUnstored = ({ key }: Outgoing): boolean => unstored.has(key);

// Each is stored under a name of its own, so that two tabs never write over each other.
let prefix = '';

const others = (key: string): Outgoing[] => outbox.get().filter((other) => other.key !== key);
const show = (all: Outgoing[]): void => outbox.set(all.toSorted((a, b) => a.at - b.at));

/** It is kept by user and not by key, so what a refused key left behind goes out under that user's next one. */
export function openOutbox(userId: string, onSettledElsewhere: () => void): () => void {
  prefix = `outbox.${userId}.`;
  show(keptValues<Outgoing>(prefix));
  return watchKept<Outgoing>(prefix, (key, outgoing) => {
    show(outgoing ? [...others(key), outgoing] : others(key));
    if (!outgoing) onSettledElsewhere();
  });
}

export const held = (key: string): Outgoing | undefined => outbox.get().find((outgoing) => outgoing.key === key);

export function put(outgoing: Outgoing): void {
  if (!ownKey()) return;
  if (writeKept(prefix + outgoing.key, outgoing)) unstored.delete(outgoing.key);
  else unstored.add(outgoing.key);
  show([...others(outgoing.key), outgoing]);
}

export function discard(key: string): void {
  writeKept(prefix + key, null);
  unstored.delete(key);
  show(others(key));
}

export const discardAll = (): void => outbox.get().forEach(({ key }) => discard(key));

/** Any user's. The sign-in form says that they are not lost. */
export const countKept = (): number => keptValues('outbox.').length;
