import fc from 'fast-check';
import { DateTime } from 'luxon';
import { filtersOf } from './filters';
import { comparedWith, rangeOf, shifted, stepsOf } from './period';

test('months agree with a calendar library', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1900, max: 2200 }), fc.integer({ min: 1, max: 12 }), (year, number) => {
      const start = DateTime.utc(year, number);
      const month = start.toFormat('yyyy-MM');
      expect(rangeOf(month)).toEqual({ startDate: start.toISODate(), endDate: start.endOf('month').toISODate() });
      expect(stepsOf(month, [])).toHaveLength(start.daysInMonth!);
      expect(shifted(month, -1)).toBe(start.minus({ months: 1 }).toFormat('yyyy-MM'));
    }),
    { seed: 1 },
  );
});

test.each([
  ['2025-03', '2025-03-10', '2025-02-01', '2025-02-10'],
  ['2025-03', '2025-03-31', '2025-02-01', '2025-02-28'],
  ['2025-01', '2025-03-10', '2024-12-01', '2024-12-31'],
  ['2024', '2024-02-29', '2023-01-01', '2023-02-28'],
])('compares %s, on %s, with %s to %s', (period, today, startDate, endDate) => {
  expect(comparedWith(period, today)).toEqual({ startDate, endDate });
});

test('all time has no gaps', () => {
  expect(stepsOf('all', ['2024-11', '2025-02'])).toEqual(['2024-11', '2024-12', '2025-01', '2025-02']);
});

test('a mangled address falls back to this month', () => {
  expect(filtersOf({ period: '2025-13', step: '2025-02-30', type: 'gift' }, '2025-02-10')).toEqual({
    period: '2025-02',
  });
});
