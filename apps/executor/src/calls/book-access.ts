import pLimit, { type Limit } from 'p-limit';
import type { InBook, Result } from '#ledger/api';
import { MoneyError } from '#ledger/money';
import { type Call, Injectable, inLanguage, type Proposal, ToolError } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { Books, type Shelf } from '../core/book/books.js';
import { sameName } from '../core/book/names.js';
import { brief, listed } from '../wording/phrases.js';
import { forbidden, invalid, notFound } from '../wording/refusals.js';

type Work<T> = (book: Book, shelf: Shelf) => Promise<T> | T;

/** Finds the book that a call means, checks the caller's role, and names the book in the answer. */
@Injectable()
export class BookAccess {
  private readonly scans = new Map<string, Limit>();

  constructor(private readonly books: Books) {}

  async read<T extends Result>(args: InBook, call: Call, work: Work<T>): Promise<T> {
    return this.open(args, call, async (book, shelf) => {
      const result = await work(book, shelf);
      if (!mayBeMistaken(shelf, call)) return result;
      return { ...result, message: inBook(result.message, book), book: result.book ?? referenceTo(book) };
    });
  }

  /** A read that may go through a whole book. Each can keep a core of MongoDB busy, so a user runs one at a time. */
  async scan<T extends Result>(args: InBook, call: Call, work: Work<T>): Promise<T> {
    const oneAtATime = this.scans.get(call.userId) ?? pLimit(1);
    this.scans.set(call.userId, oneAtATime);
    return oneAtATime(async () => {
      try {
        call.signal.throwIfAborted();
        return await this.read(args, call, work);
      } finally {
        if (oneAtATime.pendingCount === 0) this.scans.delete(call.userId);
      }
    });
  }

  async write<T extends Result>(args: InBook, call: Call, work: Work<T>): Promise<T> {
    return this.read(args, call, (book, shelf) => work(writable(book), shelf));
  }

  /** An approval is for one book, even if a name or a choice comes to mean another while it waits. */
  async preview(args: InBook, call: Call, work: Work<Proposal | null>): Promise<Proposal | null> {
    return this.open(args, call, async (book, shelf) => {
      const proposal = await work(writable(book), shelf);
      if (!proposal) return null;
      const message = mayBeMistaken(shelf, call) ? inBook(proposal.message, book) : proposal.message;
      const basis = book.isOwn ? proposal.basis : [book.id.toHexString(), proposal.basis];
      return { message, basis, details: { ...proposal.details, book: referenceTo(book) } };
    });
  }

  /** For work that gives no answer of its own, such as staging. */
  async open<T>({ book: word }: InBook, call: Call, work: Work<T>): Promise<T> {
    const shelf = await this.books.shelfOf(call);
    const book = word
      ? bookNamed(word, shelf, call.locale)
      : call.caller === 'model'
        ? inUse(shelf, call)
        : shelf.books[0]!;
    try {
      return await work(book, shelf);
    } catch (error) {
      if (error instanceof MoneyError) throw new ToolError('invalid_arguments', error.messageIn(call.locale));
      throw error;
    }
  }
}

export function writable(book: Book): Book {
  if (book.role !== 'viewer') return book;
  throw forbidden(
    book.locale,
    `你只能查看“${book.name}”，不能修改。`,
    `You may only read "${book.name}", and not change it.`,
  );
}

/**
 * The id of the book that a message is for: one that the message itself switched to, or else the one that its sender
 * was looking at, or else the last that they had chosen when it arrived. Null where that choice has ended.
 */
function chosenId({ choices, books }: Shelf, { runId, receivedAt, clientContext }: Call): string | null {
  // A message with the same `view` was written before the screen could show that switch.
  const own = choices.findLast(
    (choice) => choice.runId === runId || (choice.view && choice.view === clientContext?.view),
  );
  if (!own && clientContext?.book) return clientContext.book;
  const choice = own ?? choices.findLast(({ at }) => at <= new Date(receivedAt));
  if (!choice) return books[0]!.id.toHexString();
  const book = books.find(({ id }) => id.equals(choice.bookId));
  return book && book.members.arrivalsOf(book.me) === (choice.arrivals ?? 0) ? book.id.toHexString() : null;
}

/** Someone who is no longer a member of their chosen book is back in their own. */
export function inUse(shelf: Shelf, call: Call): Book {
  const chosen = chosenId(shelf, call);
  return shelf.books.find(({ id }) => id.toHexString() === chosen) ?? shelf.books[0]!;
}

const mayBeMistaken = (shelf: Shelf, call: Call): boolean =>
  shelf.books.length > 1 || chosenId(shelf, call) !== shelf.books[0]!.id.toHexString();

const referenceTo = ({ id, name }: Book): Result['book'] => ({ id: id.toHexString(), name });

const inBook = (message: string, { name, locale }: Book): string =>
  inLanguage(locale, `【${name}】${message}`, `[${name}] ${message}`);

export function bookNamed(word: string, { books }: Shelf, locale: string): Book {
  const byId = books.filter(({ id }) => id.toHexString() === word);
  const found = byId.length > 0 ? byId : books.filter(({ name }) => sameName(name, word));
  if (found.length === 1) return found[0]!;
  const choices = (found.length > 0 ? found : books).map(referenceTo);
  const names = listed(
    locale,
    choices.map((choice) => choice!.name),
  );
  if (found.length === 0) {
    const [chinese, english] = [`没有“${brief(word)}”（book）这个账本。`, `You have no book "${brief(word)}" (book).`];
    throw notFound(locale, `${chinese}现有：${names}。`, `${english} You have: ${names}.`, { choices });
  }
  throw invalid(
    locale,
    `有几个账本都叫“${brief(word)}”，请在 book 中给出 id。`,
    `Several books are named "${brief(word)}". Give book as an id.`,
    { choices },
  );
}
