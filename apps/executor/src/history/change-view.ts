import type { Change as ChangeView, Item } from '#ledger/api';
import { Types } from '#toolkit';
import { objectIdOf } from '../calls/fields.js';
import { itemOf } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import { BATCH_EFFECT, type BatchValue } from '../core/change/batch-effects.js';
import type { ChangeLog } from '../core/change/change-log.js';
import { type Change, originalEffects, originalKindOf } from '../core/change/change.js';
import type { EntryEffect } from '../core/change/entry-effects.js';
import type { EntryState } from '../core/entry/entry.js';
import type { Reader } from '../wording/phrases.js';
import { notFound } from '../wording/refusals.js';
import { changeInWords } from './change-in-words.js';

/** For a change to one entry: what it did to it. */
export const entryEffectOf = (change: Change): EntryEffect | undefined =>
  ['create', 'update', 'delete'].includes(originalKindOf(change)) ? (change.effects[0] as EntryEffect) : undefined;

export function changeView(change: Change, book: Book, reader: Reader): ChangeView {
  const { _id, kind, at, runId, caller, author, undone, of } = change;
  const effect = entryEffectOf(change);
  const shown = (state: EntryState | null): Item | null =>
    state && !state.deleted ? itemOf({ ...state, entryId: new Types.ObjectId(effect!.key) }, book) : null;
  return {
    changeId: _id.toHexString(),
    kind,
    description: changeInWords(change, book, reader),
    at: at.toISOString(),
    runId,
    caller,
    author: book.members.authorOf(author),
    undone,
    of: of?.id.toHexString(),
    before: effect && shown(effect.before),
    after: effect && shown(effect.after),
    count: originalEffects<BatchValue>(change, BATCH_EFFECT)[0]?.after!.count,
  };
}

/** The change with an id that a caller gave, or a refusal. */
export async function namedChange(changeId: string, book: Book, changeLog: ChangeLog): Promise<Change> {
  const id = objectIdOf(changeId);
  const change = id && (await changeLog.find(book, id));
  if (change) return change;
  throw notFound(book.locale, '没有找到这次改动。', 'There is no change with that id.');
}
