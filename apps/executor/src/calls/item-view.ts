import type { Item, ItemContent, Split } from '#ledger/api';
import { formatMoney, toMajor } from '#ledger/money';
import { inLanguage, type ToolError, type Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { defined } from '../core/book/part.js';
import type { EntryContent, EntryFacts, StoredEntry } from '../core/entry/entry.js';
import { type Amount, mainCategory, type Side, type Sides, sidesOf } from '../core/entry/lines.js';
import { typeInWords } from '../wording/entry-types.js';
import { brief, commas, dayInWords, listed, type Reader } from '../wording/phrases.js';
import { notFound } from '../wording/refusals.js';
import { isSplit } from './content-of.js';

const SHARES_NAMED = 6;

export type Shown = EntryFacts & { entryId: Types.ObjectId } & Partial<
    Pick<StoredEntry, 'merchant' | 'author' | 'scheduleId'>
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

/** An entry as tools show it, which they call an item. */
export function itemOf(entry: Shown, book: Book): Item {
  const { entryId, date, merchant, author, attachment, scheduleId } = entry;
  return defined({
    id: entryId.toHexString(),
    ...contentView(entry, book),
    date,
    merchant: merchant || undefined,
    author: author === undefined ? undefined : book.members.authorOf(author),
    receipt: attachment && { name: attachment.name, contentType: attachment.contentType, size: attachment.size },
    scheduleId,
  });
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
