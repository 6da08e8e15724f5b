import { type Connection, InjectConnection, Injectable, type Types } from '#toolkit';
import { type Book, ownBookId } from '../core/book/book.js';
import { Books } from '../core/book/books.js';
import type { Effect } from '../core/book/part.js';
import { ChangeLog } from '../core/change/change-log.js';
import type { Cause } from '../core/change/change.js';
import { LateEntries } from '../core/change/late-entries.js';
import { ReceiptRemoval } from '../receipts/receipt-removal.js';
import { Schedules } from '../schedules/schedules.js';

/** How a member goes: by leaving, by being removed, or by being erased. */
@Injectable()
export class Departures {
  constructor(
    @InjectConnection() private readonly connection: Connection,
    private readonly books: Books,
    private readonly schedules: Schedules,
    private readonly receipts: ReceiptRemoval,
    private readonly changeLog: ChangeLog,
    private readonly lateEntries: LateEntries,
  ) {}

  /** Their entries stay. An owner's place goes to the editor, or else the viewer, who came first. */
  async depart(book: Book, key: string, kind: 'leave' | 'remove_member', cause: Cause): Promise<string> {
    const { members } = book;
    members.roles.put(key, null);
    const left = members.all;
    const heir = left.find(({ role }) => role === 'owner') ?? left.find(({ role }) => role === 'editor') ?? left[0];
    if (heir && heir.role !== 'owner') members.roles.put(heir.key, { key: heir.key, role: 'owner' });
    return this.changeLog.commit(book, cause, { kind, effects: await this.stopWriting(book, key) });
  }

  /** Ends what would go on writing for a member who no longer may: their invitations and their schedules. */
  async stopWriting(book: Book, key: string): Promise<Effect[]> {
    const { invitations } = book;
    for (const invitation of invitations.all) {
      if (invitation.by === key) invitations.put(invitation.key, null, { incidental: true });
    }
    return this.schedules.stopping(book, ({ author }) => author === key);
  }

  /** Safe to run again after a kill, since a book knows the user until nothing else of them is left in it. */
  async erase(userId: string): Promise<void> {
    const own = ownBookId(userId);
    await this.books.forgetChoices(userId);
    for (const id of await this.books.knowing(userId)) {
      const book = await this.books.find(id, { userId, locale: 'en' });
      if (book) await this.receipts.eraseOwn(book);
      if (await this.connection.transaction(() => this.takeOut(id, userId))) await this.books.purge(id);
    }
    // A user's first entries are stored before their book is.
    if (!(await this.books.stored(own))) await this.books.purge(own);
  }

  /** For a book whose last member has left. `own` is that member's own book. */
  async close(book: Book, own: Book): Promise<void> {
    await this.books.noteRemoval(own);
    await this.books.purge(book.id);
    await this.lateEntries.expectIn(book);
  }

  /** Gives whether the book is left with no member. */
  private async takeOut(id: Types.ObjectId, userId: string): Promise<boolean> {
    const book = await this.books.find(id, { userId, locale: 'en' });
    if (!book) return false;
    if (book.role) await this.depart(book, book.me, 'leave', { caller: 'direct', runId: '' });
    if (book.members.all.length === 0) return true;
    book.members.forget(book.me);
    await this.books.lock(book);
    return false;
  }
}
