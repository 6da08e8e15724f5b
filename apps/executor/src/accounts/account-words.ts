import type { AccountKind } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { inLanguage } from '#toolkit';
import { commas, dayInWords, type Reader } from '../wording/phrases.js';
import type { Standing } from './standings.js';

const KINDS: Record<AccountKind, [string, string]> = {
  cash: ['现金', 'cash'],
  bank: ['银行账户', 'bank account'],
  card: ['信用卡', 'credit card'],
  wallet: ['电子钱包', 'wallet'],
  investment: ['投资', 'investment'],
  loan: ['贷款', 'loan'],
  person: ['往来', 'money owed'],
};

export const kindInWords = (kind: AccountKind, locale: string): string => inLanguage(locale, ...KINDS[kind]);

/** Who owes whom is said in words, since a minus sign is easily misread. */
export function balanceInWords({ account, balance }: Pick<Standing, 'account' | 'balance'>, locale: string): string {
  const { name, kind, currency } = account;
  const amount = formatMoney(Math.abs(balance), currency, locale);
  const say = (chinese: string, english: string): string => inLanguage(locale, chinese, english);
  if (kind === 'person') {
    if (balance === 0) return say(`与${name}两清`, `settled up with ${name}`);
    return balance > 0
      ? say(`${name}欠你 ${amount}`, `${name} owes you ${amount}`)
      : say(`你欠${name} ${amount}`, `you owe ${name} ${amount}`);
  }
  if (balance !== 0 && (kind === 'card' || kind === 'loan')) {
    return balance < 0
      ? say(`${name} 欠 ${amount}`, `${name} ${amount} owed`)
      : say(`${name} 结余 ${amount}（不是欠款）`, `${name} ${amount} in your favour`);
  }
  return `${name} ${formatMoney(balance, currency, locale)}`;
}

export function standingInWords(standing: Standing, reader: Reader): string {
  const { locale } = reader;
  const { account, unexplained, gain, statedOn, due } = standing;
  const money = (minor: number): string => formatMoney(Math.abs(minor), account.currency, locale);
  const by = due?.dueDate && dayInWords(due.dueDate, reader);
  const holdsMoney = !['person', 'card', 'loan'].includes(account.kind);
  const gained = (minor: number): string =>
    inLanguage(
      locale,
      `${minor < 0 ? '亏' : '赚'} ${money(minor)}`,
      `a ${minor < 0 ? 'loss' : 'gain'} of ${money(minor)}`,
    );
  const [rate, since] = [account.interest?.rate, gain && dayInWords(gain.since, reader)];
  const notes = commas(locale, [
    gain && gain.latest !== 0 && gained(gain.latest),
    gain &&
      gain.total !== gain.latest &&
      inLanguage(locale, `${since}以来共${gained(gain.total)}`, `${gained(gain.total)} in all since ${since}`),
    rate !== undefined && inLanguage(locale, `年利率 ${rate}%`, `at ${rate}% a year`),
    due &&
      due.amount > 0 &&
      inLanguage(
        locale,
        `${by ? `${by}前` : '本期'}应还 ${money(due.amount)}`,
        `${money(due.amount)} due${by ? ` by ${by}` : ''}`,
      ),
    unexplained !== 0 &&
      inLanguage(
        locale,
        `比记录推算的${unexplained > 0 ? '多' : '少'} ${money(unexplained)}`,
        `${money(unexplained)} ${unexplained > 0 ? 'more' : 'less'} than the entries explain`,
      ),
    !statedOn &&
      holdsMoney &&
      inLanguage(locale, '未报过余额，只按记录从 0 算起', 'no balance stated, so counted from 0'),
  ]);
  return balanceInWords(standing, locale) + (notes && inLanguage(locale, `（${notes}）`, ` (${notes})`));
}
