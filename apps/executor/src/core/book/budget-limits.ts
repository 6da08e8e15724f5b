/** A budget's limits over time. Zero is no limit. */
export interface Limits {
  /** It holds after the last of `former`. */
  limitMinor: number;
  /** Each held up to the month before `before`. Oldest first. */
  former?: { before: string; limitMinor: number }[];
}

/** Twenty years of monthly changes. Months before those take the oldest limit that is left. */
const MAX_FORMER_LIMITS = 240;

export const NO_LIMITS: Limits = { limitMinor: 0 };

export const limitIn = ({ limitMinor, former = [] }: Limits, month: string): number =>
  former.find(({ before }) => month < before)?.limitMinor ?? limitMinor;

const limitBefore = ({ limitMinor, former = [] }: Limits, month: string): number =>
  former.find(({ before }) => month <= before)?.limitMinor ?? limitMinor;

/** Leaves out each former limit that is no different from the next. */
function tidy(limitMinor: number, all: NonNullable<Limits['former']>): Limits {
  const former = all.filter((one, index) => one.limitMinor !== (all[index + 1]?.limitMinor ?? limitMinor));
  return former.length > 0 ? { limitMinor, former: former.slice(-MAX_FORMER_LIMITS) } : { limitMinor };
}

export function withLimitFrom(limits: Limits, month: string, limitMinor: number): Limits {
  const earlier = (limits.former ?? []).filter(({ before }) => before < month);
  return tidy(limitMinor, [...earlier, { before: month, limitMinor: limitBefore(limits, month) }]);
}

/** Month by month. */
export function sumOfLimits(a: Limits, b: Limits): Limits {
  const months = [...new Set([a, b].flatMap(({ former = [] }) => former.map(({ before }) => before)))].sort();
  const former = months.map((before) => ({ before, limitMinor: limitBefore(a, before) + limitBefore(b, before) }));
  return tidy(a.limitMinor + b.limitMinor, former);
}
