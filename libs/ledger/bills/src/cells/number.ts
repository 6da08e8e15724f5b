import { digitsOf } from '#ledger/money';
import type { DecimalMark } from '../bill.js';
import { textOf, type Cell } from '../table/sheet.js';
import { currenciesOfSymbol } from './currency.js';

export type Side = 'out' | 'in';

/** An amount as written, before the file's decimal mark is known. */
export interface Figure {
  /** Without a sign. A number where the cell left no doubt. */
  digits: string | number;
  sign: '+' | '-' | '';
  /** From a CR or DR beside it. */
  side?: Side;
  /** Whether the CR or DR stood in a cell of its own. */
  isFlagged?: true;
  symbol: string;
  /** From a note beside it: what has been refunded since. */
  refunded?: string;
  /** Whether it stood in the fee column of a row that has no other amount. */
  isFee?: true;
}

const MAX_LENGTH = 60;
const PARTS = /^(\D*?)((?:(?<!\p{L})[.,])?\d(?:[\d.,'’ ]*\d)?)(e[+-]?\d+)?(\D*)$/iu;
const REFUND_NOTE = /\(已(全额)?退款([^(]*)\)$/;
const SIDE = /(?<![\p{L}$])(?:(cr|c|h|贷)|dr|db|d|s|借)\.?(?![\p{L}$])/iu;

export function readFigure(cell: Cell): Figure | undefined {
  if (typeof cell === 'number') return { digits: Math.abs(cell), sign: cell < 0 ? '-' : '', symbol: '' };
  if (!cell) return undefined;
  const written = textOf(cell).normalize('NFKC');
  const note = REFUND_NOTE.exec(written);
  const text = written
    .slice(0, note?.index)
    .replace(/[−–—]/g, '-')
    .replace(/^'|(?<=\d)[.,]-*$/g, '');
  const parts = text.length <= MAX_LENGTH && PARTS.exec(text);
  if (!parts) return undefined;
  const [, before = '', digits = '', exponent, after = ''] = parts;
  const around = `${before} ${after}`;
  const side = SIDE.exec(around);
  // Saving in an encoding that lacks ¥ or €, as GBK lacks ¥, leaves a question mark in its place.
  const symbol = around.replace(SIDE, '').replace(/[-+()/\s?\ufffd]/g, '');
  if (symbol && currenciesOfSymbol(symbol).length === 0) return undefined;
  // Some programs negate a negative amount by writing another minus.
  const isNegative = (around.includes('-') && !before.includes('--')) || (before.includes('(') && after.includes(')'));
  return {
    digits: exponent ? Number(digits.replace(',', '.') + exponent) : digits,
    sign: isNegative ? '-' : /[-+]/.test(around) ? '+' : '',
    side: side ? (side[1] ? 'in' : 'out') : undefined,
    symbol,
    refunded: note ? (note[1] ? digits : note[2]) : undefined,
  };
}

const SPELLINGS = {
  point: /^(\d*|[1-9]\d{0,2}(?:[,'’ ]\d{2,3})*[,'’ ]\d{3})(?:\.(\d+))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,(\d+))?$/,
};

/** The digits as `toMinor` takes them, or nothing if they cannot be a number under this mark. */
export function toDecimal({ digits }: Figure, mark: DecimalMark): string | number | undefined {
  if (typeof digits === 'number') return digits;
  const [, whole, fraction] = SPELLINGS[mark].exec(digits) ?? [];
  if (whole === undefined) return undefined;
  return whole.replace(/\D/g, '') + (fraction ? `.${fraction}` : '');
}

/** A cell's signed value in minor units, or nothing where it holds no number. DR marks an overdrawn balance. */
export function minorIn(cell: Cell, mark: DecimalMark, currency: string): number | undefined {
  const figure = readFigure(cell);
  const decimal = figure && toDecimal(figure, mark);
  if (!figure || decimal === undefined) return undefined;
  const minor = Math.round(Number(decimal) * 10 ** digitsOf(currency));
  if (!Number.isSafeInteger(minor)) return undefined;
  return minor && (figure.sign === '-' || figure.side === 'out') ? -minor : minor;
}
