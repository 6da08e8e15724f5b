import fc from 'fast-check';
import { DateTime } from 'luxon';
import Nzh from 'nzh';
import { readMessage } from '../read-message.js';
import { timeHints } from '../hints.js';

/** A Wednesday. */
const TODAY = '2026-10-14';
const seeded = { seed: 4, numRuns: 150 };
const periods = (text: string, today = TODAY) =>
  timeHints(readMessage(text, today, undefined)).map(({ start, end }) => `${start}..${end}`);
const dayAround = fc.integer({ min: 0, max: 3650 }).map((day) => DateTime.utc(2020).plus({ day }));

test.each([
  ['大前天', '2026-10-11'],
  ['上上周五', '2026-10-02'],
  ['周四', '2026-10-08'],
  ['两周前的周六', '2026-10-03'],
  ['31号', '2026-08-31'],
  ['上月底', '2026-09-30'],
  ['２０２６年９月８日', '2026-09-08'],
  ['二〇二五年十二月二十日', '2025-12-20'],
  ['2月29日', '2024-02-29'],
  ['中秋节第二天', '2026-09-26'],
  ['去年除夕', '2025-01-28'],
  ['冬至', '2025-12-21'],
  ['禮拜一', '2026-10-12'],
  ['the day before yesterday', '2026-10-12'],
  ['Monday of last week', '2026-10-05'],
  ['the 5th of last month', '2026-09-05'],
  ['on 27/9/2026', '2026-09-27'],
  ['July 4th of 2025', '2025-07-04'],
  ['5-Aug-25', '2025-08-05'],
  ['on Easter Sunday', '2026-04-05'],
  ['on Memorial Day', '2026-05-25'],
])('%s is %s', (text, day) => expect(periods(text)).toEqual([`${day}..${day}`]));

test.each([
  ['本月', '2026-10-01..2026-10-31'],
  ['上周末', '2026-10-10..2026-10-11'],
  ['十一月', '2025-11-01..2025-11-30'],
  ['去年下半年', '2025-07-01..2025-12-31'],
  ['最近一周', '2026-10-08..2026-10-14'],
  ['年初到现在', '2026-01-01..2026-10-14'],
  ['截至今天，本月', '2026-10-01..2026-10-14'],
  ['12月25日到1月5日', '2025-12-25..2026-01-05'],
  ['3到5月', '2026-03-01..2026-05-31'],
  ['Q1 2026', '2026-01-01..2026-03-31'],
  ['上半月', '2026-10-01..2026-10-15'],
  ['Aug-2016', '2016-08-01..2016-08-31'],
  ['between March and now', '2026-03-01..2026-10-14'],
  ['since March', '2026-03-01..2026-10-14'],
  ['August 1-15', '2026-08-01..2026-08-15'],
  ['June to August 2025', '2025-06-01..2025-08-31'],
  ['the week of October 7', '2026-10-05..2026-10-11'],
])('%s is %s', (text, period) => expect(periods(text)).toEqual([period]));

test.each([
  '5号电池',
  '地铁10号线',
  '《明天会更好》',
  '今日头条',
  '两块五一个',
  '订单号2026-03-05',
  'May paid me back',
  '给周一鸣转了200',
  '小明早上给我200',
  '订单20250805',
  'USA Today',
  '3/4 inch',
])('%s names no time', (text) => expect(periods(text)).toEqual([]));

test.each(['前几天', '春节期间', '3月以前', '2026年2月30日', 'on 3/5', 'the other day'])(
  '%s names no exact days',
  (text) => expect(periods(text)).toEqual([]),
);

test.each([
  'the previous Wednesday',
  'the second Tuesday of March',
  'a week from Friday',
  'Tuesday of the previous week',
  'late last month',
  'last year in March',
  'a year ago yesterday',
  'On July 4th, 1998 I paid 35',
  "March 5 '25",
  'Monday or Tuesday',
  '98年3月5日',
  '13月5日',
  '一年前的昨天',
  '圣诞节前的周五',
  '昨天或者前天',
  'dec. 31 , 1994',
  '15 april of 87',
  'June 3 (1972)',
  'in 1994, on May 3',
])('%s is read only in part, and so gives no hint', (text) => expect(periods(text)).toEqual([]));

test.each([
  ['mon 13th', []],
  ['tue 13th', ['2026-10-13..2026-10-13']],
  ['this friday 5/12', []],
  ['last friday, Oct 8', []],
  ['last friday, Oct 9', ['2026-10-09..2026-10-09']],
  ['10月9日周四', []],
  ['Wednesday, March 5, 2025', ['2025-03-05..2025-03-05']],
  ['Monday, March 5, 2025', []],
])('a weekday beside a date must agree with it: %s', (text, days) => expect(periods(text)).toEqual(days));

test('every spelling of a full date gives that date', () => {
  const formats = [
    'yyyy-MM-dd',
    'yyyy/M/d',
    'yyyy.M.d',
    'yyyy年M月d日',
    'MMMM d, yyyy',
    'd MMM yyyy',
    'dd-MMM-yyyy',
    'yyyy/MMM/dd',
    'MMM-dd-yyyy',
    'ddMMMyyyy',
    'yyyyMMdd',
  ];
  fc.assert(
    fc.property(dayAround, fc.constantFrom(...formats), (day, format) => {
      expect(periods(day.toFormat(format, { locale: 'en-US' }))).toEqual([`${day.toISODate()}..${day.toISODate()}`]);
    }),
    seeded,
  );
});

test('a date of the past year needs no year', () => {
  fc.assert(
    fc.property(dayAround, fc.integer({ min: 0, max: 364 }), (today, daysAgo) => {
      const day = today.minus({ day: daysAgo });
      const inCharacters = `${Nzh.cn.encodeS(day.month)}月${Nzh.cn.encodeS(day.day)}号`;
      for (const text of [inCharacters, day.toFormat('MMMM d', { locale: 'en-US' })]) {
        expect(timeHints(readMessage(text, today.toISODate()!, undefined))[0]?.start).toBe(day.toISODate());
      }
    }),
    seeded,
  );
});

test('the last N days are N days that end today', () => {
  fc.assert(
    fc.property(dayAround, fc.integer({ min: 1, max: 999 }), (today, count) => {
      const period = `${today.minus({ day: count - 1 }).toISODate()}..${today.toISODate()}`;
      for (const text of [`最近${count}天`, `the last ${count} days`])
        expect(periods(text, today.toISODate()!)).toEqual([period]);
    }),
    seeded,
  );
});

test('any jumble of parts gives only real periods, named by words of the message', () => {
  const parts =
    `上 个 月 周 年 日 号 到 前 天 底 初 最近 以来 除夕 农历 三十 0 2 13 31 2026 9999 / - . last since to of ago days May the
    Friday Q1 week`.split(/\s+/);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts, ' '), { maxLength: 14, size: 'max' }), (words) => {
      const text = words.join('');
      for (const { phrase, start, end } of timeHints(readMessage(text, TODAY, undefined))) {
        expect(text).toContain(phrase);
        expect(`${start} ${end}`).toMatch(/^\d{4}-\d\d-\d\d \d{4}-\d\d-\d\d$/);
        expect(start <= end).toBe(true);
      }
    }),
    { ...seeded, numRuns: 2000 },
  );
});

test.each(['$', '€', '₹', '₩'])('figures after %s are no day, with no vocabulary', (sign) => {
  expect(periods('sent on 15 March')).toEqual(['2026-03-15..2026-03-15']);
  expect(periods(`sent ${sign}15 March`)).not.toContain('2026-03-15..2026-03-15');
});
