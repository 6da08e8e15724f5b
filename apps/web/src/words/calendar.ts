// A day is `YYYY-MM-DD` and a month `YYYY-MM`. Both are reckoned in UTC, so the browser's own zone never shifts one.

const DAY_MS = 86_400_000;

export const dateOf = (dayOrMonth: string): Date => new Date(`${`${dayOrMonth}-01-01`.slice(0, 10)}T00:00:00Z`);

export const addDays = (day: string, days: number): string =>
  new Date(dateOf(day).getTime() + days * DAY_MS).toISOString().slice(0, 10);

export function addMonths(month: string, months: number): string {
  const date = dateOf(month);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 7);
}

export const lastDayOf = (month: string): string => addDays(`${addMonths(month, 1)}-01`, -1);

/** The day that it is in a zone at an instant. */
export function dayAt(instant: Date, timeZone?: string): string {
  const parts = new Intl.DateTimeFormat('en', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  const { year, month, day } = Object.fromEntries(parts.formatToParts(instant).map(({ type, value }) => [type, value]));
  return `${year}-${month}-${day}`;
}
