import fc from 'fast-check';
import { addDays } from '../wording/period.js';
import { instalment, pending } from './recurrence.js';

const settings = { seed: 20260131, numRuns: 200 };
const datesOf = (rule, recorded: string[] = [], first?: string) => [...pending(rule, { recorded, closed: [] }, first)];

it('returns to the 31st after a short month, and to 29 February in a leap year', () => {
  expect(datesOf({ every: 'month', interval: 1, start: '2026-01-31', count: 3 })).toEqual([
    '2026-01-31',
    '2026-02-28',
    '2026-03-31',
  ]);
  expect(datesOf({ every: 'year', interval: 2, start: '2024-02-29', until: '2028-02-29' })).toEqual([
    '2024-02-29',
    '2026-02-28',
    '2028-02-29',
  ]);
});

it('goes on from any day with exactly the occurrences after it', () => {
  const day = fc.nat(3000).map((days) => addDays('2023-12-25', days));
  const rules = fc.record({
    every: fc.constantFrom('day', 'week', 'month', 'year'),
    interval: fc.integer({ min: 1, max: 13 }),
    start: day,
    count: fc.integer({ min: 1, max: 30 }),
  });
  const resumes = fc.property(rules, day, (rule, after) => {
    const recorded = datesOf(rule).filter((date) => date <= after);
    for (const first of [undefined, after])
      expect([...recorded, ...datesOf(rule, recorded, first)]).toEqual(datesOf(rule));
  });
  fc.assert(resumes, settings);
});

it('records no month twice, and count in all, however often the start moves', () => {
  const moves = fc.array(
    fc.tuple(
      fc.nat(400).map((days) => addDays('2026-01-01', days)),
      fc.nat(3),
    ),
    { minLength: 1 },
  );
  const holds = fc.property(moves, (starts) => {
    const recorded: string[] = [];
    for (const [index, [start, taken]] of starts.entries()) {
      const days = datesOf({ every: 'month', interval: 1, start, count: 9 }, recorded);
      recorded.push(...(index === starts.length - 1 ? days : days.slice(0, taken)));
    }
    expect([recorded.length, new Set(recorded.map((date) => date.slice(0, 7))).size]).toEqual([9, 9]);
  });
  fc.assert(holds, settings);
});

it('parts any total into instalments that add up, and differ by a cent at most', () => {
  const addsUp = fc.property(
    fc.integer({ min: 120, max: 10 ** 12 }),
    fc.integer({ min: 1, max: 120 }),
    (total, count) => {
      const parts = Array.from({ length: count }, (_, index) => instalment(total, count, index));
      expect(parts.reduce((sum, part) => sum + part)).toBe(total);
      expect(Math.max(...parts) - Math.min(...parts)).toBeLessThanOrEqual(1);
    },
  );
  fc.assert(addsUp, settings);
});
