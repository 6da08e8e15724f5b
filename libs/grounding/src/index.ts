import { DateTime } from 'luxon';
import type { CallToGround, GroundedCall, TimeHint } from './types.js';

export type * from './types.js';

const PHRASES: [RegExp, 'day' | 'month', number][] = [
  [/今天|今日|\btoday\b/i, 'day', 0],
  [/昨天|\byesterday\b/i, 'day', -1],
  [/本月|这个月|\bthis month\b/i, 'month', 0],
  [/上个?月|\blast month\b/i, 'month', -1],
];

export function timeHints(message: string, today: string): TimeHint[] {
  return PHRASES.flatMap(([pattern, unit, offset]) => {
    const phrase = pattern.exec(message)?.[0];
    const day = DateTime.fromISO(today, { zone: 'utc' }).plus({ [unit]: offset });
    return phrase ? [{ phrase, start: day.startOf(unit).toISODate()!, end: day.endOf(unit).toISODate()! }] : [];
  });
}

export function groundCalls(input: {
  message: string;
  today: string;
  calls: CallToGround[];
  earlier: CallToGround[];
}): GroundedCall[] {
  const [hint, ...others] = timeHints(input.message, input.today);
  return input.calls.map(({ args, fields }) => {
    const given = [fields.day, fields.start, fields.end, fields.month].some((field) => field && args[field] != null);
    if (!hint || others.length > 0 || given) return { args, adjustments: [] };
    const wanted = [
      [hint.start === hint.end ? fields.day : undefined, hint.start],
      [fields.start, hint.start],
      [fields.end, hint.end],
    ] as const;
    const adjustments = wanted.flatMap(([field, to]) =>
      field ? [{ field, from: null, to, phrase: hint.phrase }] : [],
    );
    return { args: { ...args, ...Object.fromEntries(adjustments.map(({ field, to }) => [field, to])) }, adjustments };
  });
}
