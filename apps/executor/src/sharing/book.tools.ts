import { digest } from '#platform';
import type { BookList, BookResult, EditBookArgs } from '#ledger/api';
import {
  type Call,
  Describe,
  Erase,
  inLanguage,
  IsIn,
  IsOptional,
  Preview,
  type Proposal,
  Tool,
  Tools,
} from '#toolkit';
import { BookAccess, inUse } from '../calls/book-access.js';
import { BookArgument, IsId, IsName, refuseOthers } from '../calls/fields.js';
import type { Book } from '../core/book/book.js';
import { ChangeLog } from '../core/change/change-log.js';
import { brief, commas, listed, semicolons, sentences } from '../wording/phrases.js';
import { type BookEdit, BookEdits, type Request } from './book-edits.js';
import { bookView, invitationsView, roleInWords } from './book-view.js';
import { Departures } from './departures.js';
import { refuseBoundKey } from './invitations.js';

/** Writes without the lock may commit out of their order, so the latest change alone could miss one. */
const CHANGES_IN_VERSION = 10;

/** The arguments of each action, beside `book`. */
const TAKEN: Record<EditBookArgs['action'], string[]> = {
  add: ['name'],
  rename: ['name'],
  use: ['name'],
  invite: ['role'],
  join: ['code'],
  leave: [],
  remove_member: ['member'],
  set_role: ['member', 'role'],
  withdraw: ['code'],
};

const GIVING_ACCESS: EditBookArgs['action'][] = ['invite', 'join', 'set_role'];

export class EditBook extends BookArgument implements EditBookArgs {
  @IsIn(Object.keys(TAKEN)) action!: EditBookArgs['action'];

  @Describe('To add or rename: the new name.')
  @IsOptional()
  @IsName()
  name?: string;

  @IsOptional() @IsIn(['editor', 'viewer']) role?: 'editor' | 'viewer';

  @Describe("An invitation's. To withdraw, its id will do.")
  @IsOptional()
  @IsId()
  code?: string;

  @Describe("A member's id or name.")
  @IsOptional()
  @IsId()
  member?: string;
}

@Tools()
export class BookTools {
  constructor(
    private readonly access: BookAccess,
    private readonly edits: BookEdits,
    private readonly departures: Departures,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({
    name: 'edit_book',
    description:
      'Adds, renames or switches to (use) a book (账本), or shares one: invite, withdraw (an invitation), join, leave, set_role, remove_member.',
    effect: 'write',
  })
  async edit(args: EditBook, call: Call): Promise<BookResult> {
    return this.access.open(args, call, async (meant, shelf) => {
      const { book, make } = await this.check({ args, book: meant, shelf, call });
      const result = await make();
      return { book: bookView(book, inUse(shelf, call)), ...result };
    });
  }

  @Preview('edit_book')
  async describe(args: EditBook, call: Call): Promise<Proposal | null> {
    return this.access.open(args, call, async (meant, shelf) => {
      const { book, question } = await this.check({ args, book: meant, shelf, call });
      return question ? { message: question, basis: book.id.toHexString() } : null;
    });
  }

  @Tool({ name: 'list_books', description: "Lists the user's books, with their members.", effect: 'read' })
  async list(args: BookArgument, call: Call): Promise<BookList> {
    return this.access.open(args, call, async (_book, shelf) => {
      const used = inUse(shelf, call);
      const views = shelf.books.map(async (book) => ({
        ...bookView(book, used),
        ...invitationsView(book, new Date(call.receivedAt)),
        version: await this.versionOf(book),
      }));
      const named = shelf.books.map((book) => bookInWords(book, used));
      return { message: sentences(call.locale, semicolons(call.locale, named)), books: await Promise.all(views) };
    });
  }

  @Erase()
  async erase(userId: string): Promise<void> {
    await this.departures.erase(userId);
  }

  private async check(request: Request): Promise<BookEdit> {
    const { args, call } = request;
    refuseOthers(args, TAKEN[args.action], args.action, call.locale);
    if (GIVING_ACCESS.includes(args.action)) refuseBoundKey(call);
    return this.edits[args.action](request);
  }

  private async versionOf(book: Book): Promise<string> {
    return digest([book.seq, await this.changeLog.latestIds(book, CHANGES_IN_VERSION)]).slice(0, 16);
  }
}

function bookInWords(book: Book, used: Book): string {
  const { name, role, members, locale } = book;
  const names = members.all.map(({ key }) => brief(members.authorOf(key).name));
  const notes = commas(locale, [
    book === used && inLanguage(locale, '正在使用', 'in use'),
    roleInWords(role!, locale),
    names.length > 1 && inLanguage(locale, '成员：', 'members: ') + listed(locale, names),
  ]);
  return inLanguage(locale, `${name}（${notes}）`, `${name} (${notes})`);
}
