import type { ClearedField, ItemFields, ItemType } from '#ledger/api';
import { toMajor } from '#ledger/money';
import type { Book } from '../core/book/book.js';
import { TRANSFERS } from '../core/book/categories.js';
import type { EntryContent } from '../core/entry/entry.js';
import { mainCategory, type Side, type Sides, sidesOf } from '../core/entry/lines.js';
import { invalid } from '../wording/refusals.js';
import { assemble, type End, positive, sharesOf } from './assemble-content.js';
import { required } from './fields.js';

/** A new entry's content, from a tool's arguments. A new category is added to `book`. */
export function newContent(fields: ItemFields, book: Book, userCurrency: string): EntryContent {
  const type = typeOf(fields, 'expense', book);
  const [named, to] = [endOf(fields, 'account', book), endOf(fields, 'toAccount', book)];
  // An amount is in the currency of the account that it names, unless it is given apart for that account.
  const implied = named ? fields.accountAmount === undefined && named : fields.toAmount === undefined && to;
  const currency = fields.currency ?? (implied ? implied.account.currency : userCurrency);
  const amountMinor = positive('amount', required('amount', fields.amount, book.locale), currency, book);

  const usual = book.accounts.default;
  const takesDefault = usual?.currency === currency && usual.key !== to?.account.key && (type !== 'transfer' || to);
  const own = named ?? (takesDefault ? { account: usual, isAssumed: true as const } : undefined);
  const title = required('title', fields.title, book.locale);
  const said = { type, amountMinor, currency, title, remark: fields.remark ?? '', tags: fields.tags };
  const shares = (): Side[] => {
    if (fields.splits?.length) return sharesOf(fields.splits, said, book);
    if (type === 'transfer' && !fields.category) return [{ category: TRANSFERS, amountMinor }];
    return [{ category: book.categories.resolve(required('category', fields.category, book.locale)), amountMinor }];
  };
  return assemble(said, fields, { own, to, shares: shares() }, book);
}

/** What an entry says once the given fields are changed. No default applies, since each field has a value already. */
export function changedContent(
  old: EntryContent,
  fields: ItemFields & { clear?: ClearedField[] },
  book: Book,
): EntryContent {
  const { currency = old.currency, title = old.title, remark = old.remark, clear = [] } = fields;
  const type = typeOf(fields, old.type, book);
  const amountMinor = positive('amount', fields.amount ?? toMajor(old.amountMinor, old.currency), currency, book);
  const isSameSum = amountMinor === old.amountMinor && currency === old.currency;
  const said = {
    type,
    amountMinor,
    currency,
    title,
    remark,
    tags: clear.includes('tags') ? [] : (fields.tags ?? old.tags),
  };

  const kept = keptEnds(old, type, book);
  const end = (field: 'account' | 'toAccount', before: End | undefined): End | undefined => {
    const account = (endOf(fields, field, book) ?? (clear.includes(field) ? undefined : before))?.account;
    const stillHolds = isSameSum && before?.charged?.currency === account?.currency;
    return account && { account, charged: stillHolds ? before?.charged : undefined };
  };

  const shares = (): Side[] => {
    if (fields.splits?.length) return sharesOf(fields.splits, said, book);
    if (isSplit(old) && !fields.splits && !clear.includes('splits')) {
      const main = book.categories.current(mainCategory(old.lines));
      if (isSameSum && (!fields.category || book.categories.find(fields.category) === main)) {
        return sidesOf(old.lines).shares;
      }
      throw invalid(
        book.locale,
        '这笔记录是拆分的，修改金额或分类需要同时给出新的 splits。',
        'This entry is split, so a new amount or category needs new splits.',
      );
    }
    return [
      { category: fields.category ? book.categories.resolve(fields.category) : mainCategory(old.lines), amountMinor },
    ];
  };
  const ends = { own: end('account', kept.own), to: end('toAccount', kept.to) };
  return assemble(said, fields, { ...ends, shares: shares() }, book);
}

export const isSplit = ({ type, lines }: EntryContent): boolean =>
  type !== 'transfer' && (lines.length > 2 || !lines[1]!.category);

function typeOf({ type, toAccount }: ItemFields, otherwise: ItemType, { locale }: Book): ItemType {
  if (!toAccount || (type ?? 'transfer') === 'transfer') return type ?? (toAccount ? 'transfer' : otherwise);
  throw invalid(
    locale,
    'toAccount 只用于转账。收付款的账户请用 account。',
    'toAccount is only for a transfer. What paid or received is account.',
  );
}

function endOf(fields: ItemFields, field: 'account' | 'toAccount', { accounts }: Book): End | undefined {
  const word = fields[field];
  return word ? { account: accounts.find(word, field) } : undefined;
}

/** Through a change of type, money that left or reached an account goes on doing so where it can. */
function keptEnds(old: EntryContent, type: ItemType, { accounts }: Book): { own?: End; to?: End } {
  const { own, shares } = sidesOf(old.lines);
  const [first, second] = [own, old.type === 'transfer' ? shares[0]! : {}].map(({ account, charged }: Sides['own']) =>
    account ? { account: accounts.of(account), charged } : undefined,
  );
  const [source, target] = old.type === 'income' || old.type === 'refund' ? [undefined, first] : [first, second];
  if (type === 'transfer') return { own: source, to: target };
  return { own: type === 'expense' ? (source ?? target) : (target ?? source) };
}
