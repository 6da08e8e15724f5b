import { Injectable, InjectModel, type Model, Types } from '#toolkit';
import type { Book } from '../book/book.js';
import { defined, type Effect } from '../book/part.js';
import { Entries } from '../entry/entries.js';
import {
  BY_ID,
  ENTRY,
  type EntryFacts,
  type EntryState,
  presentIn,
  stateOf,
  type StoredEntry,
  visibleIn,
} from '../entry/entry.js';
import type { Backing } from '../entry/evidence.js';
import { Movements, movementsOf, opposite } from '../entry/movements.js';
import { NEXT_STAMP } from '../entry/stamp.js';
import type { Change } from './change.js';
import { type EffectKind, EffectKinds, type Needed, type Obstacle } from './effect-kind.js';

export const ENTRY_EFFECT = 'entry';

export interface EntryEffect extends Effect<EntryState> {
  /** Only where the entry is first recorded, and not where that is redone. By default its author is the caller. */
  born?: Partial<Pick<StoredEntry, 'scheduleId' | 'typedAt' | 'author'>>;
}

/** A new entry. Its id is that of the change, unless the change makes several. */
export const recording = (
  facts: EntryFacts & Backing,
  changeId: Types.ObjectId,
  { entryId = changeId, ...born }: EntryEffect['born'] & { entryId?: Types.ObjectId } = {},
): EntryEffect => ({
  kind: ENTRY_EFFECT,
  key: entryId.toHexString(),
  before: null,
  after: stateOf({ ...facts, deleted: false, changeId }),
  born,
});

export const editing = (entry: StoredEntry, changeId: Types.ObjectId, changes: Partial<EntryState>): EntryEffect => ({
  kind: ENTRY_EFFECT,
  key: entry.entryId.toHexString(),
  before: stateOf(entry),
  after: stateOf({ ...entry, ...changes, changeId }),
});

const OPTIONAL = ['tags', 'attachment', 'evidence', 'origins', 'merchant', 'reviews'] as const;

/** Only what the change itself took off goes: an earlier release's changes say nothing of an entry's evidence. */
export const takenOff = ({ before, after }: EntryEffect): (typeof OPTIONAL)[number][] =>
  OPTIONAL.filter((field) => before?.[field] && !after?.[field]);

@Injectable()
export class EntryEffects implements EffectKind<EntryState> {
  readonly kind = ENTRY_EFFECT;

  constructor(
    @InjectModel(ENTRY) private readonly model: Model<StoredEntry>,
    private readonly entries: Entries,
    private readonly movements: Movements,
    kinds: EffectKinds,
  ) {
    kinds.add(this);
  }

  async prepare({ key, before, after }: EntryEffect, book: Book, change: Change): Promise<Obstacle | undefined> {
    const entry = await this.entries.find(book, new Types.ObjectId(key));
    if (!entry || String(entry.changeId) !== String(before?.changeId ?? null)) {
      return { changeId: change.kind === 'undo' ? null : entry?.changeId };
    }
    if (after && !after.deleted) book.admit(after.lines);
    return undefined;
  }

  async store(effects: EntryEffect[], book: Book): Promise<void> {
    const fresh = effects.filter(({ born }) => born).map((effect) => firstVersion(effect, book));
    if (fresh.length > 0) await this.model.insertMany(fresh, { lean: true });
    for (const effect of effects.filter(({ born }) => !born)) {
      const { key, after } = effect;
      const $unset = Object.fromEntries(takenOff(effect).map((field) => [field, true]));
      const update = { $set: after ?? { deleted: true, changeId: null }, $unset };
      await this.model.updateOne({ ...presentIn(book), entryId: new Types.ObjectId(key) }, update).hint(BY_ID);
    }
    const moved = effects.flatMap(({ before, after }) => [...opposite(movementsOf(before)), ...movementsOf(after)]);
    await this.movements.add(book, moved);
  }

  async dependant({ kind, keys }: Needed, book: Book, exceptKeys: string[]): Promise<Obstacle | undefined> {
    const entryId = { $nin: exceptKeys.map((key) => new Types.ObjectId(key)) };
    const entry = await this.entries.any({ ...visibleIn(book), [`lines.${kind}`]: { $in: keys }, entryId });
    return entry ? { changeId: entry.changeId } : undefined;
  }
}

function firstVersion({ key, after, born }: EntryEffect, book: Book): StoredEntry {
  const id = new Types.ObjectId(key);
  const place = { _id: id, entryId: id, bookId: book.id, stamp: NEXT_STAMP, author: born?.author ?? book.me };
  const isFromBill = after!.evidence?.some(({ row }) => row && row.kind !== 'sms');
  return defined({ ...after!, ...born, ...place, typedAt: isFromBill ? undefined : (born?.typedAt ?? book.seq) });
}
