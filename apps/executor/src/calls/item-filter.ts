import { Transform } from 'class-transformer';
import { MAX_TITLE_LENGTH } from '#ledger/bills';
import type { ItemFilter, ItemType } from '#ledger/api';
import { CURRENCIES, digitsOf } from '#ledger/money';
import { Describe, Grounded, IsDay, IsMonth, IsNumber, IsOptional, Min } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { type EntryQuery, visibleIn } from '../core/entry/entry.js';
import { periodOf } from '../wording/period.js';
import { invalid } from '../wording/refusals.js';
import * as fields from './fields.js';

const { BookArgument, checkCurrency, IsCurrencyCode, IsEntryType, IsId, IsList, IsName, IsTag, IsText } = fields;
const { minorOf } = fields;

const MAX_WORDS = 20;
const TEXTS = ['title', 'remark', 'merchant'];

/** Selects entries, for any tool that lists, sums, moves or exports them. */
export class FilterArguments extends BookArgument implements ItemFilter {
  @Describe('YYYY-MM, instead of startDate and endDate.')
  @IsOptional()
  @IsMonth()
  @Grounded('month')
  month?: string;

  @IsOptional() @IsDay() @Grounded('start') startDate?: string;
  @IsOptional() @IsDay() @Grounded('end') endDate?: string;
  @IsOptional() @IsName() category?: string;

  @Describe('Text in the title, remark or merchant.')
  @IsOptional()
  @IsText(MAX_TITLE_LENGTH)
  keyword?: string;

  @Describe('Words in any order.')
  @IsOptional()
  @IsText(MAX_TITLE_LENGTH)
  search?: string;

  @IsOptional() @IsName() account?: string;
  @IsOptional() @IsTag() tag?: string;

  @Describe('Categories, accounts, #tags or words to leave out.')
  @IsOptional()
  @Transform(({ value }: { value: unknown }) => (Array.isArray(value) && value.length === 0 ? undefined : value))
  @IsList(MAX_WORDS)
  @IsText(MAX_TITLE_LENGTH, true)
  exclude?: string[];

  @Describe('Who recorded it: a name, or "me".')
  @IsOptional()
  @IsId()
  member?: string;

  @IsOptional() @IsEntryType() type?: ItemType;
  @IsOptional() @IsNumber() @Min(0) minAmount?: number;
  @IsOptional() @IsNumber() @Min(0) maxAmount?: number;
  @IsOptional() @IsCurrencyCode() currency?: string;
}

/** The keys of the shares that a filter selects, or undefined for all. */
export function categoryKeys({ category, exclude = [] }: ItemFilter, book: Book): string[] | undefined {
  const { categories } = book;
  const leftOut = exclude.flatMap((word) => exclusionOf(word, book).category ?? []);
  if (!category && leftOut.length === 0) return undefined;
  const key = category && categories.lookUp(category);
  const keys = !category ? categories.storedKeys : key ? categories.family(key) : [];
  return keys.filter((stored) => !leftOut.includes(categories.current(stored)));
}

/** What a word of `exclude` means. As in a search, a category or an account counts only by its own name. */
export function exclusionOf(
  word: string,
  { categories, accounts }: Book,
): { tag?: string; category?: string; account?: string; text?: string } {
  const [tag, category, account] = [/^[#＃]\s*(.+)/.exec(word)?.[1], categories.ownerOf(word), accounts.named(word)];
  if (tag) return { tag };
  if (category) return { category: categories.current(category) };
  return account ? { account: account.key } : { text: word };
}

/** A split entry stays for as long as one of its shares does. */
function leftOutBy(word: string, filter: ItemFilter, book: Book): EntryQuery[] {
  const { tag, category, account, text } = exclusionOf(word, book);
  if (tag) return [tagged(tag)];
  if (account) return [{ 'lines.account': { $in: book.accounts.family(account) } }];
  if (!category) return containing(text!, [...TEXTS, 'tags']);
  return [{ 'lines.category': { $in: book.categories.family(category), $nin: categoryKeys(filter, book) } }];
}

/** The visible entries that a filter selects. */
export function queryOf(filter: ItemFilter, book: Book, userCurrency: string): EntryQuery {
  const { category, keyword, search, account, tag, member, type, exclude } = filter;
  const { accounts, members, locale } = book;
  const { startDate, endDate } = periodOf(filter, locale);
  return {
    ...visibleIn(book),
    ...((startDate || endDate) && { date: between(startDate ?? undefined, endDate ?? undefined) }),
    ...(category && { 'lines.category': { $in: categoryKeys(filter, book) } }),
    ...(account && { 'lines.account': { $in: accounts.family(accounts.find(account, 'account').key) } }),
    ...(tag && tagged(tag)),
    ...(exclude?.length && { $nor: exclude.flatMap((word) => leftOutBy(word, filter, book)) }),
    ...(member && { author: members.find(member, book.me) }),
    ...(type && { type }),
    ...(keyword && { $or: containing(keyword, TEXTS) }),
    ...(search && { $and: wordsOf(search, locale).map((word) => ({ $or: meaningsOf(word, book) })) }),
    ...moneyQuery(filter, userCurrency, locale),
  };
}

function wordsOf(search: string, locale: string): string[] {
  const words = search.split(/\s+/);
  if (words.length <= MAX_WORDS) return words;
  throw invalid(locale, `search 最多 ${MAX_WORDS} 个词。`, `search takes at most ${MAX_WORDS} words.`);
}

/** A category counts only by its own names: whoever looks for "coffee" does not want all of Food. */
function meaningsOf(word: string, { categories, accounts }: Book): EntryQuery[] {
  const [category, account] = [categories.ownerOf(word), accounts.named(word)];
  return [
    ...containing(word, [...TEXTS, 'tags']),
    ...(category ? [{ 'lines.category': { $in: categories.family(categories.current(category)) } }] : []),
    ...(account ? [{ 'lines.account': { $in: accounts.family(account.key) } }] : []),
    ...amountsLike(word),
  ];
}

/** A number is looked for in every currency that has room for its decimals. */
function amountsLike(word: string): EntryQuery[] {
  const [, whole, fraction = ''] = /^\p{Sc}?(\d[\d,]{0,14})(?:\.(\d*?)0*)?[元块]?$/u.exec(word.normalize('NFKC')) ?? [];
  if (!whole) return [];
  return [...new Set(CURRENCIES.map(digitsOf))]
    .filter((digits) => digits >= fraction.length)
    .map((digits) => ({
      amountMinor: Number(whole.replaceAll(',', '') + fraction.padEnd(digits, '0')),
      currency: { $in: CURRENCIES.filter((currency) => digitsOf(currency) === digits) },
    }));
}

function moneyQuery({ minAmount, maxAmount, currency: named }: ItemFilter, usual: string, locale: string): EntryQuery {
  checkCurrency('currency', named, locale);
  if (minAmount === undefined && maxAmount === undefined) return named ? { currency: named } : {};
  if ((minAmount ?? 0) > (maxAmount ?? Infinity)) {
    throw invalid(locale, 'minAmount 不能大于 maxAmount。', 'minAmount must not be above maxAmount.');
  }
  const currency = named ?? usual;
  const least = minAmount && minorOf('minAmount', minAmount, currency, locale);
  return { currency, amountMinor: between(least, maxAmount && minorOf('maxAmount', maxAmount, currency, locale)) };
}

function between<T>(least: T | undefined, most: T | undefined): { $gte?: T; $lte?: T } {
  return { ...(least !== undefined && { $gte: least }), ...(most !== undefined && { $lte: most }) };
}

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('\0', '\\x00');

const pattern = ($regex: string): { $regex: string; $options: string } => ({ $regex, $options: 'i' });

const tagged = (tag: string): EntryQuery => ({ tags: pattern(`^${literally(tag)}$`) });

const containing = (text: string, paths: string[]): EntryQuery[] =>
  paths.map((path) => ({ [path]: pattern(literally(text)) }));
