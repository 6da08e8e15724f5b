/** What holds for a budget in one month. */
export interface Terms {
  /** Zero is no limit. */
  limitMinor: number;
  carriesOver?: true;
}

/** A budget's terms over time. Its own hold after the last of `former`. */
export interface Limits extends Terms {
  /** Each held up to the month before `before`. Oldest first. */
  former?: (Terms & { before: string })[];
}

/** Twenty years of monthly changes. Months before those take the oldest limit that is left. */
const MAX_FORMER_LIMITS = 240;

export const NO_LIMITS: Limits = { limitMinor: 0 };

const only = ({ limitMinor, carriesOver }: Terms): Terms =>
  carriesOver && limitMinor ? { limitMinor, carriesOver } : { limitMinor };

export const termsIn = (limits: Limits, month: string): Terms =>
  only(limits.former?.find(({ before }) => month < before) ?? limits);

export const limitIn = (limits: Limits, month: string): number => termsIn(limits, month).limitMinor;

const termsBefore = (limits: Limits, month: string): Terms =>
  only(limits.former?.find(({ before }) => month <= before) ?? limits);

/** Leaves out each of the former terms that is no different from the next. */
function tidy(last: Terms, all: NonNullable<Limits['former']>): Limits {
  const former = all.filter((one, index) => {
    const next = all[index + 1] ?? last;
    return one.limitMinor !== next.limitMinor || one.carriesOver !== next.carriesOver;
  });
  return former.length > 0 ? { ...last, former: former.slice(-MAX_FORMER_LIMITS) } : last;
}

export function withTermsFrom(limits: Limits, month: string, terms: Terms): Limits {
  const earlier = (limits.former ?? []).filter(({ before }) => before < month);
  return tidy(only(terms), [...earlier, { before: month, ...termsBefore(limits, month) }]);
}

const sumOf = (a: Terms, b: Terms): Terms =>
  only({ limitMinor: a.limitMinor + b.limitMinor, carriesOver: a.carriesOver ?? b.carriesOver });

/** Month by month. It carries over where either does. */
export function sumOfLimits(a: Limits, b: Limits): Limits {
  const months = [...new Set([a, b].flatMap(({ former = [] }) => former.map(({ before }) => before)))].sort();
  const former = months.map((before) => ({ before, ...sumOf(termsBefore(a, before), termsBefore(b, before)) }));
  return tidy(sumOf(a, b), former);
}
