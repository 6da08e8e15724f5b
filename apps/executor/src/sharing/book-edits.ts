import type { BookResult, EditBookArgs } from '#ledger/api';
import { type Call, Injectable, inLanguage, Types } from '#toolkit';
import { bookNamed, inUse, writable } from '../calls/book-access.js';
import { required } from '../calls/fields.js';
import { Book, newBook } from '../core/book/book.js';
import { Books, type Shelf } from '../core/book/books.js';
import { sameName } from '../core/book/names.js';
import { defined } from '../core/book/part.js';
import { ChangeLog } from '../core/change/change-log.js';
import { Entries } from '../core/entry/entries.js';
import { visibleIn } from '../core/entry/entry.js';
import { brief } from '../wording/phrases.js';
import { bookIsFull, conflict, forbidden, limitReached, nothingToChange } from '../wording/refusals.js';
import { bookView, roleInWords } from './book-view.js';
import { Departures } from './departures.js';
import { idOfInvitation, invite, keyOfCode, openInvitation, openInvitations, wrongCode } from './invitations.js';

const MAX_BOOKS = 50;
const MAX_MEMBERS = 100;

/** An action that has been checked, and not yet made. */
export interface BookEdit {
  book: Book;
  /** What to ask, where a model needs approval for it. */
  question?: string;
  make(): Promise<Omit<BookResult, 'book'> & Partial<BookResult>>;
}

export interface Request {
  args: EditBookArgs;
  /** The one that the call means. */
  book: Book;
  shelf: Shelf;
  call: Call;
}

/** One method for each action of `edit_book`. */
@Injectable()
export class BookEdits {
  constructor(
    private readonly books: Books,
    private readonly entries: Entries,
    private readonly departures: Departures,
    private readonly changeLog: ChangeLog,
  ) {}

  add({ args, shelf, call }: Request): BookEdit {
    const name = freeName(args, shelf, call);
    checkRoom(shelf, call);
    const book = new Book(newBook(new Types.ObjectId(), call.userId), call);
    book.rename(name);
    const message = inLanguage(
      call.locale,
      `已新建账本“${name}”。切换到它之后，聊天才会记在里面。`,
      `Added the book "${name}". Switch to it to record there by chat.`,
    );
    return {
      book,
      make: async () => ({ message, changeId: await this.changeLog.commit(book, call, { kind: 'add_book' }) }),
    };
  }

  rename({ args, book, shelf, call }: Request): BookEdit {
    const [was, name] = [owned(book).name, freeName(args, shelf, call)];
    book.rename(name);
    const message = inLanguage(
      call.locale,
      `已把账本“${was}”改名为“${name}”。`,
      `Renamed the book "${was}" to "${name}".`,
    );
    return {
      book,
      make: async () => ({ message, changeId: await this.changeLog.commit(book, call, { kind: 'rename_book' }) }),
    };
  }

  use({ args, shelf, call, ...request }: Request): BookEdit {
    const book = args.book ? request.book : bookNamed(required('book', args.name, call.locale), shelf, call.locale);
    const message = inLanguage(call.locale, `现在使用账本“${book.name}”。`, `Now using the book "${book.name}".`);
    return { book, make: () => this.choose(book, shelf, call).then(() => ({ message })) };
  }

  invite({ args, book, call }: Request): BookEdit {
    const { locale } = call;
    const { role = 'editor' } = args;
    const [name, may] = [writable(book).name, roleInWords(role, locale)];
    const make: BookEdit['make'] = async () => {
      const { code, expiresAt } = invite(book, role, new Date(call.receivedAt));
      return {
        message: inLanguage(
          locale,
          `“${name}”的邀请码（${may}）：${code}。7 天内有效，只能用一次。`,
          `The code to join "${name}" as ${may}: ${code}. It works once, within 7 days.`,
        ),
        changeId: await this.changeLog.commit(book, call, { kind: 'invite' }),
        code,
        expiresAt: expiresAt.toISOString(),
      };
    };
    const question = inLanguage(
      locale,
      `邀请一个人加入“${name}”（${may}），对方能看到其中的全部记录`,
      `Invite someone to "${name}" as ${may}. They will see all that is in it`,
    );
    return { book, question, make };
  }

  withdraw({ args, book, call }: Request): BookEdit {
    const { locale } = call;
    const code = required('code', args.code, locale);
    const invitation = openInvitations(writable(book), new Date(call.receivedAt)).find(
      (one) => idOfInvitation(one) === code || one.key === keyOfCode(code),
    );
    if (!invitation) throw wrongCode(locale);
    book.invitations.put(invitation.key, null);
    const message = inLanguage(locale, `已撤回“${book.name}”的邀请。`, `Withdrew the invitation to "${book.name}".`);
    return {
      book,
      make: async () => ({ message, changeId: await this.changeLog.commit(book, call, { kind: 'withdraw' }) }),
    };
  }

  async join({ args, shelf, call }: Request): Promise<BookEdit> {
    const { locale } = call;
    const key = keyOfCode(required('code', args.code, locale));
    const book = await this.books.invitingWith(key, call);
    const invitation = book && openInvitation(book, key, new Date(call.receivedAt));
    if (!invitation) throw wrongCode(locale);
    if (book.role)
      throw nothingToChange(locale, `你已经是“${book.name}”的成员。`, `You are a member of "${book.name}" already.`);
    checkRoom(shelf, call);
    if (book.members.all.length >= MAX_MEMBERS) throw bookIsFull(locale, MAX_MEMBERS, ['位成员', 'members']);
    book.invitations.put(key, null);
    book.members.roles.put(book.me, { key: book.me, role: invitation.role });
    const [may, by] = [roleInWords(invitation.role, locale), brief(book.members.authorOf(invitation.by).name)];
    const message = inLanguage(
      locale,
      `已加入“${book.name}”（${may}）。切换到它之后，聊天才会用它。`,
      `Joined "${book.name}" as ${may}. Switch to it to use it by chat.`,
    );
    return {
      book,
      question: inLanguage(
        locale,
        `接受${by}的邀请，加入“${book.name}”（${may}）`,
        `Join "${book.name}" as ${may}, invited by ${by}`,
      ),
      make: async () => ({ message, changeId: await this.changeLog.commit(book, call, { kind: 'join' }) }),
    };
  }

  async leave({ book, shelf, call }: Request): Promise<BookEdit> {
    const { locale } = call;
    const { name } = book;
    if (book.isOwn)
      throw conflict(locale, '不能退出自己最初的账本。', 'You cannot leave the book that you started with.');
    const isLast = book.members.all.length === 1;
    if (isLast && (await this.entries.any(visibleIn(book)))) {
      throw conflict(
        locale,
        `你是“${name}”的最后一位成员，退出会丢失其中的记录，所以没有退出。`,
        `You are the last member of "${name}", and leaving would lose its entries, so you have not left.`,
      );
    }
    const make: BookEdit['make'] = async () => {
      const [own, view] = [shelf.books[0]!, { ...bookView(book, book), inUse: false }];
      if (inUse(shelf, call) === book) await this.choose(own, shelf, call);
      const changeId = await this.departures.depart(book, book.me, 'leave', call);
      if (isLast) await this.departures.close(book, own);
      const members = view.members.filter(({ id }) => id !== call.userId);
      const message = isLast
        ? inLanguage(
            locale,
            `已退出并删除“${name}”，不能撤销。`,
            `Left "${name}" and removed it. That cannot be undone.`,
          )
        : inLanguage(locale, `已退出“${name}”。`, `Left "${name}".`);
      return { message, book: { ...view, members }, changeId: isLast ? undefined : changeId };
    };
    const question = isLast
      ? inLanguage(
          locale,
          `退出并永久删除没有记录的账本“${name}”，连同其中的账户、预算和周期记账`,
          `Leave "${name}", which has no entries, and remove it for good, with any accounts, budgets and schedules`,
        )
      : inLanguage(locale, `退出“${name}”，再加入需要新的邀请`, `Leave "${name}". To come back takes a new invitation`);
    return { book, question, make };
  }

  remove_member({ args, book, call }: Request): BookEdit {
    const { locale } = call;
    const key = owned(book).members.find(required('member', args.member, locale), book.me);
    const who = brief(book.members.authorOf(key).name);
    if (key === book.me)
      throw conflict(locale, '不能移除自己，请改用退出。', 'You cannot remove yourself. Leave instead.');
    if (!book.members.roles.get(key))
      throw nothingToChange(locale, `${who}已经不是成员。`, `${who} is no longer a member.`);
    const message = inLanguage(
      locale,
      `已把${who}移出“${book.name}”，对方记的账仍然保留。`,
      `Removed ${who} from "${book.name}". Their entries stay.`,
    );
    return {
      book,
      question: inLanguage(locale, `把${who}移出“${book.name}”`, `Remove ${who} from "${book.name}"`),
      make: async () => ({ message, changeId: await this.departures.depart(book, key, 'remove_member', call) }),
    };
  }

  set_role({ args, book, call }: Request): BookEdit {
    const { locale } = call;
    const key = owned(book).members.find(required('member', args.member, locale), book.me);
    const role = required('role', args.role, locale);
    const [who, was, may] = [
      brief(book.members.authorOf(key).name),
      book.members.roles.get(key),
      roleInWords(role, locale),
    ];
    if (key === book.me) throw conflict(locale, '不能改自己的权限。', 'You cannot change your own role.');
    if (!was) throw conflict(locale, `${who}已经不是成员。`, `${who} is no longer a member.`);
    if (was.role === role)
      throw nothingToChange(locale, `${who}的权限已经是“${may}”。`, `${who} has the role of ${may} already.`);
    const make: BookEdit['make'] = async () => {
      book.members.roles.put(key, { key, role });
      const effects = role === 'viewer' ? await this.departures.stopWriting(book, key) : [];
      const stopped =
        effects.length > 0 && inLanguage(locale, '对方的周期记账已停止。', 'Their schedules have stopped.');
      const done = inLanguage(
        locale,
        `${who}在“${book.name}”的权限已改为“${may}”。`,
        `${who} now has the role of ${may} in "${book.name}".`,
      );
      return {
        message: [done, stopped].filter(Boolean).join(inLanguage(locale, '', ' ')),
        changeId: await this.changeLog.commit(book, call, { kind: 'set_role', effects }),
      };
    };
    const question = inLanguage(
      locale,
      `把${who}在“${book.name}”的权限改为“${may}”`,
      `Give ${who} the role of ${may} in "${book.name}"`,
    );
    return { book, question, make };
  }

  /** It holds for the rest of the same message, and for those that arrive after it. */
  private async choose(
    { id: bookId, members, me }: Book,
    shelf: Shelf,
    { receivedAt, runId, clientContext }: Call,
  ): Promise<void> {
    const choice = defined({
      at: new Date(receivedAt),
      bookId,
      arrivals: members.arrivalsOf(me),
      runId,
      view: clientContext?.view,
    });
    await this.books.choose(shelf.books[0]!, choice);
    shelf.choices.push(choice);
  }
}

export function owned(book: Book): Book {
  if (book.role === 'owner') return book;
  throw forbidden(book.locale, `只有“${book.name}”的所有者能这样做。`, `Only the owner of "${book.name}" may do that.`);
}

function freeName(args: EditBookArgs, { books }: Shelf, { locale }: Call): string {
  const name = required('name', args.name, locale);
  if (!books.some((book) => sameName(book.name, name))) return name;
  throw conflict(locale, `你已经有名为“${name}”的账本。`, `You have a book named "${name}" already.`);
}

function checkRoom({ books }: Shelf, { locale }: Call): void {
  if (books.length < MAX_BOOKS) return;
  throw limitReached(locale, `每人最多 ${MAX_BOOKS} 个账本。`, `A user has at most ${MAX_BOOKS} books.`);
}
