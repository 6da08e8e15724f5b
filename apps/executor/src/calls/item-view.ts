import type { Item, ItemContent, Side as SideView, Split } from '#ledger/api';
import { formatMoney, toMajor, toMinor } from '#ledger/money';
import { inLanguage, type ToolError, type Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { defined } from '../core/book/part.js';
import type { EntryContent, EntryFacts, StoredEntry } from '../core/entry/entry.js';
import type { Evidence } from '../core/entry/evidence.js';
import { type Amount, mainCategory, type Side, type Sides, sidesOf } from '../core/entry/lines.js';
import { evidenceOf } from '../matching/payment.js';
import { typeInWords } from '../wording/entry-types.js';
import { brief, commas, dayInWords, listed, type Reader } from '../wording/phrases.js';
import { notFound } from '../wording/refusals.js';
import { isSplit } from './content-of.js';

const SHARES_NAMED = 6;

export type Shown = EntryFacts & { entryId: Types.ObjectId } & Partial<
    Pick<StoredEntry, 'evidence' | 'origins' | 'merchant' | 'author' | 'scheduleId'>
  >;

const major = (amount?: Amount): number | undefined => amount && toMajor(amount.amountMinor, amount.currency);

export function contentView(content: EntryContent, { accounts, categories }: Book): ItemContent {
  const { type, amountMinor, currency, title, remark, lines, tags } = content;
  const { own, shares } = sidesOf(lines);
  const to = type === 'transfer' ? shares[0] : undefined;
  const nameOf = (side?: Sides['own']): string | undefined => side?.account && accounts.of(side.account).name;
  const splitOf = (share: Side): Split =>
    defined({
      amount: toMajor(share.amountMinor, currency),
      category: share.category && categories.nameOf(share.category),
      account: nameOf(share),
      accountAmount: major(share.charged),
    });
  return defined({
    type,
    category: categories.nameOf(mainCategory(lines)),
    amount: toMajor(amountMinor, currency),
    currency,
    title,
    remark,
    account: nameOf(own),
    accountAmount: major(own.charged),
    accountCurrency: own.charged?.currency,
    toAccount: nameOf(to),
    toAmount: major(to?.charged),
    toCurrency: to?.charged?.currency,
    splits: isSplit(content) ? shares.map(splitOf) : undefined,
    tags,
  });
}

/** An entry as tools show it, which they call an item. A lone row mostly repeats its entry, so it is left out unless asked for. */
export function itemOf(entry: Shown, book: Book, { withLoneRow = false } = {}): Item {
  const { entryId, date, merchant, author, attachment, scheduleId } = entry;
  return defined({
    id: entryId.toHexString(),
    ...contentView(entry, book),
    date,
    merchant: merchant || undefined,
    author: author === undefined ? undefined : book.members.authorOf(author),
    receipt: attachment && { name: attachment.name, contentType: attachment.contentType, size: attachment.size },
    scheduleId,
    sides:
      (entry.evidence?.length ?? 0) > 1 || (withLoneRow && entry.evidence?.[0]?.row)
        ? evidenceOf(entry, entryId.toHexString()).map((one) => sideView(one, book))
        : undefined,
  });
}

/** What one source says of a payment, as it said it. */
export function sideView({ facts, text, row }: Evidence, { accounts }: Book): SideView {
  const { type, amountMinor, currency, lines } = facts;
  const isIncoming = type === 'transfer' ? Boolean(row?.isIncoming) : type !== 'expense';
  const names = (type === 'transfer' ? lines : [lines[0]!]).map(({ account }) => account && accounts.of(account).name);
  const [account = null, otherAccount] = type === 'transfer' && isIncoming ? names.reverse() : names;
  return defined({
    from: !row ? 'typed' : row.kind === 'sms' ? 'sms' : 'bill',
    text,
    date: row?.date ?? facts.date,
    type,
    isIncoming,
    amount: toMajor(amountMinor, currency),
    currency,
    account,
    otherAccount,
  });
}

export function sideInWords({ text, amount, currency, account, date }: SideView, reader: Reader): string {
  const { locale } = reader;
  const what = `${brief(text)} ${formatMoney(toMinor(amount, currency), currency, locale)}`;
  const details = commas(locale, [account ?? undefined, dayInWords(date, reader)]);
  return inLanguage(locale, `${what}（${details}）`, `${what} (${details})`);
}

export const entryInWords = (entry: EntryFacts, book: Book, reader: Reader): string =>
  contentInWords(entry, book, dayInWords(entry.date, reader));

/** `when` is its day, or how it repeats. */
export function contentInWords(content: EntryContent, book: Book, when: string): string {
  const { locale, categories } = book;
  const { type, amountMinor, currency, title, lines, tags = [] } = content;
  const money = (minor: number): string => formatMoney(minor, currency, locale);
  const { own, shares } = sidesOf(lines);
  const shareInWords = ({ category, account, amountMinor }: Side): string =>
    `${category ? categories.nameOf(category) : book.accounts.of(account!).name} ${money(amountMinor)}`;
  const [from, to] = [own, type === 'transfer' ? shares[0]! : {}].map((side) => accountInWords(side, book));

  const notes = new Set([
    isSplit(content) ? listed(locale, shares.map(shareInWords), SHARES_NAMED) : categories.nameOf(mainCategory(lines)),
    type !== 'expense' && typeInWords(type, locale),
  ]);
  const route = type === 'transfer' && (from || to) ? `${from} → ${to}`.trim() : from;
  const details = commas(locale, [...notes, route, when, tags.map((tag) => `#${tag}`).join(' ')]);
  const what = `${brief(title)} ${money(amountMinor)}`;
  return inLanguage(locale, `${what}（${details}）`, `${what} (${details})`);
}

function accountInWords({ account, charged }: Sides['own'], { accounts, locale }: Book): string {
  if (!account) return '';
  return accounts.of(account).name + (charged ? ` ${formatMoney(charged.amountMinor, charged.currency, locale)}` : '');
}

export const noSuchEntry = (locale: string): ToolError =>
  notFound(locale, '没有找到这笔记录，它可能已被删除。', 'There is no entry with that id. It may have been deleted.');
