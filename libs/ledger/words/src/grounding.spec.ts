import fc from 'fast-check';
import type { Args } from '#contracts';
import { groundCalls } from '#language';
import { LEDGER_VOCABULARY as vocabulary } from './index.js';

const [TODAY, YESTERDAY, DAY_BEFORE, STRAY] = ['2026-10-14', '2026-10-13', '2026-10-12', '2023-10-05'];
const SEPTEMBER = { startDate: '2026-09-01', endDate: '2026-09-30' };

const entry = (args: Args) => ({ name: 'create', args, fields: { day: 'date', amount: 'amount' } });
const sum = (args: Args) => ({ name: 'sum', args, fields: { month: 'month', start: 'startDate', end: 'endDate' } });
type Call = ReturnType<typeof entry | typeof sum>;
const ground = (message: string, calls: Call[], earlier: Call[] = []) =>
  groundCalls({ message, context: { today: TODAY }, vocabulary, calls, earlier });

describe('a day', () => {
  test.each<[string, number, string | undefined, string | undefined]>([
    ['昨天午饭35，今天打车20', 35, undefined, YESTERDAY],
    ['昨天午饭35，今天打车20', 20, YESTERDAY, TODAY],
    ['午饭35，是昨天的', 35, undefined, YESTERDAY],
    ['Coffee 4 and a bagel 3 yesterday', 4, undefined, YESTERDAY],
    ['昨天奶茶3杯，每杯12', 36, STRAY, YESTERDAY],
    ['昨天午饭35', 35, '昨天', YESTERDAY],
    ['午饭35', 35, STRAY, STRAY],
    ['午饭35，和昨天一样', 35, undefined, undefined],
    ['买了周五的票120', 120, TODAY, TODAY],
    ['交了9月房租3000', 3000, undefined, undefined],
    ['上周五买的鞋退了，退款200', 200, TODAY, TODAY],
    ['上周五的打车费62公司报销了', 62, TODAY, TODAY],
    ['上周五的打车费62公司报销了', 62, undefined, undefined],
    ['双十一买的耳机到了，300', 300, TODAY, TODAY],
    ['前几天打车30', 30, DAY_BEFORE, DAY_BEFORE],
  ])('in %s, for %d given %s, is %s', (message, amount, date, expected) => {
    expect(ground(message, [entry({ amount, date })])[0]!.args.date).toBe(expected);
  });

  test('is listed as an adjustment only when it changes', () => {
    const calls = [entry({ amount: 35, date: STRAY }), entry({ amount: 20, date: TODAY })];
    expect(ground('昨天午饭35，今天打车20', calls).map(({ adjustments }) => adjustments)).toEqual([
      [{ field: 'date', from: STRAY, to: YESTERDAY, phrase: '昨天' }],
      [],
    ]);
  });

  test('goes by title, or else by order over rounds, where amounts are equal', () => {
    const message = '前天午饭35，昨天打车35';
    expect(ground(message, [entry({ amount: 35, title: '打车' })])[0]!.args.date).toBe(YESTERDAY);
    expect(ground(message, [entry({ amount: 35 })], [entry({ amount: 35, date: DAY_BEFORE })])[0]!.args.date).toBe(
      YESTERDAY,
    );
  });

  test('stands for each instalment, in one round or in several', () => {
    const message = '今天买了手机分3期，每期2000';
    const calls = [TODAY, '2026-11-14', '2026-12-14'].map((date) => entry({ amount: 2000, date }));
    expect(ground(message, calls).flatMap(({ adjustments }) => adjustments)).toEqual([]);
    expect(ground('今天付了第一期2000', calls.slice(2), calls.slice(0, 2))[0]!.adjustments).toEqual([]);
  });

  test('reaches each entry of a list, in whatever order the calls come', () => {
    const days = { 今天: TODAY, 昨天: YESTERDAY, 前天: DAY_BEFORE, 上周五: '2026-10-09', '9月3号': '2026-09-03' };
    const row = fc.record({
      day: fc.constantFrom(...Object.entries(days)),
      thing: fc.constantFrom('午饭', '打车', '买书花了'),
      amount: fc.integer({ min: 1, max: 9999 }),
      date: fc.constantFrom(undefined, STRAY),
    });
    const rows = fc.uniqueArray(row, { minLength: 1, maxLength: 6, selector: ({ amount }) => amount });
    fc.assert(
      fc.property(rows, fc.constantFrom('，', ' ', '\n', '；'), (list, mark) => {
        const message = list.map(({ day, thing, amount }) => `${day[0]}${thing}${amount}`).join(mark);
        const calls = list.toReversed().map(({ amount, date }) => entry({ amount, date }));
        expect(ground(message, calls).map(({ args }) => args.date)).toEqual(list.toReversed().map(({ day }) => day[1]));
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});

describe('a period', () => {
  test.each<[string, Args[], Args[]]>([
    ['上个月花了多少', [{}], [SEPTEMBER]],
    ['上个月花了多少', [{ month: '2023-09' }], [{ month: '2026-09' }]],
    ['上个月花了多少', [{ startDate: '2026-09-01' }], [SEPTEMBER]],
    ['昨天花了多少', [{ month: '2023-09' }], [{ startDate: YESTERDAY, endDate: YESTERDAY }]],
    ['昨天和今天一共多少', [{}], [{ startDate: YESTERDAY, endDate: TODAY }]],
    ['9月和昨天各多少', [{}, {}], [SEPTEMBER, { startDate: YESTERDAY, endDate: YESTERDAY }]],
  ])('is mended in %s, given %j', (message, given, expected) => {
    expect(ground(message, given.map(sum)).map(({ args }) => args)).toEqual(expected);
  });

  test.each<[string, Args[]]>([
    ['上个月花了多少', [{ startDate: '2026-09-10', endDate: '2026-09-20' }]],
    ['上个月花了多少', [{ month: '2026-09' }, { month: '2026-08' }]],
    ['上个月比平时多吗', [{ month: '2026-08' }]],
    ['3月和9月花了多少', [{}]],
    ['把午饭改到昨天', [{}]],
    ['刚才那笔是昨天的', [{}]],
  ])('is left alone in %s, given %j', (message, given) => {
    expect(ground(message, given.map(sum))).toEqual(given.map((args) => ({ args, adjustments: [] })));
  });
});

test('on any text, only marked fields change, and a second pass changes nothing', () => {
  const word = fc.oneof(
    fc.constantFrom('昨天', '上个月', '35', '，', 'last Friday ', '比', '到'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const unmarked = { name: 'update', args: { date: STRAY }, fields: {} };
      const calls = [entry({ amount: 35, title: 'x' }), sum({ category: 'y' }), unmarked as Call];
      const once = ground(words.join(''), calls);
      expect(once).toMatchObject(calls.map(({ args }) => ({ args })));
      const twice = ground(
        words.join(''),
        calls.map((call, index) => ({ ...call, args: once[index]!.args })),
      );
      expect(twice.flatMap(({ adjustments }) => adjustments)).toEqual([]);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each([
  ['On dec. 31 , 1994 I paid 35', '1994-12-31'],
  ['Paid 35 on 15 april of 87', '1987-04-15'],
  ['It was 1994. Lunch on Dec 31 was 35', '1994-12-31'],
  ['Lunch 35 on April 15 (87)', '1987-04-15'],
  ['Lunch 35 this friday 5/12', '2026-12-05'],
  ['Lunch 35 mon 13th', '2026-10-12'],
])('%s keeps the date %s', (message, date) => {
  expect(ground(message, [entry({ amount: 35, date })])[0]!.adjustments).toEqual([]);
});

test('an amount that looks like the wrong year does not save that year', () => {
  expect(ground('Lunch 23 on Oct 5', [entry({ amount: 23, date: STRAY })])[0]!.args.date).toBe('2026-10-05');
});
