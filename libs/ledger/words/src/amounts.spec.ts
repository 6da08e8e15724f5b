import fc from 'fast-check';
import Nzh from 'nzh';
import { amountsIn } from '#language';
import { readMessage } from './index.js';

const seeded = { seed: 4, numRuns: 300 };
const amounts = (text: string) => amountsIn(readMessage(text, '2026-10-14'));
const values = (text: string) => amounts(text).map(({ value }) => value);

test.each<[string, ...number[]]>([
  ['三十五块五', 35.5],
  ['十块零五分', 10.05],
  ['两千三', 2300],
  ['一百零五', 105],
  ['1.2万', 12000],
  ['3万5', 35000],
  ['1k5', 1500],
  ['5毛', 0.5],
  ['¥1,280.50', 1280.5],
  ['3,50 €', 3.5],
  ['forty-five', 45],
  ['twelve fifty', 12.5],
  ['a hundred and ten', 110],
  ['two and a half thousand', 2500],
  ['half a million', 500_000],
  ['a dollar fifty', 1.5],
  ['豆浆2块油条3块', 2, 3],
  ['买了两块蛋糕36', 36],
  ['九块九包邮', 9.9],
  ['冰棍五毛一根', 0.5],
  ['2杯咖啡共36', 36],
  ['iPhone 15 case 49', 49],
  ['8点半打车27', 27],
  ['尾号8821扣了30', 30],
  ['三四十块', NaN],
  ['一共买了3斤苹果'],
])('the amounts of %s', (text, ...expected) => expect(values(text)).toEqual(expected));

test.each([
  ['$4.50', 'USD'],
  ['HK$220', 'HKD'],
  ['1200日元', 'JPY'],
  ['日元1200', 'JPY'],
  ['花了港币200块', 'HKD'],
  ['80 zloty', 'PLN'],
  ['22 CAD', 'CAD'],
  ['6 quid', 'GBP'],
  ['¥35', undefined],
  ['14 bucks', undefined],
])('%s is in %s', (text, currency) => expect(amounts(text).map((amount) => amount.unit)).toEqual([currency]));

test('an amount is read exactly, in figures, in characters and as on a cheque', () => {
  fc.assert(
    fc.property(fc.integer({ min: 100, max: 999_999_999 }), (cents) => {
      const value = cents / 100;
      const spellings = [
        value.toFixed(2),
        `¥${value.toLocaleString('en', { minimumFractionDigits: 2 })}`,
        Nzh.cn.toMoney(value, { outSymbol: false }),
      ];
      for (const spelling of spellings) expect([spelling, values(`花了${spelling}`)]).toEqual([spelling, [value]]);
      const whole = Math.floor(value);
      expect(values(`花了${Nzh.cn.encodeS(whole)}元`)).toEqual([whole]);
    }),
    seeded,
  );
});

test.each(['invoice no. 20250805', 'receipt 20250805', 'invoice 12/25', 'on 1/2 price', '发票号20250805'])(
  '%s holds no date',
  (text) => expect(readMessage(text, '2026-03-04').times).toEqual([]),
);
