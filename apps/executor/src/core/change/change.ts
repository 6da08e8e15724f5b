import type { ChangeKind } from '#ledger/api';
import { Schema, type Types } from '#toolkit';
import { defined, type Effect } from '../book/part.js';
import type { Stamp } from '../entry/stamp.js';

export const CHANGE = 'Change';

/** What a write comes from. Any `Call` is one. */
export interface Cause {
  /** Empty for a schedule's occurrence. */
  runId: string;
  caller: 'model' | 'direct' | 'schedule';
}

export interface NewChange {
  _id?: Types.ObjectId;
  kind: ChangeKind;
  /** Those outside the book's own document, which keeps track of its own. */
  effects?: Effect[];
  /** For an undo or redo: the original change. */
  of?: { id: Types.ObjectId; kind: ChangeKind };
  /** For an undo: when and in which run the change was last made. */
  took?: Pick<Change, 'stamp' | 'runId'>;
}

/** One write to a book. Undo looks only at its effects, never at its kind. */
export interface Change extends NewChange, Cause {
  _id: Types.ObjectId;
  bookId: Types.ObjectId;
  stamp: Stamp;
  /** The book's `seq`, where the write took the lock. */
  seq?: number;
  at: Date;
  /** A key among the book's people. */
  author: string;
  undone: boolean;
  effects: Effect[];
  /** The `targetOf` each effect that is not incidental, and of what the effects rely on, for the index. */
  targets: string[];
}

export const targetOf = ({ kind, key }: Pick<Effect, 'kind' | 'key'>): string => `${kind} ${key}`;

export const targetsOf = (effects: Effect[]): string[] => effects.filter(({ incidental }) => !incidental).map(targetOf);

export const reversed = <Value>({ kind, key, before, after, incidental, reliesOn }: Effect<Value>): Effect<Value> =>
  defined({ kind, key, before: after, after: before, incidental, reliesOn });

export const originalIdOf = (change: Change): Types.ObjectId => change.of?.id ?? change._id;

export const originalKindOf = (change: Change): ChangeKind => change.of?.kind ?? change.kind;

/** A change's effects of one kind, in the direction in which they were first made. */
export function originalEffects<Value>(change: Change, kind: string): Effect<Value>[] {
  const effects = change.effects.filter((effect) => effect.kind === kind && !effect.incidental) as Effect<Value>[];
  return change.kind === 'undo' ? effects.map(reversed) : effects;
}

const { Mixed, ObjectId } = Schema.Types;

export const changeSchema = new Schema<Change>(
  {
    bookId: ObjectId,
    stamp: Mixed,
    seq: Number,
    kind: String,
    at: Date,
    author: String,
    runId: String,
    caller: String,
    undone: Boolean,
    of: Mixed,
    took: Mixed,
    effects: Mixed,
    targets: Mixed,
  },
  { versionKey: false, collection: 'history' },
)
  .index({ bookId: 1, stamp: -1 })
  .index({ bookId: 1, targets: 1 })
  .index({ bookId: 1, seq: -1 }, { partialFilterExpression: { seq: { $exists: true } } })
  .index({ 'of.id': 1 }, { sparse: true });
