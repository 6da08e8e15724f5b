import { DateTime } from 'luxon';

export type Unit = 'day' | 'week' | 'month' | 'quarter' | 'year';
type Cycle = 'week' | 'month' | 'year';

/** Calendar days, both ends included. */
export interface Period {
  start: DateTime;
  end: DateTime;
}

/** The meaning of a part of a time phrase. Parts combine through `narrow` and `between`. */
export interface When {
  /** The calendar unit that it fills exactly, if any: what a finer part can be placed in. */
  unit?: Unit;
  /** Set for a recurring time, as "Friday" recurs each week. */
  cycle?: Cycle;
  /** Its period as seen from a day. With a cycle, that is the one in the day's own week, month or year. */
  at: (day: DateTime) => Period | null;
  /** A second meaning that people also give it. */
  otherwise?: When;
  /** Exact only as one end of a range: "月初" alone is some days, but "月初到现在" starts on the 1st. */
  loose?: boolean;
  /** The day of the week that the words name, from 1 for Monday. A reading that falls on another is dropped. */
  weekday?: number;
  isRange?: boolean;
  /** A festival's name, which also stands for its season and its sales. */
  isOccasion?: boolean;
}

/** A time that names no exact days, such as "the other day". */
export const VAGUE: When = { at: () => null };

export const dayOf = (iso: string): DateTime => DateTime.fromISO(iso, { zone: 'utc' });

export const oneDay = (day: DateTime): Period | null => (day.isValid ? { start: day, end: day } : null);

const whole = (unit: Unit, day: DateTime): Period => ({
  start: day.startOf(unit),
  end: day.endOf(unit).startOf('day'),
});

/** Yesterday, this week, the year before last. */
export const relative = (unit: Unit, offset: number): When => ({
  unit,
  at: (today) => whole(unit, today.plus({ [unit]: offset })),
});

/** A stretch that ends today. Months and years may also mean the whole ones before this one. */
export function rolling(unit: Unit, count: number): When {
  const at: When['at'] = (today) => ({ start: today.minus({ [unit]: count }).plus({ day: 1 }), end: today });
  if (unit === 'day' || unit === 'week') return { at };
  return { at, otherwise: between(relative(unit, -count), relative(unit, -1)) };
}

/** "Two weeks ago" is a day when it dates an event, and a week in a question about a period. */
export function ago(unit: Unit, count: number): When {
  if (unit !== 'week') return relative(unit, -count);
  return { ...relative('day', -7 * count), otherwise: relative('week', -count) };
}

export const year = (number: number): When => ({ unit: 'year', at: () => whole('year', DateTime.utc(number)) });

export const months = (first: number, count: number, unit?: Unit): When => ({
  unit,
  cycle: 'year',
  at: (day) => {
    const start = DateTime.utc(day.year, first);
    return start.isValid ? { start, end: start.plus({ month: count }).minus({ day: 1 }) } : null;
  },
});

export const month = (number: number): When => months(number, 1, 'month');
export const quarter = (number: number): When => months(number * 3 - 2, 3, 'quarter');
export const half = (number: number): When => months(number * 6 - 5, 6);

export const dayOfMonth = (number: number): When => ({
  unit: 'day',
  cycle: 'month',
  at: (day) => oneDay(DateTime.utc(day.year, day.month, number)),
});

/** Monday is 1. */
export const weekday = (number: number): When => ({
  unit: 'day',
  cycle: 'week',
  weekday: number,
  at: (day) => oneDay(day.plus({ day: number - day.weekday })),
});

/** The days from `first` to `last` of a week or month, as far as it has them. */
export const daysOf = (cycle: Cycle, first: number, last: number): When => ({
  cycle,
  at: (day) => {
    const { start, end } = whole(cycle, day);
    return { start: start.plus({ day: first - 1 }), end: DateTime.min(end, start.plus({ day: last - 1 })) };
  },
});

export const WEEKEND = daysOf('week', 6, 7);

export const edge = (cycle: Cycle, side: keyof Period): When => ({
  unit: 'day',
  cycle,
  at: (day) => oneDay(whole(cycle, day)[side]),
});

export const loosely = (when: When): When => ({ ...when, loose: true });

/** The finer part within the coarser: 去年 + 3月, "last week" + "Monday". */
export function narrow(outer: When, inner: When): When {
  return {
    unit: inner.unit,
    cycle: outer.cycle,
    loose: inner.loose,
    weekday: inner.weekday,
    at: (day) => {
      const frame = outer.at(day);
      return frame && inner.at(frame.start);
    },
    otherwise: outer.otherwise && fits(outer.otherwise, inner) ? narrow(outer.otherwise, inner) : undefined,
  };
}

export const fits = (outer: When, inner: When): boolean => inner.cycle !== undefined && inner.cycle === outer.unit;

export const date = (monthNumber: number, day: number): When => narrow(month(monthNumber), dayOfMonth(day));

/** Enough to reach a 29 February. */
const MAX_CYCLES = 8;

/** Walks from the cycle of `day`, backwards (-1) or forwards (1), to the nearest occurrence on that side of it. */
function nearest(when: When, day: DateTime, direction: 1 | -1): Period | null {
  if (!when.cycle) return when.at(day);
  for (let step = 0; step <= MAX_CYCLES; step++) {
    const period = when.at(step ? day.plus({ [when.cycle]: step * direction }) : day);
    if (period && (direction < 0 ? period.start <= day : period.end >= day)) return period;
  }
  return null;
}

/** A recurring time, such as "Friday", means its latest occurrence up to today. */
export const resolve = (when: When, today: DateTime): Period | null => nearest(when, today, -1);

export const upcoming = (when: When, today: DateTime): Period | null =>
  when.cycle ? nearest(when, today.plus({ day: 1 }), 1) : null;

/** The day so many days after another. */
export const daysAfter = (when: When, count: number): When => ({
  unit: 'day',
  at: (today) => {
    const period = resolve(when, today);
    return period && oneDay(period.start.plus({ day: count }));
  },
});

/** The week that holds a day. */
export const weekOf = (when: When): When => ({
  unit: 'week',
  at: (today) => {
    const period = resolve(when, today);
    return period && whole('week', period.start);
  },
});

/** "Last March": the latest one that is over, or else the one of last year. */
export function previous(when: When): When {
  const latestOver: When['at'] = (today) => resolve(when, today.startOf(when.unit ?? 'day').minus({ day: 1 }));
  return {
    unit: when.unit,
    weekday: when.weekday,
    at: latestOver,
    otherwise: when.cycle && narrow(relative(when.cycle, -1), when),
  };
}

const reach = ({ cycle }: When): number => (cycle ? ['week', 'month', 'year'].indexOf(cycle) : Infinity);

/** The more specific end is resolved first, and the other relative to it: "3月1日到15日", "June to August 2025". */
export function between(first: When, last: When): When {
  return {
    isRange: true,
    at: (today) => {
      const lastLeads = reach(last) > reach(first);
      const lead = resolve(lastLeads ? last : first, today);
      if (!lead) return null;
      const other = lastLeads ? first : last;
      const beside = nearest(other, other.cycle ? lead.start : today, lastLeads ? -1 : 1);
      if (!beside) return null;
      const [start, end] = lastLeads ? [beside.start, lead.end] : [lead.start, beside.end];
      return start <= end ? { start, end } : null;
    },
  };
}

export const untilToday = (when: When): When => ({
  ...between(when, relative('day', 0)),
  otherwise: when.otherwise && untilToday(when.otherwise),
});
