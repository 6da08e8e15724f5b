import type { Recurrence, RecurringCharge } from '#ledger/api';
import { contentView } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import type { EntryContent, EntryFacts } from '../core/entry/entry.js';
import { groupBy } from '../core/group-by.js';
import { merchantKey, merchantName } from '../summary/merchants.js';
import { addDays, daysBetween } from '../wording/period.js';
import { daysOf } from './recurrence.js';
import type { ScheduleValue } from './schedule.js';

export type Charge = EntryFacts & { merchant?: string };

interface Pace extends Pick<Recurrence, 'every' | 'interval'> {
  days: number;
  /** How many days a gap may be off, as billing days move round weekends and months differ. */
  slack: number;
  /** How many in a row are no coincidence. */
  times: number;
}

const PACES: Pace[] = [
  { every: 'week', interval: 1, days: 7, slack: 1, times: 4 },
  { every: 'week', interval: 2, days: 14, slack: 1, times: 4 },
  { every: 'month', interval: 1, days: 30, slack: 5, times: 3 },
  { every: 'month', interval: 3, days: 91, slack: 7, times: 3 },
  { every: 'year', interval: 1, days: 365, slack: 7, times: 2 },
];

/** Enough for a yearly charge to show twice. */
export const DAYS_SEARCHED = 800;
/** A bill may be imported this long after its charge. One that is later still has been cancelled. */
const MAX_DAYS_LATE = 35;
/** A price may rise, and a utility's bill varies. */
const MAX_CHANGE = 0.3;

export interface Series {
  /** Newest first. */
  charges: Charge[];
  pace: Pace;
}

const nameOf = ({ merchant, title }: Charge): string => merchant || title;

/** `charges` are expenses, newest first. Those that a schedule stands for are left out. */
export function recurringAmong(charges: Charge[], schedules: ScheduleValue[], today: string): Series[] {
  const byMerchant = groupBy(charges, (charge) => `${charge.currency} ${merchantKey(nameOf(charge))}`);
  const yearly = ({ charges: [last], pace }: Series): number => last!.amountMinor / pace.days;
  return [...byMerchant.values()]
    .flatMap((own) => {
      const whole = seriesOf(own, today);
      if (whole) return whole;
      // One merchant may bill several subscriptions. At a busy one, two equal amounts a year apart mean nothing.
      const byAmount = [...groupBy(own, ({ amountMinor }) => String(amountMinor)).values()];
      return byAmount.flatMap((same) => (same.length > 2 && seriesOf(same, today)) || []);
    })
    .filter((series) => !schedules.some((schedule) => standsFor(schedule, series)))
    .sort((a, b) => a.charges[0]!.currency.localeCompare(b.charges[0]!.currency) || yearly(b) - yearly(a));
}

/** The latest charges that keep one pace, if it still goes on and none before them came faster. */
function seriesOf(own: Charge[], today: string): Series | undefined {
  const gaps = own.slice(1).map(({ date }, index) => daysBetween(date, own[index]!.date));
  for (const pace of PACES) {
    const { days, slack, times } = pace;
    const broken = gaps.findIndex(
      (gap, index) => Math.abs(gap - days) > slack || !isAlike(own[index]!, own[index + 1]!),
    );
    const charges = broken < 0 ? own : own.slice(0, broken + 1);
    const isCurrent = daysBetween(own[0]!.date, today) <= days + MAX_DAYS_LATE;
    const strays = gaps.filter((gap) => gap < days - slack).length;
    if (charges.length >= times && isCurrent && strays <= charges.length - times) return { charges, pace };
  }
  return undefined;
}

const isAlike = (a: EntryContent, b: EntryContent): boolean =>
  a.currency === b.currency &&
  Math.abs(a.amountMinor - b.amountMinor) <= MAX_CHANGE * Math.max(a.amountMinor, b.amountMinor);

/** It has the same name and a like amount, or under another name the same amount and pace. */
function standsFor({ content, rule }: ScheduleValue, { charges: [last], pace }: Series): boolean {
  if (!isAlike(content, last!)) return false;
  if (merchantKey(content.title) === merchantKey(nameOf(last!))) return true;
  return content.amountMinor === last!.amountMinor && rule.every === pace.every && rule.interval === pace.interval;
}

export function chargeView({ charges, pace: { every, interval } }: Series, book: Book): RecurringCharge {
  const last = charges[0]!;
  const { category, amount, currency, account, accountAmount } = contentView(last, book);
  const [start] = daysOf({ every, interval, start: last.date }, addDays(last.date, 1));
  const varies = charges.some(({ amountMinor }) => amountMinor !== last.amountMinor);
  return {
    ...{ title: merchantName(nameOf(last)), category, amount, currency, account, accountAmount },
    ...{ every, interval, start: start!, seen: { times: charges.length, last: last.date, varies } },
  };
}
