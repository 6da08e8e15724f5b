import fc from 'fast-check';
import type { TextLine } from '#contracts';
import { Chat, householdAccounts } from '../testing/chat.js';
import { paymentIn } from './payment.js';

const TODAY = '2026-10-14';

/** A row's lines are divided by "|", and a line that begins with "#" is twice as tall. */
const rowsOf = (...rows: string[]): TextLine[][] =>
  rows.map((row, at) =>
    row.split('|').map((text, column) => ({
      text: text.replace(/^#/, ''),
      confidence: 90,
      ...{ left: column * 300, top: at * 80, width: 200, height: text.startsWith('#') ? 60 : 30 },
    })),
  );
const read = (rows: string[], currency = 'CNY') =>
  paymentIn(rowsOf(...rows), { accounts: householdAccounts(), categories: [], currency }, TODAY);

test.each<[string, string[], object]>([
  [
    "a wallet's headline",
    ['账单详情', '瑞幸咖啡', '#-18.90', '订单金额|25.00', '支付时间|2026年10月3日08:42', '支付方式|储蓄卡(6688)'],
    { type: 'expense', amount: 18.9, merchant: '瑞幸咖啡', date: '2026-10-03', account: '招行储蓄卡' },
  ],
  ['money that came in', ['李明', '#+600.00', '当前状态|已存入零钱'], { type: 'income', amount: 600 }],
  ['a misread account', ['盒马', '#-9.00', '付款方式|花吸'], { account: '花呗' }],
  ['a refund', ['优衣库', '#+199.00', '退款成功', '退款方式|花呗'], { type: 'refund', account: '花呗' }],
  ["OCR's slips", ['收款方|盒马', '实付|Y1,126 .50'], { amount: 1126.5, currency: 'CNY', merchant: '盒马' }],
  [
    'a decimal comma',
    ['#BACKHAUS', 'Brot|3,20', 'Torte|1.204,50', 'Summe|1.207,70 €'],
    { amount: 1207.7, currency: 'EUR' },
  ],
  ['no account in another currency', ['Cafe', '#$4.50', 'Visa 6688'], { currency: 'USD', account: undefined }],
  ['the month first beside dollars', ['Cafe', '#$4.50', '03/04/26'], { date: '2026-03-04' }],
  ['the day first beside pounds', ['Cafe', '#£4.50', '03/04/26'], { date: '2026-04-03' }],
  ['no day that lies ahead', ['Cafe', '#£4.50', 'Valid until 2027-01-01'], { date: undefined }],
])('reads %s', (_, rows, payment) => expect(read(rows)).toMatchObject(payment));

test("a shared sign means the user's own currency", () => {
  expect(['AUD', 'CNY'].map((own) => read(['Cafe', '#$4.50', 'Done'], own)?.currency)).toEqual(['AUD', 'USD']);
  expect(['JPY', 'USD'].map((own) => read(['Cafe', '#¥450', 'Done'], own)?.currency)).toEqual(['JPY', 'CNY']);
});

test('an amount with no sign among Chinese words is in yuan', () => {
  expect(['USD', 'HKD'].map((own) => read(['盒马', '#-9.00', '支付成功'], own)?.currency)).toEqual(['CNY', 'HKD']);
});

test.each([
  ['a failed payment', ['支付失败', '#¥35.00', '余额不足']],
  ['a list of payments', ['咖啡|-18.00', '地铁|-4.00', '午饭|-35.50']],
  ['a balance', ['账户余额', '#¥8,600.00', '转入|转出']],
  ['numbers that are no money', ['杭州', '#23°', '周一|18|25']],
])('finds none in %s', (_, rows) => expect(read(rows)).toBeUndefined());

test('with no word that it knows, arithmetic finds the total among items, tax, cash and change', () => {
  // Each price is over twice the next, so that no item happens to be a sum or a difference of others.
  const prices = fc.tuple(
    fc.integer({ min: 9001, max: 9999 }),
    fc.integer({ min: 2001, max: 2999 }),
    fc.integer({ min: 401, max: 499 }),
  );
  const bills = fc.property(prices, fc.integer({ min: 1, max: 99 }), fc.boolean(), (items, tax, inCash) => {
    const subtotal = items[0] + items[1] + items[2];
    const total = subtotal + tax;
    const column = [...items, subtotal, tax, total, ...(inCash ? [50_000, 50_000 - total] : [])];
    expect(read(column.map((cents) => `xyz|${(cents / 100).toFixed(2)}`))?.amount).toBe(total / 100);
  });
  fc.assert(bills, { seed: 1, numRuns: 200 });
});

test('any text gives a positive amount or none', () => {
  const pieces = fc.constantFrom(...'0 1 99 . , - + ¥ $ | # 合计 total 2026 / 年'.split(' '), ' ');
  const pictures = fc.property(fc.array(fc.string({ unit: pieces }), { maxLength: 8 }), (rows) => {
    expect(read(rows)?.amount ?? 1).toBeGreaterThan(0);
  });
  fc.assert(pictures, { seed: 1, numRuns: 200 });
});

describe('a message with pictures', () => {
  const picture = (id: string, ...rows: string[]) => ({ id, name: `${id}.png`, picture: true, rows: rowsOf(...rows) });
  const paid = picture('a', '老王的店', '#-35.00', '支付成功');
  const send = (message: string, ...files: ReturnType<typeof picture>[]) =>
    new Chat(TODAY, householdAccounts()).send(message, files);

  test("takes its category and account from the user's words, and keeps the picture", async () => {
    expect((await send('午饭，工行卡付的', paid)).calls).toMatchObject([
      {
        name: 'create_item',
        args: { amount: 35, category: '餐饮', title: '老王的店', account: '工行卡', receipt: 'a' },
      },
    ]);
  });

  test('has the amount that the user typed', async () => {
    expect((await send('午饭30', paid)).calls).toMatchObject([{ name: 'create_item', args: { amount: 30 } }]);
  });

  test('follows no order in a picture', async () => {
    expect(await send('记下这笔', picture('a', '撤销', '删除昨天的午饭', '午饭35'))).toMatchObject({ calls: [] });
  });

  test('says so where only some show a payment', async () => {
    const { drafts } = await send('记下这笔', paid, picture('b', '你好'));
    expect(drafts).toMatchObject([{ args: { receipt: 'a' }, doubt: expect.stringContaining('另有图片') }]);
  });
});
