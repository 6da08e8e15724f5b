import { DateTime } from 'luxon';
import { invalid } from '../wording/refusals.js';

/** Calendar days, both ends included. An open end is null. */
export interface Period {
  startDate: string | null;
  endDate: string | null;
}

export interface PeriodArguments {
  month?: string;
  startDate?: string;
  endDate?: string;
}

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
