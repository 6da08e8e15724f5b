import type { Period, Total } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { type Call, inLanguage } from '#toolkit';
import type { Categories } from '../core/book/categories.js';
import type { Sum } from '../core/entry/entries.js';
import { groupBy } from '../core/group-by.js';
import { commas, dayInWords, entriesInWords, monthInWords, periodInWords, semicolons } from '../wording/phrases.js';
import type { ConvertedSums } from './convert-sums.js';
import { categorySums, countOf, negated, totalIn, totalsOf } from './totals.js';

const CATEGORIES_NAMED = 3;

export function totalsInWords(sums: Sum[], { locale, currency }: Call): string {
  if (sums.length === 0) return inLanguage(locale, '没有记录', 'no entries');
  const totals = totalsOf(sums, currency).map((total) => totalInWords(total, locale));
  return commas(locale, [entriesInWords(countOf(sums), locale), semicolons(locale, totals)]);
}

function totalInWords({ currency, spent, income, refund, expense }: Total, locale: string): string {
  const [out, back, earned] = [spent, refund, income].map((minor) => formatMoney(minor, currency, locale));
  const refunded = refund ? inLanguage(locale, `（已扣除退款 ${back}）`, ` after ${back} of refunds`) : '';
  return commas(locale, [
    Boolean(expense || refund || !income) && inLanguage(locale, `支出 ${out}`, `spent ${out}`) + refunded,
    income > 0 && inLanguage(locale, `收入 ${earned}`, `income ${earned}`),
  ]);
}

export function savedInWords(sums: Sum[], { locale, currency }: Call): string {
  const saved = totalsOf(sums, currency).map((total) =>
    formatMoney(total.income - total.spent, total.currency, locale),
  );
  return saved.length > 0 ? inLanguage(locale, '结余 ', 'Saved ') + semicolons(locale, saved) : '';
}

export function convertedInWords({ to, converted, unconverted }: ConvertedSums, { locale }: Call): string {
  const whole = totalInWords(totalIn(to, converted), locale);
  const left = semicolons(
    locale,
    totalsOf(unconverted, to).map((total) => totalInWords(total, locale)),
  );
  return semicolons(locale, [
    inLanguage(locale, `折合 ${to}：${whole}`, `In ${to}: ${whole}`),
    left && inLanguage(locale, `没有汇率而未计入：${left}`, `left out for want of a rate: ${left}`),
  ]);
}

/** Where most went, in the leading currency. */
export function topCategoriesInWords(sums: Sum[], categories: Categories, call: Call): string | undefined {
  const { locale } = call;
  const currency = totalsOf(sums, call.currency)[0]?.currency;
  const spending = sums.flatMap((sum): Sum[] => {
    if (sum.currency !== currency || !['expense', 'refund'].includes(sum.type)) return [];
    return [{ ...sum, type: 'expense', amountMinor: sum.type === 'refund' ? -sum.amountMinor : sum.amountMinor }];
  });
  const top = categorySums(spending, categories)
    .filter(({ amountMinor }) => amountMinor > 0)
    .slice(0, CATEGORIES_NAMED)
    .map((sum) => `${sum.category} ${formatMoney(sum.amountMinor, sum.currency, locale)}`);
  if (top.length === 0) return undefined;
  return inLanguage(locale, `花得最多：${top.join('、')}`, `Most went on ${top.join(', ')}`);
}

/** The day or month with the most spending, in the leading currency. */
export function peakInWords(sums: Sum[], by: 'day' | 'month', call: Call): string | undefined {
  const { locale } = call;
  const currency = totalsOf(sums, call.currency)[0]?.currency ?? call.currency;
  const [peak] = [...groupBy(sums, ({ period }) => period!)]
    .map(([period, own]) => ({ period, spent: totalIn(currency, own).spent }))
    .sort((a, b) => b.spent - a.spent || a.period.localeCompare(b.period));
  if (!peak || peak.spent <= 0) return undefined;
  const when = by === 'day' ? dayInWords(peak.period, call) : monthInWords(peak.period, locale);
  const amount = formatMoney(peak.spent, currency, locale);
  return inLanguage(locale, `${when}最高，${amount}`, `The highest was ${when}, at ${amount}`);
}

export function differenceInWords(sums: Sum[], compared: Sum[], period: Period, call: Call): string {
  const { locale } = call;
  const totals = totalsOf([...sums, ...negated(compared)], call.currency);
  const differences = (totals.length > 0 ? totals : [totalIn(call.currency, [])]).map(({ currency, spent }) => {
    const base = formatMoney(totalIn(currency, compared).spent, currency, locale);
    const gap = formatMoney(Math.abs(spent), currency, locale);
    if (spent === 0) return inLanguage(locale, `支出同为 ${base}`, `the same ${base} spent`);
    return inLanguage(
      locale,
      `${spent > 0 ? '多' : '少'}花 ${gap}（当时 ${base}）`,
      `${gap} ${spent > 0 ? 'more' : 'less'} than the ${base} spent then`,
    );
  });
  const when = periodInWords(period, call);
  return inLanguage(locale, `与${when}相比，`, `Against ${when}: `) + semicolons(locale, differences);
}
