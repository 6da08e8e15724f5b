import { isDeepStrictEqual } from 'node:util';
import { type Call, Injectable, type Types } from '#toolkit';
import type { StoredItem } from '../items/item.js';
import { Items } from '../items/items.js';
import type { Ledger } from '../ledger/ledger.js';
import { conflict } from '../wording/refusals.js';
import { Batches } from './batches.js';
import { ChangeLog, STANDING } from './change-log.js';
import { changeInWords } from './change-view.js';
import { type Change, originalIdOf, type Transition } from './change.js';

/** Runs a change backwards, where that loses nothing. An undo run backwards is a redo. */
@Injectable()
export class Reversals {
  constructor(
    private readonly items: Items,
    private readonly changeLog: ChangeLog,
    private readonly batches: Batches,
  ) {}

  /**
   * Refuses where a later change would be lost. Otherwise it sets `ledger` back in memory, and for a change to one
   * entry returns the entry as it is to be stored. `change` must be the latest of its original, undos and redos.
   */
  async prepare(change: Change, ledger: Ledger, call: Call): Promise<StoredItem | undefined> {
    if (change.item) return this.prepareItem(change, ledger, call);
    await (change.batch ? this.prepareBatch(change, ledger, call) : this.prepareSettings(change, ledger, call));
    return undefined;
  }

  /** Stores what `prepare` has allowed, on a locked ledger. Returns the `changeId`. */
  async commit(change: Change, restored: StoredItem | undefined, ledger: Ledger, call: Call): Promise<string> {
    const { kind, stamp, runId, itemId, item, batch, category, budgets } = change;
    if (restored) await this.items.setState(restored, backwards(change, item!).after);
    await this.changeLog.markUndone(change, kind !== 'undo');
    return this.changeLog.record(ledger, call, {
      ...(kind === 'undo' ? { kind: 'redo' } : { kind: 'undo', took: { stamp, runId } }),
      of: change.of ?? { id: change._id, kind },
      itemId,
      item,
      batch,
      category,
      budgets,
    });
  }

  private async prepareItem(change: Change, ledger: Ledger, call: Call): Promise<StoredItem> {
    const { before, after } = backwards(change, change.item!);
    const item = await this.items.find(ledger, change.itemId!);
    if (!item || String(item.changeId) !== String(before.changeId)) {
      return this.refuse(change.kind === 'undo' ? null : item?.changeId, ledger, call);
    }
    if (!after.deleted) ledger.categories.restore(after.category);
    return { ...item, ...after };
  }

  private async prepareBatch(change: Change, ledger: Ledger, call: Call): Promise<void> {
    const batchId = originalIdOf(change);
    if (change.kind === 'undo') {
      if (await this.batches.isStale(ledger, batchId, change.seq!)) await this.refuse(null, ledger, call);
    } else {
      const later = await this.batches.laterChange(ledger, batchId);
      if (later) await this.refuse(later, ledger, call);
    }
    if (change.batch!.count > 0) ledger.setPublished(batchId, change.kind === 'undo');
  }

  private async prepareSettings(change: Change, ledger: Ledger, call: Call): Promise<void> {
    const { category, budgets = [] } = change;
    const overlaps = [
      ...(category ? [{ 'category.key': category.key }] : []),
      ...budgets.map(({ category, currency }) => ({ budgets: { $elemMatch: { category, currency } } })),
    ];
    const later = await this.changeLog.logged(ledger, { ...STANDING, stamp: { $gt: change.stamp }, $or: overlaps });
    if (later) await this.refuse(later._id, ledger, call);
    const removed = category && !backwards(change, category).after && !ledger.categories.isDefault(category.key);
    const user = removed && (await this.items.anyIn(ledger, category.key));
    if (user) await this.refuse(user.changeId, ledger, call);
    if (!setBack(change, ledger)) await this.refuse(null, ledger, call);
  }

  private async refuse(laterId: Types.ObjectId | null | undefined, ledger: Ledger, call: Call): Promise<never> {
    const { locale } = call;
    const later = laterId && (await this.changeLog.find(ledger, laterId));
    if (!later)
      throw conflict(
        locale,
        '之后的改动与它冲突，所以没有撤销。',
        'That was not undone, since later changes conflict with it.',
      );
    const words = changeInWords(later, ledger.categories, call);
    throw conflict(
      locale,
      `没有撤销，因为会丢失之后的改动：${words}。请先撤销那次改动。`,
      `That was not undone, since a later change would be lost: ${words}. Undo that one first.`,
      { laterChangeId: later._id.toHexString() },
    );
  }
}

/** Effects are stored as first made, also in an undo, whose reversal therefore runs them forwards. */
const backwards = <State>({ kind }: Change, { before, after }: Transition<State>): Transition<State> =>
  kind === 'undo' ? { before, after } : { before: after, after: before };

/** False where categories or budgets are not as the change left them, or would no longer fit together. */
function setBack(change: Change, ledger: Ledger): boolean {
  const { categories } = ledger;
  if (change.category) {
    const { key } = change.category;
    const { before, after } = backwards(change, change.category);
    if (!isDeepStrictEqual(categories.recordOf(key), before)) return false;
    if (after?.mergedInto && categories.mergePath(after.mergedInto).includes(key)) return false;
    categories.put(key, after);
  }
  for (const budget of change.budgets ?? []) {
    const { before, after } = backwards(change, budget);
    if (ledger.limitOf(budget) !== before) return false;
    ledger.setLimit(budget, after);
  }
  return ledger.sound;
}
