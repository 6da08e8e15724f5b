import { digitsOf } from '#ledger/money';
import { DECIMAL_MARKS, type DecimalMark } from '../bill.js';
import { toDecimal, type Figure } from '../cells/number.js';
import { ambiguous, shown } from '../refusal.js';

interface Amount {
  row: number;
  figure: Figure;
  currency: string;
}

/** Settles the decimal mark once for the file, or asks. `balances` only serve as further evidence. */
export function decimalMarkOf(amounts: Amount[], balances: () => Figure[]): DecimalMark {
  const proven = provenBy(amounts.map(({ figure }) => figure));
  if (proven) return proven;
  const doubtful = amounts.filter(({ figure }) => toDecimal(figure, 'point') !== toDecimal(figure, 'comma'));
  const [first] = doubtful;
  if (!first) return 'point';
  const marks = new Set(doubtful.map(likelyMark));
  const mark = provenBy(balances()) ?? (marks.size === 1 ? likelyMark(first) : undefined);
  if (mark) return mark;
  const written = shown(first.figure.digits);
  throw ambiguous(
    `无法确定第 ${first.row} 行的 ${written} 用什么作小数点。金额的小数点是点还是逗号？`,
    `${written} in row ${first.row} may have decimals or thousands. Is the decimal mark a point or a comma?`,
    'decimalMark',
    DECIMAL_MARKS,
  );
}

/** The mark under which more of the figures are numbers. */
function provenBy(figures: Figure[]): DecimalMark | undefined {
  const fitting = (mark: DecimalMark): number =>
    figures.filter((figure) => toDecimal(figure, mark) !== undefined).length;
  const lead = fitting('point') - fitting('comma');
  return lead === 0 ? undefined : lead > 0 ? 'point' : 'comma';
}

/** For 1,234 and 1.234, which only the currency can settle. */
function likelyMark({ figure, currency }: Amount): DecimalMark | undefined {
  const written = String(figure.digits);
  if (!/^\d+[.,]\d{3}$/.test(written)) return undefined;
  const digits = digitsOf(currency);
  if (written.includes(',')) return digits < 3 ? 'point' : undefined;
  return digits === 0 ? 'comma' : digits >= 3 ? 'point' : undefined;
}
