import { type Args, isRecord } from '#contracts';
import { readArguments } from '../reading/read-arguments.js';
import type { RawCall } from './chat.js';

/** An object, which may be encoded twice or fenced. */
const OPENS_ARGUMENTS = /^\s*(?:"?\{|```)/;

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Joins `tool_calls` deltas into calls, however a provider numbers and labels them. */
export class CallAssembler {
  readonly calls: RawCall[] = [];
  private readonly byIndex = new Map<number, RawCall>();
  /** A finished call whose name has come again, alone: either an echo, or the head of the next call. */
  private renamed?: RawCall;

  constructor(private readonly toolNames: string[]) {}

  addDelta(delta: Args): void {
    const { index, id, type: _type, function: named, ...extras } = delta;
    const part = isRecord(named) ? named : {};
    const piece = { id: textOf(id), name: textOf(part.name), arguments: argumentsText(part.arguments), extras };
    const position = typeof index === 'number' ? index : undefined;

    const held = position === undefined ? this.calls.at(-1) : this.byIndex.get(position);
    if (held && held === this.renamed) piece.name ||= held.name;
    let call = held && this.continued(held, piece, position);
    const isBareName = call && piece.name === call.name && piece.arguments === '' && isClosed(call);
    this.renamed = isBareName ? call : undefined;
    if (!call) this.calls.push((call = { id: '', name: '', arguments: '', extras: {} }));
    if (position !== undefined) this.byIndex.set(position, call);

    call.id ||= piece.id;
    call.name = this.joinName(call.name, piece.name);
    call.arguments += piece.arguments;
    for (const [name, value] of Object.entries(extras)) if (value != null) call.extras[name] = value;
  }

  /** In an answer that was not streamed, each element is a call of its own, whatever its id and index. */
  addWhole(call: Args): void {
    this.addDelta({ ...call, index: this.calls.length });
  }

  /** The call that a delta belongs to, or undefined when it opens one. */
  private continued(held: RawCall, piece: RawCall, position: number | undefined): RawCall | undefined {
    if (piece.id && held.id && piece.id !== held.id) {
      const isFragment = !piece.name && piece.arguments !== '' && !isClosed(held);
      return this.calls.findLast(({ id }) => id === piece.id) ?? (isFragment ? held : undefined);
    }

    // With ids missing or all alike, only another tool's name, or a fresh object after a finished one, opens a call.
    if (!piece.name || !held.name) return held;
    if (piece.name !== held.name) return isClosed(held) || this.toolNames.includes(piece.name) ? undefined : held;
    if (!OPENS_ARGUMENTS.test(piece.arguments) || !isClosed(held) || held.arguments.trim() === '{}') return held;
    const sentAgain = piece.arguments === held.arguments && (position !== undefined || piece.id !== '');
    return sentAgain ? held : undefined;
  }

  private joinName(held: string, next: string): string {
    if (!held || !next) return held || next;
    const joined = held + next;
    return this.toolNames.some((name) => name.startsWith(joined)) ? joined : held;
  }
}

function argumentsText(value: unknown): string {
  if (value == null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function isClosed(call: RawCall): boolean {
  return /[}"`]$/.test(call.arguments.trimEnd()) && 'sets' in readArguments(call.arguments);
}
