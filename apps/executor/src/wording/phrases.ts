import { inLanguage, isChinese } from '#contracts';
import type { Period } from '#ledger/api';
import { monthRange } from './period.js';

/** Whom a message is for. Any `Call` is one. */
export interface Reader {
  locale: string;
  today: string;
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const MAX_QUOTE_LENGTH = 40;
const MAX_LISTED = 20;

/** The year is named unless it is this one, so that an entry on a far day does not pass unseen. */
export function dayInWords(date: string, { locale, today }: Reader): string {
  const [year, month, day] = date.split('-').map(Number) as [number, number, number];
  const [chinese, english] = [`${month}月${day}日`, `${MONTHS[month - 1]} ${day}`];
  if (date.slice(0, 4) === today.slice(0, 4)) return inLanguage(locale, chinese, english);
  return inLanguage(locale, `${year}年${chinese}`, `${english}, ${year}`);
}

export function monthInWords(yearAndMonth: string, locale: string): string {
  const [year, month] = yearAndMonth.split('-').map(Number) as [number, number];
  return inLanguage(locale, `${year}年${month}月`, `${MONTHS[month - 1]} ${year}`);
}

export function periodInWords({ startDate, endDate }: Period, reader: Reader): string {
  const { locale } = reader;
  const [from, to] = [startDate, endDate].map((date) => date && dayInWords(date, reader));
  if (!startDate) return to ? inLanguage(locale, `截至${to}`, `Up to ${to}`) : inLanguage(locale, '全部', 'All time');
  if (!endDate) return inLanguage(locale, `${from}起`, `Since ${from}`);
  if (startDate === endDate) return from!;
  const year = startDate.slice(0, 4);
  if (startDate === `${year}-01-01` && endDate === `${year}-12-31`) return inLanguage(locale, `${year}年`, year);
  const month = startDate.slice(0, 7);
  const whole = monthRange(month);
  if (startDate === whole.startDate && endDate === whole.endDate) return monthInWords(month, locale);
  return inLanguage(locale, `${from}至${to}`, `${from} to ${to}`);
}

export const entriesInWords = (count: number, locale: string): string =>
  inLanguage(locale, `${count} 笔`, `${count.toLocaleString('en')} ${count === 1 ? 'entry' : 'entries'}`);

/** A user's text, fit to stand in a one-line message. */
export function brief(text: string): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  return characters.slice(0, MAX_QUOTE_LENGTH).join('') + (characters.length > MAX_QUOTE_LENGTH ? '…' : '');
}

/** Names, of which only so many fit in one line. */
export const listed = (locale: string, names: string[], most = MAX_LISTED): string =>
  [...names.slice(0, most), ...(names.length > most ? ['…'] : [])].join(inLanguage(locale, '、', ', '));

type Part = string | false | undefined;

export const commas = (locale: string, parts: Part[]): string =>
  parts.filter(Boolean).join(inLanguage(locale, '，', ', '));

export const semicolons = (locale: string, parts: Part[]): string =>
  parts.filter(Boolean).join(inLanguage(locale, '；', '; '));

export const labelled = (locale: string, label: string, text: string): string =>
  label + inLanguage(locale, '：', ': ') + text;

/** Ends each part with a full stop, and joins them. */
export function sentences(locale: string, ...parts: Part[]): string {
  const said = parts.filter(Boolean);
  return isChinese(locale) ? `${said.join('。')}。` : `${said.join('. ')}.`;
}
