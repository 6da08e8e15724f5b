import { Injectable, type Types } from '#toolkit';
import type { Book } from '../book/book.js';
import type { Effect, Keyed, Part } from '../book/part.js';
import { ChangeLog, STANDING } from './change-log.js';
import { type Cause, type Change, reversed, targetsOf } from './change.js';
import { EffectKinds, type Needed, type Obstacle } from './effect-kind.js';

/** The effects that remain to be stored, or why the change cannot be taken back. */
export type Reversal = { effects: Effect[]; obstacle?: undefined } | { obstacle: Obstacle };

/** Runs a change backwards, where that loses nothing. An undo run backwards is a redo. */
@Injectable()
export class Reversals {
  constructor(
    private readonly changeLog: ChangeLog,
    private readonly kinds: EffectKinds,
  ) {}

  /** Sets `book` back in memory, and stores nothing. `change` must be the latest of its original, undos and redos. */
  async prepare(change: Change, book: Book): Promise<Reversal> {
    if (change.kind !== 'undo') {
      const overlapping = { ...STANDING, targets: { $in: targetsOf(change.effects) }, stamp: { $gt: change.stamp } };
      const later = await this.changeLog.latest(book, overlapping);
      if (later) return { obstacle: { changeId: later._id } };
    }
    const effects: Effect[] = [];
    for (const effect of change.effects.map(reversed)) {
      const kind = this.kinds.of(effect);
      const obstacle = await (kind ? kind.prepare(effect, book, change) : this.setPart(effect, book, effects));
      if (obstacle && !effect.incidental) return { obstacle };
      if (kind && !obstacle) effects.push(effect);
    }
    return book.sound ? { effects } : { obstacle: {} };
  }

  /** Stores what `prepare` has allowed. Gives the `changeId`. */
  async commit(change: Change, effects: Effect[], book: Book, cause: Cause, _id: Types.ObjectId): Promise<string> {
    const { _id: id, kind, stamp, runId } = change;
    await this.changeLog.markUndone(change, kind !== 'undo');
    return this.changeLog.commit(book, cause, {
      ...(kind === 'undo' ? { kind: 'redo' } : { kind: 'undo', took: { stamp, runId } }),
      _id,
      of: change.of ?? { id, kind },
      effects,
    });
  }

  private async setPart(effect: Effect, book: Book, others: Effect[]): Promise<Obstacle | undefined> {
    const { kind, key, before, after } = effect as Effect<Keyed>;
    const part: Part<Keyed> = book.parts.find((candidate) => candidate.kind === kind)!;
    // Redoing an entry has brought its category back already.
    const isRestored = part.effects.some((own) => own.key === key && own.incidental) && part.has(key, after);
    if (!isRestored && !part.has(key, before)) return {};
    const needed = neededBy(effect, book);
    const dependant = needed && (inBook(needed, book) ?? (await this.kinds.dependant(needed, book, others)));
    if (!dependant) part.put(key, after, effect);
    return dependant;
  }
}

/** The category or account that an effect takes out of the book. */
function neededBy({ kind, key, after }: Effect, { categories }: Book): Needed | undefined {
  if (kind === 'account' && !after) return { kind, keys: [key] };
  if (kind !== 'category') return undefined;
  const goes = after ? Object.hasOwn(after, 'deleted') : !categories.isDefault(key);
  return goes ? { kind, keys: categories.family(key) } : undefined;
}

function inBook({ kind, keys: [key] }: Needed, { budgets, categories, accounts }: Book): Obstacle | undefined {
  const records = kind === 'account' ? accounts.records.all : categories.records.all;
  const isMergedInto = records.some(({ mergedInto }) => mergedInto === key);
  return isMergedInto || budgets.all.some(({ category }) => category === key) ? {} : undefined;
}
