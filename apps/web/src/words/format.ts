import { dateOf, dayAt } from './calendar';

export interface Format {
  today(): string;
  /** The user's day at an ISO instant. */
  dayAt(instant: string): string;
  money(amount: number, currency: string, signDisplay?: 'always'): string;
  number(value: number): string;
  compact(value: number): string;
  percent(share: number): string;
  /** The year is left out when it is this one. */
  day(day: string, withWeekday?: boolean): string;
  month(month: string): string;
  shortMonth(month: string): string;
  year(year: string): string;
  time(instant: string): string;
  currencyName(code: string): string;
}

/** ISO 4217 gives some currencies more decimals than browsers show by default, and no amount may be rounded. */
const MAX_DECIMALS = 4;

export function formatFor(locale: string, timeZone?: string): Format {
  const numbers = remembered((options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options));
  const dates = remembered(
    (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, { calendar: 'gregory', ...options }),
  );
  const calendar = (text: string, options: Intl.DateTimeFormatOptions): string =>
    dates({ ...options, timeZone: 'UTC' }).format(dateOf(text));
  const today = (): string => dayAt(new Date(), timeZone);
  const thisYear = today().slice(0, 4);
  const currencies = new Intl.DisplayNames(locale, { type: 'currency' });
  return {
    today,
    dayAt: (instant) => dayAt(new Date(instant), timeZone),
    money: (amount, currency, signDisplay) =>
      numbers({ style: 'currency', currency, signDisplay, maximumFractionDigits: MAX_DECIMALS })
        .format(amount)
        .replace('-', '−'),
    number: (value) => numbers({}).format(value),
    compact: (value) => numbers({ notation: 'compact', maximumFractionDigits: 1 }).format(value),
    percent: (share) => numbers({ style: 'percent', maximumFractionDigits: share < 0.01 ? 1 : 0 }).format(share),
    day: (day, withWeekday) =>
      calendar(day, {
        year: day.startsWith(thisYear) ? undefined : 'numeric',
        month: 'short',
        day: 'numeric',
        weekday: withWeekday ? 'short' : undefined,
      }).replace(/日(?=[周週星])/, '日 '),
    month: (month) => calendar(month, { year: 'numeric', month: 'long' }),
    shortMonth: (month) => calendar(month, { month: 'short' }),
    year: (year) => calendar(year, { year: 'numeric' }),
    time: (instant) => dates({ timeZone, dateStyle: 'medium', timeStyle: 'short' }).format(new Date(instant)),
    currencyName: (code) => currencies.of(code) ?? code,
  };
}

/** Making a formatter takes far longer than using one. */
function remembered<Options, Formatter>(make: (options: Options) => Formatter): (options: Options) => Formatter {
  const made = new Map<string, Formatter>();
  return (options) => {
    const key = JSON.stringify(options);
    if (!made.has(key)) made.set(key, make(options));
    return made.get(key)!;
  };
}
