import { mayBeAmount, type Reading } from '../read-message.js';
import { textAfter, textBefore } from '../text/pattern.js';
import type { NumberMention } from './find-numbers.js';
import { numberOf } from '../numbers/number.js';

/** Among more numbers than this, nearly any value is some sum. Only their total then counts. */
const MAX_OPERANDS = 12;
const MAX_SHARERS = 100;
/** A result may have been rounded to two decimals. */
const ROUNDING = 0.00501;

const IMPLIED_COUNTS: [RegExp, number][] = [
  [/半|俩|两人|平[摊分]|均摊|\b(?:aa|half|halves|split|twice|double|both|couple)\b/, 2],
  [/仨|\b(?:triple|thirds?)\b/, 3],
  [/\bquarter\b/, 4],
  [/一打|\bdozen\b/, 12],
];
/** In "with three friends", four people share. */
const WITH_OTHERS = /[和跟与带请]|\b(?:with|me and)\b/;
const DISCOUNT = /(\d\.?\d?|[一二三四五六七八九]{1,2})[折成]/g;

type Step = (value: number) => number;

/** The numbers that a user gave, by what can be done with them. */
interface Operands {
  amounts: number[];
  /** Each amount times the count in its own clause, where it has one. */
  lines: number[];
  factors: number[];
  sharers: number[];
  percents: number[];
}

/**
 * Whether `value` is a sum, difference, product, equal share or percentage of the numbers in these messages, with at
 * most one of `others`.
 */
export function canBeWorkedOut(value: number, readings: Reading[], others: number[]): boolean {
  const { amounts, lines, factors, sharers, percents } = operandsOf(readings);
  const totals = [...new Set([...totalsOf(amounts), ...totalsOf(lines)])];
  const isValue = (result: number): boolean => Math.abs(Math.abs(result) - value) < ROUNDING;
  if (totals.some(isValue)) return true;
  if (amounts.length > MAX_OPERANDS || factors.length > 2 * MAX_OPERANDS) return false;

  const byPercent = percents
    .flatMap((percent) => [percent, 100 + percent, 100 - percent])
    .map((each) => times(each / 100));
  const byCount = factors.map(times);
  const byAmount = amounts.flatMap((amount) => [plus(amount), plus(-amount)]);
  const isResult = (result: number): boolean =>
    isValue(result) || sharers.some((heads) => isShare(value, result, heads));
  const after = (steps: Step[], values: number[]): number[] =>
    values.flatMap((each) => steps.map((step) => step(each)));

  const scaled = after([...byCount, ...byPercent], totals);
  const adjusted = after(byPercent, totals);
  const products = amounts.flatMap((amount, at) =>
    amounts.slice(at + 1).flatMap((other) => [amount * other, amount / other]),
  );
  return (
    [...totals, ...scaled].some(isResult) ||
    products.some(isValue) ||
    after([...byAmount, ...byPercent], adjusted).some(isValue) ||
    others.some(
      (other) =>
        isResult(other) || after([...byCount, ...byPercent, ...byAmount, ...amounts.map(times)], [other]).some(isValue),
    )
  );
}

const times =
  (factor: number): Step =>
  (value) =>
    value * factor;
const plus =
  (amount: number): Step =>
  (value) =>
    value + amount;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** One person's share or all the others'. It may be rounded to two decimals or, where it is large, to a whole number. */
function isShare(value: number, total: number, heads: number): boolean {
  const slack = Number.isInteger(value) && value >= 100 ? 0.999 : 0.01 * heads;
  return [total / heads, total - total / heads].some((share) => Math.abs(share - value) < slack);
}

/** Sums of neighbours and of pairs, differences, and what is left of the largest. */
function totalsOf(amounts: number[]): number[] {
  const largest = amounts.reduce((most, amount) => Math.max(most, amount), 0);
  if (amounts.length > MAX_OPERANDS) return [sum(amounts), 2 * largest - sum(amounts)];
  const runs = amounts.flatMap((_first, from) =>
    amounts.slice(from).map((_last, more) => sum(amounts.slice(from, from + more + 1))),
  );
  const pairs = amounts.flatMap((amount, at) =>
    amounts.slice(at + 1).flatMap((other) => [amount + other, Math.abs(amount - other)]),
  );
  const lessOne = amounts.length > 2 ? amounts.map((amount) => Math.abs(sum(amounts) - 2 * amount)) : [];
  return [...runs, ...pairs, ...lessOne];
}

function operandsOf(readings: Reading[]): Operands {
  const operands: Operands = { amounts: [], lines: [], factors: [], sharers: [], percents: [] };
  for (const { text, clauses } of readings) {
    const isPercent = ({ from, to }: NumberMention): boolean =>
      /^ ?(?:%|percent|per cent|个点)/.test(textAfter(text, to)) || textBefore(text, from).endsWith('百分之');
    const counts = IMPLIED_COUNTS.flatMap(([words, count]) => (words.test(text) ? [count] : []));
    for (const { numbers } of clauses) {
      const known = numbers.filter(({ value }) => value > 0);
      const plain = known.filter((number) => !isPercent(number));
      const own = plain.filter((number) => !mayBeAmount(number));
      for (const { value, from } of plain.filter(mayBeAmount)) {
        const count = own.findLast((number) => number.from < from) ?? own[0];
        operands.amounts.push(value);
        operands.lines.push(value * (count?.value ?? 1));
      }
      counts.push(...own.map(({ value }) => value));
      operands.percents.push(...known.filter(isPercent).map(({ value }) => value));
    }
    const bare = clauses.flatMap(({ numbers }) =>
      numbers.flatMap(({ role, value }) => (role === 'bare' ? [value] : [])),
    );
    const heads = [
      ...counts,
      ...(bare.length > 1 ? bare : []),
      ...(WITH_OTHERS.test(text) ? counts.map((count) => count + 1) : []),
    ];
    operands.factors.push(...counts);
    operands.sharers.push(...heads.filter((count) => Number.isInteger(count) && count > 1 && count <= MAX_SHARERS));
    operands.percents.push(...[...text.matchAll(DISCOUNT)].map(([, tenths]) => percentOf(tenths!)));
  }
  const few = (values: number[]): number[] => [...new Set(values)].slice(0, MAX_OPERANDS);
  return { ...operands, sharers: few(operands.sharers), percents: few(operands.percents) };
}

/** 八折 is 80, and 八五折 and 8.5折 are 85. */
function percentOf(tenths: string): number {
  const [first = 0, second = 0] = [...tenths.replace('.', '')].map(numberOf);
  return first * 10 + second;
}
