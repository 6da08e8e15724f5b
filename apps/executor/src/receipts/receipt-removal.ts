import { partsOf } from '#ledger/bills';
import { Every, Injectable, InjectModel, type Model, type Tick, type Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { CHANGE, type Change } from '../core/change/change.js';
import type { EntryEffect } from '../core/change/entry-effects.js';
import { ENTRY, type StoredEntry } from '../core/entry/entry.js';
import { ATTACHMENT, type StoredAttachment } from './attachments.js';

/** How long an undo can bring back a receipt that was replaced or taken off. */
const KEPT_FOR_UNDO_MS = 90 * 24 * 3600_000;
const CHECK_MS = 6 * 3600_000;

type Id = Types.ObjectId;

/** Removes receipts' files: an erased member's, and those that no entry has had for a long time. */
@Injectable()
export class ReceiptRemoval {
  constructor(
    @InjectModel(ATTACHMENT) private readonly attachments: Model<StoredAttachment>,
    @InjectModel(ENTRY) private readonly entries: Model<StoredEntry>,
    @InjectModel(CHANGE) private readonly history: Model<Change>,
  ) {}

  /** All that the book's caller ever attached, to anyone's entry. */
  async eraseOwn({ id: bookId, me }: Book): Promise<void> {
    const changes = await this.history
      .find({ bookId, author: me, of: { $exists: false }, 'effects.after.attachment': { $exists: true } })
      .select('effects.before.attachment.id effects.after.attachment.id')
      .lean();
    const attached = changes
      .flatMap(({ effects }) => effects as EntryEffect[])
      .flatMap(({ before, after }) =>
        after?.attachment?.id.equals(before?.attachment?.id) === false ? after.attachment.id : [],
      );
    await this.remove(bookId, attached);
  }

  /** A deleted entry keeps its receipt, since it can be brought back at any time. */
  @Every(CHECK_MS)
  async freeUnused({ now, signal }: Tick): Promise<void> {
    const since = new Date(now.getTime() - KEPT_FOR_UNDO_MS);
    for (const bookId of await this.attachments.distinct('bookId')) {
      if (signal.aborted) return;
      const all = await this.attachments.distinct('_id', { bookId });
      const unused: Id[] = [];
      for (const ids of partsOf(all)) {
        unused.push(...without(ids, await this.entries.distinct('attachment.id', { 'attachment.id': { $in: ids } })));
      }
      if (unused.length === 0) continue;
      const lately = await this.history.distinct('effects.before.attachment.id', { bookId, at: { $gt: since } });
      await this.remove(bookId, without(unused, lately));
    }
  }

  /** The history goes last, since a second try after a kill finds an erased member's files by its `after`. */
  private async remove(bookId: Id, ids: Id[]): Promise<void> {
    if (ids.length === 0) return;
    await this.attachments.deleteMany({ _id: { $in: ids } });
    await this.entries.updateMany({ 'attachment.id': { $in: ids } }, { $unset: { attachment: true } });
    for (const side of ['after', 'before']) {
      await this.history.collection.updateMany(
        { bookId, [`effects.${side}.attachment.id`]: { $in: ids } },
        { $unset: { [`effects.$[effect].${side}.attachment`]: true } },
        { arrayFilters: [{ [`effect.${side}.attachment.id`]: { $in: ids } }] },
      );
    }
  }
}

function without(ids: Id[], others: unknown[]): Id[] {
  const left = new Set(others.map(String));
  return ids.filter((id) => !left.has(String(id)));
}
