import type { ItemFilter } from '#ledger/api';
import { formatMoney, toMinor } from '#ledger/money';
import { type Call, inLanguage } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { typeInWords } from '../wording/entry-types.js';
import { periodOf } from '../wording/period.js';
import { brief, commas, listed, periodInWords } from '../wording/phrases.js';
import { exclusionOf } from './item-filter.js';

/** Says what was searched, so that an answer to another question than the user meant shows as one. */
export function filterInWords(filter: ItemFilter, book: Book, call: Call): string {
  const { category, keyword, search, account, tag, member, type, minAmount, maxAmount, currency } = filter;
  const { locale } = call;
  const money = (amount: number): string =>
    formatMoney(toMinor(amount, currency ?? call.currency), currency ?? call.currency, locale);
  const author = member && brief(book.members.authorOf(book.members.find(member, book.me)).name);
  const leftOut = listed(locale, filter.exclude?.map((word) => exclusionInWords(word, book)) ?? []);
  return commas(locale, [
    periodInWords(periodOf(filter, locale), call),
    category && categoryInWords(category, book),
    type && typeInWords(type, locale),
    account && book.accounts.find(account, 'account').name,
    tag && `#${tag}`,
    author && inLanguage(locale, `${author}记的`, `recorded by ${author}`),
    ...[keyword, search].map((text) => text && inLanguage(locale, `含“${brief(text)}”`, `with "${brief(text)}"`)),
    leftOut && inLanguage(locale, `不含${leftOut}`, `without ${leftOut}`),
    ...(minAmount !== undefined && minAmount === maxAmount
      ? [inLanguage(locale, `金额 ${money(minAmount)}`, `for ${money(minAmount)}`)]
      : [minAmount !== undefined && `≥ ${money(minAmount)}`, maxAmount !== undefined && `≤ ${money(maxAmount)}`]),
    currency,
  ]);
}

function exclusionInWords(word: string, book: Book): string {
  const { tag, category, account } = exclusionOf(word, book);
  if (tag) return `#${brief(tag)}`;
  if (category) return book.categories.nameOf(category);
  return account ? book.accounts.of(account).name : inLanguage(book.locale, `“${brief(word)}”`, `"${brief(word)}"`);
}

function categoryInWords(name: string, { categories, locale }: Book): string {
  const key = categories.lookUp(name);
  if (key)
    return categories.nameOf(key) + (categories.exists(key) ? '' : inLanguage(locale, '（已删除）', ' (deleted)'));
  return inLanguage(locale, `${brief(name)}（没有这个分类）`, `${brief(name)} (no such category)`);
}
