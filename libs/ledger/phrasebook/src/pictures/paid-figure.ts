// Which of a picture's figures was paid. No one sign is enough, since OCR loses words and misreads digits, so they add up.
import type { TextLine } from '#contracts';
import type { Figure } from './figures.js';

const WEIGHTS = {
  /** The largest figure, well above the size of the text, as a wallet shows it. */
  headline: 5,
  /** No other figure is money, as in a cropped screenshot. */
  only: 2,
  /** The figures beside it in the column add up to it. */
  sum: 2,
  /** It is a sum that a later sum includes. */
  subtotal: -3,
  /** A larger figure and their difference follow: the cash that was handed over, and the change. */
  changeGiven: 3,
  handedOver: -4,
  /** A till prints the total again beside the means of payment. */
  repeated: 1,
  calledPaid: 4,
  calledTotal: 3,
  calledOtherwise: -4,
};
const LEAST_SCORE = 2;
/** How many times the usual height of text a headline has. */
const HEADLINE = 1.35;
/** Among this many terms, any may be a discount that is printed with no sign. Among more, a match would be chance. */
const MAX_UNSIGNED_TERMS = 4;

const PAID = /实[付收]|实际[支付]|[付支][款付]金额|消费金额|\b(?:paid|charged|grand total|total amount)\b/;
const TOTAL = /[合总共]计|总[额价]|应[付收]|金额|\b(?:tota[l1i]|amount|due|to pay)\b/;
const OTHERWISE =
  /余额|找零|优惠|折扣|原价|小计|积分|额度|数量|件数|\b(?:sub ?-?total|change|sav(?:ed|ings?)|discount|points|items?|(?<!incl\.? )(?:tax|vat)|tip|balance(?! due))\b/;

/** The last of the words counts: 优惠后实付, "total savings". */
function weightOfLabel(label: string): number {
  const kinds = [
    [OTHERWISE, WEIGHTS.calledOtherwise],
    [PAID, WEIGHTS.calledPaid],
    [TOTAL, WEIGHTS.calledTotal],
  ] as const;
  const found = kinds.flatMap(([words, weight]) => {
    const match = words.exec(label);
    return match ? { weight, end: match.index + match[0].length } : [];
  });
  // 优惠合计 and "tax total" are totals of something else.
  if (found[0]?.weight === WEIGHTS.calledOtherwise && !PAID.test(label)) return WEIGHTS.calledOtherwise;
  return found.sort((a, b) => b.end - a.end)[0]?.weight ?? 0;
}

const signed = ({ cents, sign }: Figure): number => (sign === '-' ? -cents : cents);

function addUpTo(total: Figure, terms: Figure[]): boolean {
  if (terms.reduce((sum, term) => sum + signed(term), 0) === total.cents) return true;
  if (terms.length > MAX_UNSIGNED_TERMS) return false;
  const [first, ...rest] = terms.map(({ cents }) => cents);
  return rest.reduce((sums, term) => sums.flatMap((sum) => [sum + term, sum - term]), [first!]).includes(total.cents);
}

/** What arithmetic says of each figure in the column of amounts. */
function weightsOfColumn(column: Figure[]): Map<Figure, number> {
  const weights = new Map<Figure, number>();
  const add = (figure: Figure, weight: number): unknown => weights.set(figure, (weights.get(figure) ?? 0) + weight);
  const sums = new Set<Figure>();
  for (const [at, figure] of column.entries()) {
    const [due, cash] = [column[at - 2], column[at - 1]];
    if (
      due &&
      cash &&
      cash.cents - due.cents === figure.cents &&
      cash.cents % 100 === 0 &&
      !weightOfLabel(cash.label)
    ) {
      add(due, WEIGHTS.changeGiven);
      for (const other of [cash, figure]) add(other, WEIGHTS.handedOver);
      continue;
    }
    const from = column.findIndex((_, start) => start < at - 1 && addUpTo(figure, column.slice(start, at)));
    if (from < 0) continue;
    for (const term of column.slice(from, at)) if (sums.delete(term)) add(term, WEIGHTS.subtotal);
    sums.add(figure);
    add(figure, WEIGHTS.sum);
  }
  return weights;
}

export function usualHeight(rows: TextLine[][]): number {
  const heights = rows.flat().flatMap(({ text, height }) => (text.length > 1 ? height : []));
  return heights.sort((a, b) => a - b)[Math.floor((heights.length - 1) / 2)] ?? Infinity;
}

/** Undefined where no figure stands out, as in a list of many payments. */
export function paidFigure(figures: Figure[], rows: TextLine[][]): (Figure & { isHeadline: boolean }) | undefined {
  const candidates = figures.filter(({ isMoney, label }) => isMoney || weightOfLabel(label) > 0);
  const column = candidates.filter(({ row }, at) => candidates[at + 1]?.row !== row);
  const arithmetic = weightsOfColumn(column);
  const [tallest, next] = candidates.filter(({ isAlone }) => isAlone).sort((a, b) => b.line.height - a.line.height);
  const rival = next?.cents === tallest?.cents ? 0 : (next?.line.height ?? 0) * 1.1;
  const headline =
    tallest && tallest.line.height >= Math.max(HEADLINE * usualHeight(rows), rival) ? tallest : undefined;

  const scoreOf = (figure: Figure): number =>
    (figure === headline
      ? WEIGHTS.headline
      : candidates.length === 1 && figure.unit && figure.isAlone
        ? WEIGHTS.only
        : 0) +
    (arithmetic.get(figure) ?? 0) +
    (column.some(({ cents, row }) => cents === figure.cents && row !== figure.row) ? WEIGHTS.repeated : 0) +
    weightOfLabel(figure.label) -
    (figure.isMoney ? 0 : 1);
  // Of two that score alike the lower one wins, since a bill works its way down to what was paid.
  const [best] = candidates
    .map((figure) => ({ figure, score: scoreOf(figure) }))
    .reverse()
    .sort((a, b) => b.score - a.score);
  return best && best.score >= LEAST_SCORE ? { ...best.figure, isHeadline: best.figure === headline } : undefined;
}
