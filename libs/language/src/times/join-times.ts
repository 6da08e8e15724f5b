import type { TimeMention } from './find-times.js';
import { dayOf } from './when.js';

/** Periods that follow one another as one: 昨天和今天, "July and August". Undefined where there is a gap. */
export function joinTimes(times: TimeMention[]): TimeMention | undefined {
  const periods = times.flatMap(({ readings }) => readings[0] ?? []).sort((a, b) => a.start.localeCompare(b.start));
  const [first, last] = [periods[0], periods.at(-1)];
  if (!first || !last || periods.length < times.length) return undefined;
  const touch = periods
    .slice(1)
    .every(({ start }, index) => dayOf(start).minus({ day: 1 }).toISODate() === periods[index]!.end);
  return touch
    ? { from: times[0]!.from, to: times.at(-1)!.to, readings: [{ start: first.start, end: last.end }] }
    : undefined;
}
