import { DateTime } from 'luxon';
import type { Period } from '#ledger/api';
import { invalid } from './refusals.js';

export interface PeriodArguments {
  month?: string;
  startDate?: string;
  endDate?: string;
}

const DAY_MS = 86_400_000;

export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

const dayNumbers = new Map<string, number>();

/** Days since 1970. A long bill has the same few days on many rows, and a book has at most 110,000. */
export const dayNumber = (date: string): number =>
  dayNumbers.get(date) ?? dayNumbers.set(date, Date.parse(date) / DAY_MS).get(date)!;

export const daysBetween = (first: string, last: string): number => (Date.parse(last) - Date.parse(first)) / DAY_MS;

/** The day that an ISO instant falls on in a zone. */
export const dayIn = (timeZone: string, instant: string): string =>
  DateTime.fromMillis(Date.parse(instant), { zone: timeZone }).toISODate()!;

/** The caller's day by the server's clock. `call.today` is by the client's, which may be wrong. */
export const serverDay = ({ timeZone, receivedAt }: { timeZone: string; receivedAt: string }): string =>
  dayIn(timeZone, receivedAt);

export function monthRange(month: string): Period {
  return { startDate: `${month}-01`, endDate: `${month}-${DateTime.fromISO(month, { zone: 'utc' }).daysInMonth}` };
}

/** `names` are the arguments' own, for a refusal to name. */
export function periodOf(
  { month, startDate, endDate }: PeriodArguments,
  locale: string,
  names: readonly [string, string, string] = ['month', 'startDate', 'endDate'],
): Period {
  const [monthName, startName, endName] = names;
  if (month && (startDate || endDate)) {
    throw invalid(
      locale,
      `${monthName} 不能与 ${startName}、${endName} 同时使用，请只给一种。`,
      `Give either ${monthName}, or ${startName} and ${endName}, not both.`,
    );
  }
  if (startDate && endDate && startDate > endDate) {
    throw invalid(locale, `${startName} 不能晚于 ${endName}。`, `${startName} must not be after ${endName}.`);
  }
  return month ? monthRange(month) : { startDate: startDate ?? null, endDate: endDate ?? null };
}
