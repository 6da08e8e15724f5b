import { DateTime } from 'luxon';
import type { TextLine } from '#contracts';
import { dayNamed, fold, hasChinese } from '#language';
import { currencyNamed, readMessage } from '#ledger/words';
import type { Book, KnownAccount } from '../book.js';
import { findParties } from '../grammar/parties.js';
import { type Figure, figuresIn } from './figures.js';
import { paidFigure, usualHeight } from './paid-figure.js';

/** What a screenshot or a receipt shows. */
export interface Payment {
  type: 'expense' | 'income' | 'refund';
  amount: number;
  currency: string;
  merchant?: string;
  date?: string;
  account?: string;
}

const MAX_MERCHANT_LENGTH = 60;
/** Below this, what looks like a name is usually part of a logo. */
const LEAST_NAME_CONFIDENCE = 40;
const ALSO_IN_CHINESE = new Set(['HKD', 'MOP', 'TWD', 'SGD', 'MYR', 'JPY']);
const NOT_PAID = /(?:支付|付款|交易)(?:失败|关闭)|[待未](?:支付|付款)|\b(?:declined|failed|unpaid)$/;
const REFUNDED = /^(?:退款成功|退款(?:金额|时间|方式)|refund(?:ed)?\b)/;
const RECEIVED = /^(?:你已收款|已存入|收款成功|you(?:'ve)? received|payment received)/;
const PAYEE = /^(?:收款方|商[户家](?:名称?)?|merchant|payee|paid to|to):?$/;
const MEANS = /[付退][款付]?方式|支付方式|\b(?:paid with|payment method)\b/;
/** What an app or a till says of any payment. */
const NO_NAME =
  /成功|详情|时间|金额|账单|完成|凭证|小票|欢迎|^(?:微信支付|支付宝)$|\b(?:receipt|invoice|total|amount|payment|paid|details|completed|welcome|thank)/;

/** Undefined where the picture shows no one payment that was made. `told` is the account that the user named. */
export function paymentIn(rows: TextLine[][], book: Book, today: string, told?: KnownAccount): Payment | undefined {
  const texts = rows.flat().map(({ text }) => fold(text));
  const figures = figuresIn(rows);
  const paid = paidFigure(figures, rows);
  if (!paid || texts.some((text) => NOT_PAID.test(text))) return undefined;
  const says = (words: RegExp): boolean => paid.isHeadline && texts.some((text) => words.test(text));
  const isIn = paid.sign ? paid.sign === '+' : says(REFUNDED) || says(RECEIVED);
  const unit = paid.unit ?? figures.find((figure) => figure.unit)?.unit;
  const places = figures.filter(({ cents }) => cents === paid.cents);
  const account = told ?? accountIn(rows, places, book);
  // China's wallets print no sign, whatever currency their user keeps a book in.
  const isMainland = texts.filter(hasChinese).length > texts.length / 3 && !ALSO_IN_CHINESE.has(book.currency);
  const currency = currencyOf(unit, account?.currency ?? (!unit && isMainland ? 'CNY' : book.currency));
  return {
    type: !isIn ? 'expense' : says(REFUNDED) ? 'refund' : 'income',
    amount: paid.cents / 100,
    currency,
    merchant: merchantIn(rows, paid, figures),
    date: texts.map((text) => dayIn(text, today, currency)).find((day) => day && day <= today),
    // From an account in another currency, the ledger would need the amount that it was charged.
    account: (account?.currency ?? book.currency) === currency ? account?.name : undefined,
  };
}

/** A sign that several currencies share, such as $, means the usual one if that is among them. */
function currencyOf(unit: string | undefined, usual: string): string {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency: usual, currencyDisplay: 'narrowSymbol' });
  if (!unit || format.formatToParts(1).some(({ value }) => value === unit)) return usual;
  return currencyNamed(unit) ?? 'CNY';
}

/** The name that is labelled as the payee, or the one beside the headline, or the largest above the figures. */
function merchantIn(rows: TextLine[][], paid: Figure & { isHeadline: boolean }, figures: Figure[]): string | undefined {
  const labelled = rows.find(([label, value]) => value && PAYEE.test(fold(label!.text)))?.[1];
  const least = usualHeight(rows) / 2;
  const names = rows.flatMap((lines, row) => {
    const line = lines.find(({ text, height }) => height >= least && /\p{L}{3}|\p{sc=Han}{2}/u.test(text));
    const isName =
      line && line.confidence >= LEAST_NAME_CONFIDENCE && !/\d{2}|:/.test(line.text) && !NO_NAME.test(fold(line.text));
    const isLabel =
      lines.some(({ text, left }) => line && left > line.left && !/\d/.test(text)) ||
      figures.some((each) => each.row === row && each.isMoney);
    return isName && !isLabel ? { line, row } : [];
  });
  const firstRow = figures.find(({ isMoney }) => isMoney)?.row ?? paid.row;
  const isAtTop = paid.isHeadline && paid.row === firstRow;
  const [best] = isAtTop
    ? names.sort((a, b) => Math.abs(a.row - paid.row + 0.6) - Math.abs(b.row - paid.row + 0.6))
    : names.filter(({ row }) => row < firstRow).sort((a, b) => b.line.height - a.line.height);
  return (labelled ?? best?.line)?.text
    .replace(/^[^\p{L}\d]+|[^\p{L}\d)）]+$/gu, '')
    .slice(0, MAX_MERCHANT_LENGTH)
    .toWellFormed();
}

/** Only a day that is written out counts: "yesterday" in a screenshot is the day before it was taken. */
function dayIn(text: string, today: string, currency: string): string | undefined {
  const [, year, month, day] = /(20\d\d) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)/.exec(text) ?? [];
  if (year) return isoDay(year, month!, day!);
  const [, first, , second, last] = /(?<!\d)(\d\d?)([-/.])(\d\d?)\2(?:20)?(\d\d)(?!\d)/.exec(text) ?? [];
  if (last) {
    const readings = [isoDay(`20${last}`, second!, first!), isoDay(`20${last}`, first!, second!)];
    return (currency === 'USD' ? readings.reverse() : readings).find((each) => each && each <= today);
  }
  const written = readMessage(text, today).times.find(({ from, to }) => {
    const phrase = text.slice(from, to);
    return /\d/.test(phrase) && (hasChinese(phrase) ? phrase.includes('月') : /[a-z]{3}/.test(phrase));
  });
  return dayNamed(written);
}

const isoDay = (year: string, month: string, day: string): string | undefined =>
  DateTime.utc(Number(year), Number(month), Number(day)).toISODate() ?? undefined;

/** One of the book's: by a card's last digits, or by its name as the means of payment or beside the amount. */
function accountIn(rows: TextLine[][], paid: Figure[], book: Book): KnownAccount | undefined {
  const texts = rows.map((lines) => fold(lines.map(({ text }) => text).join(' ')));
  const digits = texts.flatMap((text) => [...text.matchAll(/(?<![\d.,:/-])\d{4}(?![\d.,:/年-])/g)].flat());
  const byDigits = book.accounts.filter(({ last4 }) => last4 && digits.includes(last4));
  const byName = texts
    .filter((text, row) => MEANS.test(text) || paid.some((figure) => figure.row === row))
    // WeChat calls its own balance 零钱.
    .flatMap((text) =>
      findParties(text.replace(/(?<!微信)零钱(?!通)/, '微信'), book).flatMap(({ party }) => party.fits),
    )
    // A card whose digits the picture does not have is another of the same bank.
    .filter(({ kind, last4 }) => kind !== 'person' && !(last4 && texts.some((text) => /\(\d{4}\)/.test(text))));
  const means = rows.find((_, row) => MEANS.test(texts[row]!))?.[1]?.text ?? '';
  const byLikeness = book.accounts.filter(({ name }) => isMisreadAs(name, means));
  const fits = new Set([byDigits, byName, byLikeness].find((found) => found.length > 0));
  return fits.size === 1 ? [...fits][0] : undefined;
}

/** Tesseract does not know some characters, such as the second of 花呗, and gives a similar one. */
const isMisreadAs = (name: string, read: string): boolean =>
  name.length === read.length && name.length > 1 && name.slice(0, -1) === read.slice(0, -1);
