import { DateTime, Info } from 'luxon';
import type { DateOrder } from '../bill.js';

export interface Moment {
  date: string;
  /** `HH:mm` or `HH:mm:ss`. */
  time?: string;
  /** What the file says, where `date` and `time` were moved from UTC to the importer's zone. */
  written?: Moment;
}

export interface DateSettings {
  order: DateOrder;
  timeZone: string;
  /** `YYYY-MM` of a statement whose dates have no year. */
  statementMonth?: string;
}

const MAX_LENGTH = 60;
const DAY_MS = 86_400_000;
/** A spreadsheet's number for 1970-01-01. */
const SERIAL_OF_EPOCH = 25_569;

const plain = (name: string): string => name.normalize('NFD').replace(/\P{L}/gu, '').toLowerCase();
const MONTHS = new Map<string, number>([
  ['sept', 9],
  ['mrz', 3],
]);
for (const locale of ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt']) {
  for (const length of ['long', 'short'] as const) {
    Info.months(length, { locale }).forEach((name, index) => MONTHS.set(plain(name), index + 1));
  }
}

const CLOCK =
  /(?:^|[\sT,]+|(?<=日))(上午|下午)?\s*(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?\s*(?:Z|[A-Z]{3,4})?\s*(?:[+-]\d\d:?(?:\d\d)?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+|\s*\(?(?:星期|周)[一二三四五六日天]\)?/i;
const UTC_INSTANT = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:Z|UTC|\+00:?00)$/;

const two = (value: number | string): string => String(value).padStart(2, '0');

/** Reads a date in any usual spelling. `order` matters only where the spelling leaves it open. */
export function readMoment(cell: string, settings: DateSettings): Moment | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  const text = cell
    .normalize('NFKC')
    .replace(WEEKDAY, '')
    .replace(/^'|\.$/g, '');
  if (/^[2-6]\d{4}(?:[.,]\d+)?$/.test(text)) return fromSerial(text);
  const instant = UTC_INSTANT.exec(text);
  // Midnight in UTC is how programs write a day that has no time.
  if (instant && /[1-9]/.test(instant[2]!)) {
    const local = DateTime.fromISO(`${instant[1]}T${instant[2]}Z`, { zone: settings.timeZone });
    const written = { date: instant[1]!, time: `${instant[2]}:00`.slice(0, 8) };
    return local.isValid ? { date: local.toISODate(), time: local.toFormat('HH:mm:ss'), written } : undefined;
  }
  const packed = /^(\d{4})(\d\d)(\d\d)(?:[ T]?(\d{6})|\.0+)?$/.exec(text);
  const clock = CLOCK.exec(text);
  const date = packed
    ? toDay(Number(packed[1]), Number(packed[2]), Number(packed[3]))
    : readDay(text.slice(0, clock?.index), settings);
  return date ? { date, time: readTime(packed?.[4] ?? text) } : undefined;
}

export const looksLikeDate = (text: string): boolean =>
  (['ymd', 'dmy', 'mdy'] as const).some((order) =>
    readMoment(text, { order, timeZone: 'utc', statementMonth: '2000-12' }),
  );

/** The time of day at the end of a text. Midnight sharp counts as none, since spreadsheets add it to bare dates. */
export function readTime(text: string): string | undefined {
  const clock = CLOCK.exec(/^\d{6}$/.test(text) ? text.replace(/(..)(..)(..)/, '$1:$2:$3') : text.slice(-MAX_LENGTH));
  if (!clock) return undefined;
  const [, chineseHalf, hour, minute, second, half = chineseHalf] = clock;
  const hours = half ? (Number(hour) % 12) + (/pm|下午/i.test(half) ? 12 : 0) : Number(hour);
  const time = `${two(hours)}:${minute}${second ? `:${second}` : ''}`;
  return /[1-9]/.test(time) ? time : undefined;
}

function fromSerial(text: string): Moment {
  const [, fraction = ''] = text.split(/[.,]/);
  const seconds = Math.round(((Number(text.replace(',', '.')) - SERIAL_OF_EPOCH) * DAY_MS) / 1000);
  const iso = new Date(seconds * 1000).toISOString();
  // It takes five decimals to tell the second.
  return { date: iso.slice(0, 10), time: fraction.length >= 5 ? iso.slice(11, 19) : undefined };
}

function readDay(text: string, { order, statementMonth }: DateSettings): string | undefined {
  const parts = text
    .replace(/(?<=\d)(?:st|nd|rd|th)\b|日$/gi, '')
    .split(/[\s/.,年月-]+|(?<=\d)(?=[a-z]{3})|(?<=[a-z])(?=\d)/i)
    .filter(Boolean);
  const numbers = parts.filter((part) => /^(?:\d{1,2}|\d{4})$/.test(part));
  const word = parts.find((part) => !numbers.includes(part));
  const [a = NaN, b = NaN, c = NaN] = numbers.map(Number);
  const isYearFirst = numbers[0]?.length === 4 || text.includes('年');
  if (parts.length === 3 && word !== undefined) {
    const month = MONTHS.get(plain(word)) ?? NaN;
    return isYearFirst ? toDay(a, month, b) : toDay(b, month, a);
  }
  if (parts.length === 3) {
    if (isYearFirst || order === 'ymd') return toDay(a, b, c);
    return order === 'dmy' ? toDay(c, b, a) : toDay(c, a, b);
  }
  if (parts.length !== 2 || !statementMonth || (!word && text.includes('.'))) return undefined;
  const [month = NaN, day] = word ? [MONTHS.get(plain(word)), a] : order === 'dmy' ? [b, a] : [a, b];
  const [year = NaN, lastMonth = NaN] = statementMonth.split('-').map(Number);
  // A statement may run into the month after the one that it is named for.
  const monthsLater = ((month - lastMonth + 22) % 12) - 10;
  return toDay(year + Math.floor((lastMonth + monthsLater - 1) / 12), month, day);
}

function toDay(writtenYear: number, month: number, day: number): string | undefined {
  const year = writtenYear >= 100 ? writtenYear : writtenYear + (writtenYear < 70 ? 2000 : 1900);
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 1900 && year < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? `${year}-${two(month)}-${two(day)}` : undefined;
}
