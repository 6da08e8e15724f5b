import type { mongo } from 'mongoose';
import { amountInKey } from '#ledger/bills';
import { type Migration, Types } from '#toolkit';
import { Book, newBook, type StoredBook } from '../core/book/book.js';
import { defined } from '../core/book/part.js';
import { type EntryFacts, factsOf, type StoredEntry, visibleIn } from '../core/entry/entry.js';
import type { Evidence, Row } from '../core/entry/evidence.js';
import { mainCategory } from '../core/entry/lines.js';
import { identityIn, sourceOf } from '../core/entry/origin.js';
import { groupBy } from '../core/group-by.js';
import { type Content, contentOf, type Payment, paymentOf, typedEvidence } from '../matching/payment.js';
import { noteRepeats, questionsAbout, rowContent } from '../matching/questions.js';
import { brandIn, hidesFunding } from '../matching/wallets.js';

const WRITES_PER_BATCH = 1000;
const WALLETS: Record<string, string> = { alipay: '支付宝', wechat: '微信' };

/** In format 2, an entry knew only the identities of its rows. */
interface Format2 extends StoredEntry {
  /** The kind of bill that added it. A typed entry has none. */
  source?: string;
  /** The accounts whose own statements had shown it. What version 0.1 imported lacks the field. */
  statedBy?: string[];
  importId?: Types.ObjectId;
}

/**
 * Gives every imported entry its rows as evidence, and opens a review for each pair that the earlier matching may have
 * counted twice. It changes no line and no `changeId`, so totals stay, and every earlier change can still be undone.
 */
export async function toFormat3(migration: Migration): Promise<void> {
  const database = migration.connection.db!;
  const [books, entries] = [database.collection<StoredBook>('books'), database.collection<Format2>('entries')];
  // Format 1's copy has no index yet, and each book is read on its own.
  await entries.createIndex({ bookId: 1, replacedIn: 1, date: -1 });
  const total = await books.estimatedDocumentCount();
  let [last, done] = [migration.checkpoint as Types.ObjectId | undefined, migration.done];
  for (;;) {
    const some = await books
      .find(last ? { _id: { $gt: last } } : {})
      .sort({ _id: 1 })
      .limit(100)
      .toArray();
    if (some.length === 0) return;
    for (const stored of some) {
      const book = new Book({ ...newBook(stored._id, ''), ...stored }, { userId: '', locale: 'en' });
      const rowsUntil = await addEvidence(book, entries);
      if (!rowsUntil) continue;
      await books.updateOne({ _id: stored._id }, { $max: { rowsUntil } });
      await openReviews(book, entries);
    }
    [last, done] = [some.at(-1)!._id, done + some.length];
    await migration.advance({ checkpoint: last, done, total });
  }
}

/** For every version, since an undo may bring any back. Gives the latest day of a row. */
async function addEvidence(book: Book, entries: mongo.Collection<Format2>): Promise<string | undefined> {
  let lastDay = '';
  const writes = new Writes(entries);
  for await (const entry of entries.find({ bookId: book.id, origins: { $exists: true } })) {
    const { evidence, origins } = entry.evidence ? entry : backingOf(entry, book);
    for (const { row } of evidence ?? []) if (row && row.date > lastDay) lastDay = row.date;
    if (entry.evidence) continue;
    const old = { source: true, statedBy: true, importId: true } as const;
    await writes.add(
      entry,
      evidence ? { $set: { evidence, origins }, $unset: old } : { $unset: { ...old, origins: true } },
    );
  }
  await writes.flush();
  return lastDay || undefined;
}

/** The entry's own evidence, and one for each other bill that was merged into it. Those stay joined until a user parts them. */
function backingOf(entry: Format2, book: Book): Partial<Content> {
  const id = entry.entryId.toHexString();
  const facts = factsOf(entry);
  const bySource = [...groupBy(entry.origins ?? [], sourceOf)];
  if (bySource.length === 0) return {};
  const stating =
    bySource.findLast(([source]) => !WALLETS[source] && bySource.length > 1 && source !== entry.source) ?? bySource[0]!;
  const rows = bySource.map(([source, origins]): Evidence => {
    const isOwn = source === entry.source;
    const statedBy = source === stating[0] || (isOwn && !WALLETS[source]) ? entry.statedBy : undefined;
    const row = rowOf(entry, source, origins.at(-1)!, book, statedBy);
    const own = isOwn ? facts : mergedFacts(facts, row, origins.at(-1)!);
    return {
      id: isOwn ? id : new Types.ObjectId().toHexString(),
      facts: own,
      text: own.title,
      row,
      origins,
      ...(!isOwn && { same: [id] }),
    };
  });
  const lead = rows.find((one) => one.id === id) ?? typedEvidence(id, facts);
  // A user has edited it, and their word must stand.
  if (lead.row && !entry.changeId?.equals(entry.batchId)) lead.isSettled = true;
  return contentOf([lead, ...rows.filter((one) => one !== lead)], facts, id);
}

const KEY = /^(\d{4}-\d\d-\d\d)([+-])/;

function rowOf(entry: Format2, source: string, origin: string, book: Book, statedBy: string[] = []): Row {
  const [, date = entry.date, sign] = KEY.exec(identityIn(origin).key) ?? [];
  // Any other bill that named accounts which it was no statement of is a wallet's or another app's.
  const isRelayed = source === entry.source && statedBy.length === 0 && entry.lines.some(({ account }) => account);
  const wallet = WALLETS[source] ? { name: WALLETS[source] } : walletAmong(statedBy, book);
  const kind = wallet ? 'wallet' : source === 'tallyline' || isRelayed ? 'app' : 'statement';
  const isIncoming = sign ? sign === '+' : ['income', 'refund'].includes(entry.type);
  return defined({
    kind,
    date,
    isIncoming: isIncoming || undefined,
    statedBy: statedBy.length > 0 ? statedBy : undefined,
    wallet,
    merchant: entry.merchant,
    filedAs: mainCategory(entry.lines),
    bill: (entry.importId ?? entry.batchId)?.toHexString(),
    format: entry.statedBy ? 2 : 1,
  });
}

/** PayPal's and Venmo's bills had no source of their own, and are told by their account. */
function walletAmong([key, ...others]: string[], { accounts }: Book): Row['wallet'] {
  const account = key && others.length === 0 ? accounts.records.last(key) : undefined;
  return account?.kind === 'wallet' && hidesFunding(brandIn(account.name))
    ? { name: account.name, account: key }
    : undefined;
}

/** What a merged row said is lost but for its identity, which has its day, its amount and its words without spaces. */
function mergedFacts({ tags, attachment, ...facts }: EntryFacts, { date }: Row, origin: string): EntryFacts {
  const { key, party, text } = identityIn(origin);
  const amountMinor = KEY.test(key) && key.endsWith(facts.currency) ? amountInKey(key) : facts.amountMinor;
  const ends =
    facts.type === 'transfer'
      ? facts.lines
      : [facts.lines[0]!, { category: mainCategory(facts.lines), amountMinor: -facts.lines[0]!.amountMinor }];
  const lines = ends.map((line) => ({ ...line, amountMinor: Math.sign(line.amountMinor) * amountMinor }));
  return {
    ...facts,
    amountMinor,
    date,
    lines,
    remark: '',
    title: [party, text].filter(Boolean).join(' · ') || facts.title,
  };
}

/** Matches the book as if every row had been imported with `keep`, and stores only the questions. */
async function openReviews(book: Book, entries: mongo.Collection<Format2>): Promise<void> {
  const payments: Payment[] = [];
  for await (const entry of entries.find(visibleIn(book) as mongo.Filter<Format2>)) payments.push(paymentOf(entry));
  noteRowsThatCameTwice(payments.flatMap(({ evidence }) => evidence).filter(({ row }) => row));
  const writes = new Writes(entries);
  for (const [{ entry }, { reviews, rows }] of await questionsAbout(payments, book, true)) {
    const marks = [...rows].map(([at, row]) => [`evidence.${at}.row`, row]);
    await writes.add(entry!, { $set: { reviews, ...Object.fromEntries(marks) } });
  }
  await writes.flush();
}

/** Under new ids in a later import, or under one id on two sheets. */
function noteRowsThatCameTwice(rows: Evidence[]): void {
  const withIds = rows.filter(({ origins }) => origins!.length === 1 && identityIn(origins![0]!).id);
  for (const alike of groupBy(withIds, (one) => `${rowContent(one)} ${one.row!.statedBy}`).values()) {
    if (alike.length === 1) continue;
    noteRepeats(alike, ({ bill = '' }) => bill);
    const first = alike.filter(({ row }) => row!.bill === alike[0]!.row!.bill);
    for (const [one, ...repeats] of groupBy(first, ({ origins }) => origins![0]!).values()) {
      for (const { row } of repeats) row!.renews = one!.id;
    }
  }
}

class Writes {
  private readonly waiting: mongo.AnyBulkWriteOperation<Format2>[] = [];

  constructor(private readonly entries: mongo.Collection<Format2>) {}

  async add({ _id }: StoredEntry, update: mongo.UpdateFilter<Format2>): Promise<void> {
    if (this.waiting.push({ updateOne: { filter: { _id }, update } }) === WRITES_PER_BATCH) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.waiting.length > 0)
      await this.entries.bulkWrite(this.waiting.splice(0), { ordered: false, ignoreUndefined: true });
  }
}
