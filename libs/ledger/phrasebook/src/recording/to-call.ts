import { dayNamed, exact } from '#language';
import type { ItemFields, Split } from '#ledger/api';
import type { Saying } from '../replies/sayings.js';
import { lacksCurrency, newPerson, type Sharing, type Fact } from '../facts/fact.js';
import type { PlannedCall } from '../step.js';
import type { AccountNames } from './accounts.js';
import { categoryOf, type Filing } from './category-of.js';
import type { Labels } from './labels.js';

export interface Setting extends Filing {
  accounts: AccountNames;
  today: string;
  /** The category and remark that the user gave in so many words. */
  labels: Labels;
}

/** The call that records a fact, or what must be asked first. */
export function toCall(fact: Fact, setting: Setting): PlannedCall | Saying {
  const { type, amount, currency, time } = fact;
  if ((fact.open && fact.open !== 'reduced') || !(amount > 0 || (type === 'balance' && Number.isFinite(amount))))
    return 'whichAmount';
  if (lacksCurrency(fact)) return 'whichCurrency';
  if (!type) return 'whichWay';
  const date = dayNamed(time);
  // Pay "for this month" is entered on the day that it is told of.
  const isCurrentPay =
    type === 'income' &&
    time?.readings[0]?.start === `${setting.today.slice(0, 7)}-01` &&
    time.readings[0].end >= setting.today;
  if (time && !date && !isCurrentPay) return 'whichDay';

  if (type === 'balance') {
    const account = setting.accounts.of(fact.account, { currency });
    if (currency && currency !== setting.accounts.currencyOf(account)) return 'otherCurrency';
    return { name: 'set_balance', args: { account, amount: amount || 0, ...(date && { date }) } };
  }
  const category = setting.labels.category ?? categoryOf(fact, setting);
  const entry = { category, amount, title: fact.title || category, ...(type !== 'expense' && { type }), currency };
  const sides = sidesOf(fact, setting);
  if (typeof sides === 'string') return sides;
  const shares = fact.sharing ? sharesOf(fact, fact.sharing, category, setting) : partsOf(fact, category, setting);
  if (typeof shares === 'string') return shares;
  const args = Object.entries({
    ...entry,
    date,
    sms: fact.sms,
    ...sides,
    ...shares,
    ...(setting.labels.remark && { remark: setting.labels.remark }),
  }).filter(([, value]) => value !== undefined);
  return { name: 'create_item', args: Object.fromEntries(args) };
}

/** The accounts, and the amount in each one's own currency. */
function sidesOf(fact: Fact, { accounts, book }: Setting): ItemFields | Saying {
  const { type, amount, converted, currency = book.currency } = fact;
  const mayBeCard = type === 'expense' || type === 'refund';
  const foreign = (party: Fact['account'], code = fact.currency): string | undefined =>
    party?.kind === 'person' || type === 'transfer' ? code : undefined;
  const account = accounts.of(fact.account, { mayBeCard, currency: foreign(fact.account) });
  const toAccount = accounts.of(fact.toAccount, {
    currency: foreign(fact.toAccount, converted ? converted.currency : fact.currency),
  });
  if (account && account === toAccount) return 'whichWay';

  const sides: ItemFields = { account, toAccount };
  for (const [name, field] of [
    [account, 'accountAmount'],
    [toAccount, 'toAmount'],
  ] as const) {
    if (!name || accounts.currencyOf(name) === currency) continue;
    // An amount with no currency, paid from an account in another than the user's, is in that account's.
    if (!fact.currency && !converted && !(account && toAccount))
      return { ...sides, currency: accounts.currencyOf(name) };
    if (!converted || (converted.currency ?? book.currency) !== accounts.currencyOf(name)) return 'whatCharged';
    sides[field] = converted.amount;
  }
  if (converted && type === 'transfer' && !sides.toAmount && !sides.accountAmount)
    return { ...sides, remark: `${converted.amount} ${converted.currency ?? book.currency}` };
  // With no account to hold both amounts, what was really paid counts.
  return converted && !account && !toAccount ? { ...converted, remark: `${amount} ${currency}` } : sides;
}

const toCents = (amount: number): number => Math.round(amount * 100) / 100;

/** The user's own part is spending. Where the user paid for all, the others owe the rest. */
function sharesOf(
  { amount, currency, converted }: Fact,
  sharing: Sharing,
  category: string,
  setting: Setting,
): ItemFields | Saying {
  const { heads, others, paidAll } = sharing;
  const own = sharing.own ?? (heads ? toCents(amount / heads) : NaN);
  if (!(own > 0 && own <= amount) || converted) return 'whichShare';
  if (!paidAll || own === amount) return { amount: own };
  const owed = exact(amount - own);
  const areNamed = others.length > 0 && (!heads || others.length === heads - 1);
  const debtors = areNamed
    ? others
    : [
        others.length === 1 && others[0]!.fits.length === 0
          ? others[0]!
          : newPerson(setting.chinese ? '朋友' : 'Friends'),
      ];
  const each = toCents(owed / debtors.length);
  const splits = debtors.map((debtor, at): Split => ({
    amount: at === 0 ? toCents(owed - each * (debtors.length - 1)) : each,
    account: setting.accounts.of(debtor, { currency }),
  }));
  if (splits.some(({ account }) => setting.accounts.currencyOf(account) !== (currency ?? setting.book.currency)))
    return 'otherCurrency';
  return { category: undefined, splits: [{ amount: own, category }, ...splits] };
}

/** Parts in several categories become splits. What they leave over stays with the whole's category. */
function partsOf({ amount, parts = [] }: Fact, category: string, setting: Setting): ItemFields | Saying {
  const left = toCents(parts.reduce((rest, part) => rest - part.amount, amount));
  if (left < 0 || parts.some((part) => !(part.amount > 0))) return 'whichAmount';
  const sums = new Map(left > 0 ? [[category, left]] : []);
  for (const part of parts) {
    const name = categoryOf({ ...part, type: 'expense' }, setting);
    sums.set(name, exact((sums.get(name) ?? 0) + part.amount));
  }
  const splits = [...sums].map(([name, sum]) => ({ amount: sum, category: name }));
  return splits.length > 1 ? { category: undefined, splits } : { category: splits[0]!.category };
}
