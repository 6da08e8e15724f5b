import fc from 'fast-check';
import { DateTime } from 'luxon';
import { toMinor } from '#ledger/money';
import { readMoment } from './date.js';
import { readFigure, toDecimal } from './number.js';

const seeded = { seed: 11, numRuns: 200 };

it.each([
  ['yyyy-MM-dd', 'dmy'],
  ['yyyy/M/d H:mm', 'mdy'],
  ['yyyyMMdd', 'dmy'],
  ['yyyyMMddHHmmss', 'dmy'],
  ['yyyy年M月d日 HH:mm:ss', 'dmy'],
  ["yyyy-MM-dd'T'HH:mm:ss.SSS'-05:00'", 'dmy'],
  ['M/d/yy h:mm a', 'mdy'],
  ['dd.MM.yyyy, HH:mm', 'dmy'],
  ['yy-MM-dd', 'ymd'],
  ['d-MMM-yy', 'mdy'],
  ['ddMMMyyyy', 'mdy'],
  ['EEE, MMMM d, yyyy', 'dmy'],
] as const)('reads any day written %s', (format, order) => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2e9 }), (seconds) => {
      const moment = DateTime.fromSeconds(seconds, { zone: 'utc', locale: 'en-US' });
      expect(readMoment(moment.toFormat(format), { order, timeZone: 'Asia/Tokyo' })?.date).toBe(moment.toISODate());
    }),
    seeded,
  );
});

it.each([
  ['46084.75', { date: '2026-03-03' }],
  ['46084.507303', { date: '2026-03-03', time: '12:10:31' }],
  ['3/3/2026 12:05:09 AM', { date: '2026-03-03', time: '00:05:09' }],
  ['2026/3/3 下午1:05', { date: '2026-03-03', time: '13:05' }],
  ['2026-03-03T00:00:00Z', { date: '2026-03-03' }],
  ['2026-02-29', undefined],
  ['March 2026', undefined],
  ['03/04', undefined],
])('reads the date %s', (text, moment) => {
  expect(readMoment(text, { order: 'mdy', timeZone: 'America/Denver' })).toEqual(moment);
});

it.each([
  ['en-US', 'point'],
  ['en-IN', 'point'],
  ['de-CH', 'point'],
  ['de-DE', 'comma'],
  ['fr-FR', 'comma'],
  ['sv-SE', 'comma'],
  ['nl-NL', 'comma'],
] as const)('reads any amount as %s writes it', (locale, mark) => {
  const format = new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR', currencySign: 'accounting' });
  fc.assert(
    fc.property(fc.integer({ min: -1e11, max: 1e11 }), (minor) => {
      const figure = readFigure(format.format(minor / 100));
      expect([toMinor(toDecimal(figure, mark), 'EUR'), figure.sign === '-']).toEqual([Math.abs(minor), minor < 0]);
    }),
    seeded,
  );
});
