import { DECIMAL_MARKS, type DecimalMark } from '../bill.js';
import { looksLikeDate } from '../cells/date.js';
import { readFigure, toDecimal } from '../cells/number.js';
import { MAX_ROWS_ABOVE_HEADER } from '../limits.js';
import type { Choices, Header } from './find-header.js';
import { isBlank, textOf, type Cell } from './sheet.js';

const SAMPLE_ROWS = 100;
const SAMPLE_COLUMNS = 30;
/** Less than any currency's minor unit. */
const ROUNDING = 0.00005;

/** A column of numbers, with nothing for a blank cell. */
interface Numbers {
  at: number;
  values: (number | undefined)[];
}

/**
 * Finds the date and the money where no name tells them, but only where the cells leave no doubt: a running balance
 * follows the amounts, or a file with no header has one column of signed numbers.
 */
export function inferColumns(rows: Cell[][]): Choices | undefined {
  const top = rows.slice(0, MAX_ROWS_ABOVE_HEADER).map((row) => row.slice(0, SAMPLE_COLUMNS));
  const first = top.findIndex((row) => row.some(isDate) && row.some((cell) => !isDate(cell) && readFigure(cell)));
  const date = top[first]?.findIndex(isDate);
  if (date === undefined) return undefined;
  const data = top.slice(first, first + SAMPLE_ROWS).filter((row) => isDate(row[date]));
  const hasHeader = top.slice(0, first).some((row) => row.filter(textOf).length > 2);
  const readings = DECIMAL_MARKS.map((mark) => numberColumns(data, mark));
  const [proven] = readings.flatMap(provenByBalance);
  const [only, ...others] = readings.flat();
  const isOnly = !hasHeader && only?.values.some((value = 0) => value < 0) && others.every(({ at }) => at === only.at);
  const money = proven ?? (isOnly ? { amount: numbered(only!.at) } : undefined);
  return money && { date: numbered(date), ...money };
}

/** The columns with words and no role. All of them, since the best one could differ between overlapping bills. */
export function columnsOfWords(rows: Cell[][], { index, columns }: Header): number[] {
  const taken = new Set(Object.values(columns).flat());
  const data = rows.slice(index + 1).filter((row) => row.length > 2);
  const hasWords = (at: number): boolean => data.some((row) => /\p{L}{2}/u.test(String(row[at] ?? '')));
  return [...Array(SAMPLE_COLUMNS).keys()].filter((at) => !taken.has(at) && hasWords(at));
}

const numbered = (at: number): string => String(at + 1);

/** With no name above it, a bare number is no date. */
const isDate = (cell?: Cell): boolean => !/^\d{1,7}(?:[.,]\d+)?$/.test(textOf(cell)) && looksLikeDate(textOf(cell));

function numberColumns(data: Cell[][], mark: DecimalMark): Numbers[] {
  const valueOf = (cell: Cell = ''): number | undefined => {
    if (isBlank(textOf(cell))) return undefined;
    const figure = !isDate(cell) && readFigure(cell);
    return figure ? Number(toDecimal(figure, mark)) * (figure.sign === '-' ? -1 : 1) : NaN;
  };
  return Array.from({ length: SAMPLE_COLUMNS }, (_, at) => ({
    at,
    values: data.map((row) => valueOf(row[at])),
  })).filter(
    ({ at, values }) =>
      !values.includes(NaN) &&
      // Cheque and account numbers have neither signs nor decimals.
      data.some((row, line) => values[line] !== undefined && /[-.,]/.test(textOf(row[at]))),
  );
}

function provenByBalance(columns: Numbers[]): Choices[] {
  return columns.flatMap((balance) => {
    const others = columns.filter((column) => column !== balance);
    const signed = others.map(({ at, values }) => ({ choices: { amount: numbered(at) }, flows: values }));
    // Debits stand left of credits. The other way round may be a card, whose balance is what is owed.
    const split = others.flatMap((debit, at) =>
      others.slice(at + 1).map((credit) => ({
        choices: { debit: numbered(debit.at), credit: numbered(credit.at) },
        flows: debit.values.map((out = 0, line) => Math.abs(credit.values[line] ?? 0) - Math.abs(out)),
      })),
    );
    return [...signed, ...split]
      .filter(({ flows }) => follows(balance.values, flows) || follows(balance.values.toReversed(), flows.toReversed()))
      .map(({ choices }) => ({ ...choices, balance: numbered(balance.at) }));
  });
}

const follows = (balances: Numbers['values'], flows: Numbers['values']): boolean =>
  balances.length > 1 &&
  flows.every((flow, at) => flow && (at === 0 || Math.abs(balances[at]! - balances[at - 1]! - flow) < ROUNDING));
