import type { Call } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { dayIn, serverDay } from '../wording/period.js';

/** The present moment in a book whose members may be on different days. */
export interface BookDay {
  /** The latest day that any member has reached. It never goes back, so a later balance never has an earlier day. */
  date: string;
  /** The server's time, as an ISO instant. Older stated balances lack it. */
  at?: string;
  /** The members who are still on an earlier day, by key. */
  behind?: Record<string, string>;
}

export function bookDayOf({ members }: Book, call: Call): BookDay {
  const todays = members.all.map(
    ({ key, timeZone = call.timeZone }) => [key, dayIn(timeZone, call.receivedAt)] as const,
  );
  const reached = [
    serverDay(call),
    ...todays.map(([, day]) => day),
    ...members.people.map(({ statedOn = '' }) => statedOn),
  ];
  const date = reached.sort().at(-1)!;
  const behind = todays.filter(([, day]) => day < date);
  return { date, at: call.receivedAt, ...(behind.length > 0 && { behind: Object.fromEntries(behind) }) };
}

/** The present moment, if a balance for `date` is today's. One for an earlier day is that day's end. */
export const presentOn = (date: string, book: Book, call: Call): BookDay | undefined =>
  date >= serverDay(call) ? bookDayOf(book, call) : undefined;
