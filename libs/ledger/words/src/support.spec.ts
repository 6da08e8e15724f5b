import fc from 'fast-check';
import { filesOf, rowsOf, type UtteranceRow } from '../../../../test/cases/rows.js';
import { amountHints, AmountSupport, onlyAsks, type Sources } from '#language';
import { LEDGER_VOCABULARY as vocabulary, readMessage } from './index.js';

const today = '2026-12-26';
const kindOf = (message: string, amount: number, more: Partial<Sources> = {}) =>
  new AmountSupport({ message, context: { today }, vocabulary, earlier: [], results: [], ...more }).of(amount, [
    '余额',
    '账户',
    'balance',
    'ending',
  ]).kind;

test.each([
  ['橙子8块5一斤，称了4斤', 34],
  ['火锅480，四个人AA，记我那份', 120],
  ['火锅480，四个人AA', 360],
  ['Dinner 100, split three ways', 33.34],
  ['Taxi 90 with two friends, my share', 30],
  ['电费230，我出一半', 115],
  ['Dinner was 80 plus a 15% tip', 92],
  ['Dinner was 80 plus a 15% tip, split between 4 people', 23],
  ['外套400打八五折', 340],
  ['外套200打8折，运费10', 170],
  ['盒马一共286，其中水果58，日用品92，剩下的是菜', 136],
  ['3 coffees at 4.50 and 2 bagels at 3 each', 19.5],
  ['换了100美元，汇率7.2', 720],
  ['原价120，用了20的券，配送费5', 105],
])('%s works out to %d', (message, amount) => expect(kindOf(message, amount)).toBe('worked_out'));

test.each([
  ['晚饭一百二', 122],
  ['奶茶十八块八', 18],
  ['奖金2.5w', 2500],
  ['记一笔午饭', 30],
  ['12月5日吃了午饭', 12],
  ['晚上7点吃的饭', 7],
  ['3杯咖啡一共45', 3],
  ['订单号88231，付了35', 88231],
  ['午饭35，打车20', 53],
])('%s does not support %d', (message, amount) => expect(kindOf(message, amount)).toBe('none'));

test('a marked number is not an amount, and its neighbour is', () => {
  const message = '您账户6688于12月26日支付人民币43.50元，余额48,210.33元';
  expect([6688, 48210.33, 43.5].map((amount) => kindOf(message, amount))).toEqual(['marked', 'marked', 'stated']);
  expect(kindOf('Paid $12. Your balance is now $340.10', 340.1)).toBe('marked');
  expect([kindOf('Visa ending 4417', 4417), kindOf('Sending 200', 200)]).toEqual(['marked', 'stated']);
  expect(kindOf('用余额付了35', 35)).toBe('stated');
});

test('earlier messages, instructions and results count, but not their dates and ids', () => {
  const results = [{ items: [{ id: '77', amount: 28.5, price: '9.90', date: '2026-03-05' }], pageSize: 15 }];
  const more = { results, earlier: ['房租3000', '四个人AA'], instructions: 'A pass costs 60.' };
  const kinds = (message: string, amounts: number[]) => amounts.map((amount) => kindOf(message, amount, more));
  expect(new Set(kinds('同上', [28.5, 9.9, 3000, 60]))).toEqual(new Set(['known']));
  expect(new Set(kinds('同上', [77, 2026, 5, 16]))).toEqual(new Set(['none']));
  expect([...kinds('比上次贵2块', [30.5]), ...kinds('480', [120])]).toEqual(['worked_out', 'worked_out']);
});

test('a lone amount supports itself and nothing else', () => {
  const cents = fc.integer({ min: 1, max: 99_999_999 });
  fc.assert(
    fc.property(cents, cents, (said, written) => {
      expect(kindOf(`打车${said / 100}元`, written / 100) !== 'none').toBe(said === written);
      expect(kindOf(`打车${said / 100}元`, said / 100)).toBe('stated');
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('at most 2% of the right entries of the labelled sentences would be asked about', () => {
  const rows = filesOf('utterances')
    .flatMap(rowsOf<UtteranceRow>)
    .filter(({ expect }) => expect.creates);
  const asked = rows.filter(
    ({ text, expect, today }) =>
      onlyAsks(readMessage(text, today)) ||
      expect.creates!.some(({ amount }) => /none|marked/.test(kindOf(text, Number(amount), { context: { today } }))),
  );
  expect(asked.length / rows.length).toBeLessThanOrEqual(0.02);
});

test('hints are given only for amounts that a model could misread', () => {
  expect(amountHints(readMessage('晚饭一百二，打车35元，奖金2.5w，书20 quid，三四十块的菜', today))).toEqual([
    { phrase: '一百二', value: 120 },
    { phrase: '2.5w', value: 25000 },
    { phrase: '20 quid', value: 20, currency: 'GBP' },
  ]);
});

test.each([
  ['我一共花了多少？', true],
  ['你好，帮我看看上个月的账', true],
  ['刚才那笔35记上了吗', true],
  ['Can I afford a 3000 laptop?', true],
  ['Could you tell me how much I spent?', true],
  ['今天午饭35，这个月超预算了吗', false],
  ['能帮我记一笔午饭35吗', false],
  ['Can you change the taxi to 25?', false],
  ['那笔能改成53吗', false],
  ['看病花了200', false],
  ['Do it', false],
])('%s only asks: %s', (message, expected) => expect(onlyAsks(readMessage(message, today))).toBe(expected));
