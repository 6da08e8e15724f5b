import type { ItemFields, Split } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import { fold } from '../core/book/names.js';
import type { EntryContent } from '../core/entry/entry.js';
import { type Amount, linesOf, type Side, type Sides } from '../core/entry/lines.js';
import { invalid } from '../wording/refusals.js';
import { minorOf } from './fields.js';

/** An account's part in an entry, as far as it is known before the amounts are checked. */
export interface End {
  account: AccountRecord;
  charged?: Amount;
  isAssumed?: true;
}

/** Checks that an entry's accounts, shares and amounts fit together, and makes its lines. */
export function assemble(
  { tags = [], ...said }: Omit<EntryContent, 'lines'>,
  fields: ItemFields,
  { own, to, shares }: { own?: End; to?: End; shares: Side[] },
  book: Book,
): EntryContent {
  const { locale } = book;
  if (said.type === 'transfer' && (shares.length > 1 || !shares[0]!.category)) {
    throw invalid(
      locale,
      '转账不能有 splits。带手续费或利息的，请记为支出，并把其中一份给账户。',
      'A transfer has no splits. With a fee or interest, record an expense and give the account a share.',
    );
  }
  if (own && own.account.key === to?.account.key && (fields.account || fields.toAccount)) {
    throw invalid(locale, 'account 和 toAccount 是同一个账户。', 'account and toAccount are the same account.');
  }
  const arrival = sideOf(to, ['toAccount', 'toAmount'], fields.toAmount, said, book);
  const lines = linesOf(said.type, {
    own: sideOf(own, ['account', 'accountAmount'], fields.accountAmount, said, book),
    shares: shares.map((share) => ({ ...share, ...arrival })),
  });
  const distinct = [...new Map(tags.map((tag) => [fold(tag), tag])).values()];
  return { ...said, lines, tags: distinct.length > 0 ? distinct : undefined };
}

export function sharesOf(splits: Split[], { amountMinor, currency }: Amount, book: Book): Side[] {
  const { locale } = book;
  const shares = splits.map(({ amount, category, account, accountAmount }, index): Side => {
    const field = `splits.${index}`;
    if (Boolean(category) === Boolean(account)) {
      throw invalid(locale, `${field} 需要 category 或 account 之一。`, `${field} needs either category or account.`);
    }
    const share = { amountMinor: positive(`${field}.amount`, amount, currency, book), currency };
    const end = account ? { account: book.accounts.find(account, `${field}.account`) } : undefined;
    const side = sideOf(end, [`${field}.account`, `${field}.accountAmount`], accountAmount, share, book);
    return { ...side, category: category && book.categories.resolve(category), amountMinor: share.amountMinor };
  });
  const sum = shares.reduce((total, share) => total + share.amountMinor, 0);
  if (sum === amountMinor) return shares;
  const [theirs, whole] = [sum, amountMinor].map((minor) => formatMoney(minor, currency, locale));
  throw invalid(
    locale,
    `splits 合计 ${theirs}，与金额 ${whole} 不符。`,
    `splits add up to ${theirs}, and amount is ${whole}.`,
  );
}

/** What an account was charged in another currency is never worked out from a rate: the user must say. */
function sideOf(
  end: End | undefined,
  [accountField, amountField]: [string, string],
  given: number | undefined,
  { amountMinor, currency }: Amount,
  book: Book,
): Sides['own'] {
  const { locale } = book;
  if (!end) {
    if (given === undefined) return {};
    throw invalid(locale, `${amountField} 需要同时给出 ${accountField}。`, `${amountField} needs ${accountField}.`);
  }
  const { key: account, name, currency: own } = end.account;
  const charged =
    given === undefined ? end.charged : { currency: own, amountMinor: positive(amountField, given, own, book) };
  if (own !== currency && charged) return { account, charged };
  if (own === currency && (given === undefined || charged!.amountMinor === amountMinor))
    return { account, isAssumed: end.isAssumed };
  throw own === currency
    ? invalid(
        locale,
        `“${name}”与这笔记录同为 ${own}，${amountField} 不能与金额不同。`,
        `"${name}" is in ${own}, as the entry is, so ${amountField} cannot differ from amount.`,
      )
    : invalid(
        locale,
        `“${name}”是 ${own} 账户，这笔是 ${currency}。请用 ${amountField} 给出合多少 ${own}。`,
        `"${name}" is in ${own}, and the entry in ${currency}. Give ${amountField}: what it came to in ${own}.`,
      );
}

export function positive(field: string, amount: number, currency: string, { locale }: Book): number {
  if (amount > 0) return minorOf(field, amount, currency, locale);
  throw invalid(
    locale,
    `金额（${field}）必须大于 0。收入或退款请用 type 表示。`,
    `${field} must be above zero. For money that came in, set type to income or refund.`,
  );
}
