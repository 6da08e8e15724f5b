import type { Average, AveragePer, Findings, Grouping, GroupTotal, Move } from '#ledger/api';
import { toMajor } from '#ledger/money';
import { inLanguage } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { Sum } from '../core/entry/entries.js';
import { groupBy } from '../core/group-by.js';
import { type Days, dividedBy, timesIn, unitsIn } from './averages.js';
import { type Group, GROUPINGS, groupsOf } from './groups.js';
import { byCurrency, countOf, totalIn } from './totals.js';

/** In each currency. The smaller ones make one more row, so that all still add up. */
const MAX_GROUPS = 50;
const MAX_MOVES = 5;

export interface Question {
  book: Book;
  firstCurrency: string;
  measure: 'spent' | 'income';
  grouping?: Grouping;
  average?: AveragePer;
  /** What an average is over. There are none for one per entry, or where the period has no entries. */
  days?: Days;
}

export function findingsOf(all: Sum[], compared: Sum[] | undefined, question: Question): Findings {
  const types = question.measure === 'income' ? ['income'] : ['expense', 'refund'];
  const measured = (sums: Sum[]): Sum[] => sums.filter(({ type }) => types.includes(type));
  const sums = measured(all);
  return {
    byGroup: question.grouping && groupTotals(sums, question.grouping, question),
    average: question.average && averageOf(sums, question.average, question),
    moved: compared && movesOf(sums, measured(compared), question),
  };
}

const amountOf = (sums: Sum[], { measure }: Question): number =>
  sums[0] ? totalIn(sums[0].currency, sums)[measure] : 0;

function inEachCurrency<Row extends { currency: string }>(rows: Row[], { firstCurrency }: Question): Row[][] {
  return [...groupBy(rows.toSorted(byCurrency(firstCurrency)), ({ currency }) => currency).values()];
}

function groupTotals(sums: Sum[], grouping: Grouping, question: Question): GroupTotal[] {
  const { book, average, days } = question;
  const isByWeekday = grouping === 'weekday';
  const totalOf = ({ key, name, isOther, currency, sums: own }: Group): GroupTotal => {
    const amount = amountOf(own, question);
    const units = isByWeekday && average === 'day' && days ? timesIn(days, Number(key)) : unitsOf(own, question);
    return {
      name,
      currency,
      amount: toMajor(amount, currency),
      count: own.reduce((count, sum) => count + (grouping === 'category' ? sum.shares : sum.count), 0),
      average: average && toMajor(dividedBy(amount, units), currency),
      isOther,
    };
  };
  const groups = groupsOf(sums, (sum) => GROUPINGS[grouping].labelsOf(sum, book)).map((group) => ({
    ...group,
    rank: isByWeekday ? Number(group.key) : -amountOf(group.sums, question),
  }));
  return inEachCurrency(groups, question).flatMap((own) => {
    const rest = own.sort((a, b) => a.rank - b.rank || a.name.localeCompare(b.name)).splice(MAX_GROUPS);
    if (rest.length === 0) return own.map(totalOf);
    const name = inLanguage(book.locale, `其余 ${rest.length} 项`, `${rest.length.toLocaleString('en')} more`);
    return [...own, { ...rest[0]!, name, isOther: true as const, sums: rest.flatMap((one) => one.sums) }].map(totalOf);
  });
}

/** A refund lowers what a purchase cost, and is no purchase itself. */
function unitsOf(sums: Sum[], { average, days, grouping }: Question, isWhole = false): number {
  if (average && average !== 'entry') return days ? unitsIn(days, average) : 0;
  const purchases = sums.filter(({ type }) => type !== 'refund');
  const isOfShares = grouping === 'category' && !isWhole;
  return isOfShares ? purchases.reduce((count, { shares }) => count + shares, 0) : countOf(purchases);
}

function averageOf(sums: Sum[], per: AveragePer, question: Question): Average {
  const { days } = question;
  return {
    per,
    over: days && { ...days, units: Math.round(unitsOf(sums, question) * 100) / 100 },
    amounts: inEachCurrency(sums, question).map((own) => {
      const { currency } = own[0]!;
      return { currency, amount: toMajor(dividedBy(amountOf(own, question), unitsOf(own, question, true)), currency) };
    }),
  };
}

function movesOf(sums: Sum[], compared: Sum[], question: Question): Move[] {
  const { book, grouping = 'category' } = question;
  const present = new Set(sums);
  const moves = groupsOf([...sums, ...compared], (sum) => GROUPINGS[grouping].labelsOf(sum, book)).flatMap(
    ({ name, currency, sums: both }): Move | [] => {
      const [amount, before] = [true, false].map((isPresent) =>
        amountOf(
          both.filter((sum) => present.has(sum) === isPresent),
          question,
        ),
      ) as [number, number];
      const major = (minor: number): number => toMajor(minor, currency);
      return amount === before
        ? []
        : { name, currency, amount: major(amount), before: major(before), difference: major(amount - before) };
    },
  );
  return inEachCurrency(moves, question).flatMap((own) =>
    own
      .sort((a, b) => Math.abs(b.difference) - Math.abs(a.difference) || a.name.localeCompare(b.name))
      .slice(0, MAX_MOVES),
  );
}
