import type { TextLine } from '#contracts';
import { fold } from '#language';
import { currencyNamed } from '#ledger/words';

/** A number in a picture that may be money. */
export interface Figure {
  /** In hundredths, without its sign. */
  cents: number;
  sign?: '+' | '-';
  /** A currency's sign or code, as written beside it. */
  unit?: string;
  /** It has a unit or two decimals, as a count or a table's number has not. */
  isMoney: boolean;
  /** The words before it in its row or, where it has the row to itself, those just above. */
  label: string;
  /** Nothing else is in its line. */
  isAlone: boolean;
  line: TextLine;
  row: number;
}

/** Dates, times, rates, a card's digits and long references. */
const NOT_MONEY =
  /\d{1,4}([-/.])\d{1,2}\1\d{1,4}|\d+ ?[年月日]|\d{1,2}:\d\d(?::\d\d)?|[\d.]+ ?%|[*•#] ?\d+|\(\d{4}\)|\d[\d-]{7,}/g;
const NUMBER = /\d{1,3}(?:[,.]\d{3})+[.,]\d\d(?!\d)|\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:[.,]\d+)?/g;
const LEAD = /([-+])? ?([a-z]{0,2}\p{Sc}|\b[a-z]{2,3}|人民币)? ?([-+])?$/u;
const TRAIL = /^ ?(\p{Sc}|元|[a-z]{3}\b)/u;

/** Undoes what OCR does to figures: a space around the point, any dash for a minus, and a Y for ¥. */
const mended = (text: string): string =>
  fold(text)
    .replace(/(?<=\d) ?([.,，]) ?(?=\d\d(?!\d))|(?<=\d)，(?=\d)/g, (_, mark?: string) => (mark === '.' ? '.' : ','))
    .replace(/[—–−~一]+(?= ?[\p{Sc}y]? ?\d)/gu, '-')
    .replace(/(?<![a-z])y(?= ?\d)/g, '¥');

const asUnit = (word: string | undefined): string | undefined =>
  word && (/^[¥元]$/.test(word) || currencyNamed(word)) ? word : undefined;

function figuresInLine(line: TextLine, row: number, wordsBefore: string): Figure[] {
  const text = mended(line.text).replace(NOT_MONEY, (found) => ' '.repeat(found.length));
  let from = 0;
  return [...text.matchAll(NUMBER)].flatMap(({ 0: digits, index }) => {
    const [before, after] = [text.slice(from, index), text.slice(index + digits.length)];
    const label = from === 0 ? `${wordsBefore} ${before}` : before;
    from = index + digits.length;
    const [, whole, decimals = ''] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(digits)!;
    // Three decimals are a weight, or the price of a litre.
    if (!decimals && whole!.includes('.')) return [];
    const cents = Number(whole!.replace(/\D/g, '') + decimals.padEnd(2, '0'));
    const [, signBefore, unitBefore, signAfter] = LEAD.exec(before)!;
    const unit = asUnit(unitBefore) ?? asUnit(TRAIL.exec(after)?.[1]);
    const sign = (signBefore ?? signAfter) as Figure['sign'];
    const isAlone = text.replace(/[\s\p{P}\p{S}]/gu, '').length <= digits.length + (unit?.length ?? 0);
    const isMoney = unit !== undefined || decimals.length === 2;
    return cents > 0 && Number.isSafeInteger(cents) ? { cents, sign, unit, isMoney, label, isAlone, line, row } : [];
  });
}

const wordsOf = (lines: TextLine[]): string =>
  fold(lines.flatMap(({ text }) => (/\d[.,]\d/.test(text) ? [] : text)).join(' '));

/** In reading order. */
export function figuresIn(rows: TextLine[][]): Figure[] {
  return rows.flatMap((lines, row) => {
    const above = rows[row - 1] ?? [];
    const heading = lines.length === 1 && above.length === 1 && !/\d/.test(above[0]!.text) ? wordsOf(above) : '';
    return lines
      .flatMap((line, at) => figuresInLine(line, row, wordsOf(lines.slice(0, at))))
      .map((figure) => (figure.isAlone && heading ? { ...figure, label: heading } : figure));
  });
}
