import { inShort, read, refusal } from './testing/read.js';

const csv = (text: string): string => text.trim().replace(/\n +/g, '\n');
const rowsOf = async (file: string, options = {}) => (await read(csv(file), options)).rows.map(inShort);
const CARD = { account: { kind: 'card', currency: 'USD' } };

it.each([
  [
    "a card's signs by its repayments, when most rows are negative",
    `江城银行信用卡对账单
    交易日期,摘要,金额
    2026-03-02,手机银行还款,-10.00
    2026-03-03,财付通还款,-20.00
    2026-03-04,某影院,45.00
    2026-03-05,张三,-6.00
    2026-03-06,某某屋,-7.00`,
    ['transfer 10 <', 'transfer 20 <', 'expense 45', 'transfer 6 <', 'refund 7'],
  ],
  [
    "pay as income beside a debit card's number",
    `Date,Card Number,Description,Amount
    2026-03-02,4321,CORNER SHOP,-10.00
    2026-03-03,,NORTH WORKS,900.00
    2026-03-04,4321,CORNER SHOP,4.00`,
    ['expense 10 4321', 'income 900 4321', 'refund 4 4321'],
  ],
  [
    'directions in a column with no name',
    `Buchungstag;Empfänger;Umsatz;
    14.03.2026;Werk;90,00;H
    15.03.2026;Laden;7,00;S`,
    ['income 90', 'expense 7'],
  ],
  ['D and K', 'Date,Name,Amount,D/K\n2026-03-02,A,5.00,D\n2026-03-03,B,6.00,K', ['expense 5', 'income 6']],
  ['I and O', 'Date,Name,Amount,I/O\n2026-03-02,A,5.00,O\n2026-03-03,B,6.00,I', ['expense 5', 'income 6']],
  [
    'directions from the balance, newest first',
    `Date,Description,Amount,Balance
    2026-03-04,B,7.00,102.00
    2026-03-03,A,5.00,95.00
    2026-03-02,Opening balance,,100.00`,
    ['income 7', 'expense 5'],
  ],
  [
    'ordinary words as nothing more',
    `Date,Type,Description,Amount,Balance
    2026-03-02,Faster payment,Thanks for the shelves,-80.00,20.00
    2026-03-03,Faster payment,Return flight share,60.00,80.00
    2026-03-04,Card payment,Mobile top-up,-10.00,70.00`,
    ['expense 80', 'income 60', 'expense 10'],
  ],
  [
    'no row that moved no money',
    `Date,Description,Amount,Pending
    2026-03-02,Opening balance,50.00,false
    2026-03-02,Grocer,-10.00,false
    2026-03-03,Fuel,-75.00,true
    2026-03-04,Turnover,-10.00,false`,
    ['expense 10'],
  ],
  [
    'two minuses as a plus',
    'Date,Name,Amount\n2026-03-02,A,-$8.00\n2026-03-02,Rev:A,--$8.00',
    ['expense 8', 'refund 8'],
  ],
  [
    'a fee that the balance shows to be on top',
    `Date,Name,Amount,Fee,Balance
    2026-03-02,A,-5.00,0,95.00
    2026-03-03,B,-10.00,1.00,84.00
    2026-03-04,C,0,2.00,82.00`,
    ['expense 5', 'expense 10', 'expense 1', 'expense 2'],
  ],
])('reads %s', async (_what, file, expected) => {
  expect(await rowsOf(file)).toEqual(expected);
});

it("tells a card's refunds from its repayments, and lists what it cannot tell", async () => {
  const { rows } = await read(
    csv(`Date,Description,Debit,Credit
    2026-03-02,ZORK PAYMENT SERVICES,50.00,
    2026-03-03,ZORK PAYMENT SERVICES,,20.00
    2026-03-04,PAYMENT RECEIVED,,30.00
    2026-03-05,QUUX,,9.00`),
    CARD,
  );
  expect(rows.map(({ type, doubt }) => [type, doubt?.choices.length])).toEqual([
    ['expense', undefined],
    ['refund', undefined],
    ['transfer', undefined],
    ['refund', 3],
  ]);
});

it("titles a row by the other party, never by the holder's name", async () => {
  const file = csv(`Buchungsdatum;Zahlungspflichtige*r;Zahlungsempfänger*in;Betrag
  14.03.2026;Werk;Inhaberin;90,00
  15.03.2026;Inhaberin;Laden;-7,00`);
  expect((await read(file)).rows.map(({ title }) => title)).toEqual(['Werk', 'Laden']);
});

describe("a bill's own balance", () => {
  const checked = async (rows: string[], options = {}) =>
    (await read(['Date,Description,Debit,Credit,Balance', ...rows].join('\n'), options)).checks;
  const [first, second, third] = ['2026-03-02,A,10.00,,90.00', '2026-03-03,B,,5.00,95.00', '2026-03-03,C,1.00,,94.00'];

  it.each([
    ['oldest first', [first, second, third]],
    ['newest first', [third, second, first]],
    ['shuffled within a day', [first, third, second]],
  ])('closes the same, %s', async (_order, rows) => {
    expect(await checked(rows)).toMatchObject([
      { differenceMinor: 0, closing: { date: '2026-03-03', amountMinor: 9400 } },
    ]);
  });

  it('shows a missing row', async () => {
    expect(await checked([first, third])).toMatchObject([{ differenceMinor: 500, row: 3 }]);
  });

  it('is what is owed on a card, where purchases raise it', async () => {
    const rows = ['2026-03-02,A,10.00,,110.00', '2026-03-03,B,5.00,,115.00'];
    expect(await checked(rows, CARD)).toMatchObject([{ differenceMinor: 0, closing: { amountMinor: -11500 } }]);
  });

  it('is not the credit that a card has left', async () => {
    expect(await checked([first, second], CARD)).toMatchObject([{ differenceMinor: 0, closing: undefined }]);
  });
});

it('uses an earlier answer only for the same headings, and only where it would ask', async () => {
  const file = (day: string) => `When,What,How much\n${day},A,-5`;
  const answers = { columns: { date: 'When', amount: 'How much' }, dateOrder: 'dmy' };
  const remembered = { [(await read(file('01/02/2026'), answers)).headings]: answers };
  expect(await read(file('03/04/2026'), { remembered })).toMatchObject({
    rows: [{ date: '2026-04-03' }],
    remembered: answers,
  });
  expect((await read(file('03/14/2026'), { remembered })).rows).toMatchObject([{ date: '2026-03-14' }]);
  expect(await refusal('Date,Amount\n03/04/2026,-5', { remembered })).toMatchObject({ argument: 'dateOrder' });
});

it("skips an app's row whose type is not known, and asks nothing", async () => {
  const file = '时间,类型,金额,账户1,账户2\n2026-03-02,支出,5,现金,\n2026-03-03,某种,6,现金,';
  expect(await read(file)).toMatchObject({ rows: [{ row: 2 }], skipped: [{ row: 3, code: 'unreadable' }] });
});

it("knows a card's digits after a spreadsheet made them a number", async () => {
  expect(await rowsOf('Date,Card No.,Debit,Credit\n2026-03-02,688.0,5.00,')).toEqual(['expense 5 0688']);
});
