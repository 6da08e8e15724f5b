import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { inShort, read, refusal } from '../testing/read.js';
import { wechat, WECHAT_ROWS as W } from '../testing/samples.js';

const lines = (...rows: string[]): string => rows.join('\n');
const rowsOf = async (file: string | Buffer, options = {}) => (await read(file, options)).rows.map(inShort);

describe("a card's credits", () => {
  it.each([
    ['a plus and a flag', ',', '+ £500.00,CR'],
    ['a flag', ',', '500.00,CR'],
    ['a flag beyond the header', '', '500.00,CR'],
    ['a plus', '', '+ £500.00'],
  ])('are told by %s', async (_how, comma, credit) => {
    const file = lines(
      `Posted,Description,Amount${comma}`,
      `14-Mar-2026,QUUX,£41.40${comma}`,
      `16-Mar-2026,PAYMENT RECEIVED - THANK YOU,${credit}`,
    );
    const { rows } = await read(file, { currency: 'GBP' });
    expect(rows.map(inShort)).toEqual(['expense 41.4', 'transfer 500 <']);
    expect(rows[0].formerly).toMatchObject([{ key: '2026-03-14+4140GBP' }]);
  });

  it('are no income where they come from an account', async () => {
    const file = lines('Date,Description,Amount', '2026-03-14,Cafe,-4', '2026-03-16,Payment from Checking account,90');
    expect(await rowsOf(file)).toEqual(['expense 4', 'transfer 90 <']);
  });
});

it('takes what PayPal moves in the second of a purchase or a refund for its funding', async () => {
  const file = lines(
    'Date,Time,Time Zone,Name,Type,Currency,Gross,Net',
    '03/15/2026,09:00:02,PDT,Kite Shop,Payment Sent,USD,-25.00,-25.00',
    '03/15/2026,09:00:02,PDT,Debit Card,Some new name,USD,20.00,20.00',
    '03/16/2026,09:00:03,PDT,A Buyer,Website Payment,USD,50.00,50.00',
    '03/16/2026,09:00:03,PDT,A Market,Partner Fee,USD,-2.00,-2.00',
    '03/17/2026,09:00:04,PDT,Kite Shop,Refund,USD,5.00,5.00',
    '03/17/2026,09:00:04,PDT,Debit Card,Credit to Card,USD,-5.00,-5.00',
  );
  const types = (await read(file)).rows.map(({ type }) => type);
  expect(types).toEqual(['expense', 'transfer', 'income', 'expense', 'refund', 'transfer']);
});

describe("rows that give the day's balance", () => {
  const days = fc.uniqueArray(fc.integer({ min: 100, max: 9000 }), { minLength: 3, maxLength: 12 });

  it('are no payments, in either order and with or without a column of balances', async () => {
    await fc.assert(
      fc.asyncProperty(days, fc.boolean(), fc.boolean(), async (amounts, isNewestFirst, hasColumn) => {
        let balance = 20_000;
        const rows = amounts.flatMap((amount, at) => {
          balance -= amount;
          const end = hasColumn ? `,${balance}` : '';
          return [`2026-03-${10 + at},Padaria,-${amount}${end}`, `2026-03-${10 + at},Saldo do dia,${balance}${end}`];
        });
        const file = lines(
          `Date,Description,Amount${hasColumn ? ',Balance' : ''}`,
          ...(isNewestFirst ? rows.reverse() : rows),
        );
        expect((await rowsOf(file)).sort()).toEqual(amounts.map((amount) => `expense ${amount}`).sort());
      }),
      { seed: 5, numRuns: 40 },
    );
  });

  it.each([
    ['top-ups that agree by chance', ['Parent,100', 'Shop,-50', 'Parent,50']],
    ['equal fares', ['Bus,-2', 'Bus,-2', 'Bus,-2', 'Bus,-2']],
  ])('are not mistaken for %s', async (_what, rows) => {
    const file = lines('Date,Description,Amount', ...rows.map((row, at) => `2026-03-1${at},${row}`));
    expect(await rowsOf(file, { positiveIs: 'income' })).toHaveLength(rows.length);
  });
});

it('takes a credit that has the amount of a charge and names it for a refund, with a doubt', async () => {
  const file = lines(
    'Date,Description,Amount',
    '2026-03-10,TARIFA AVULSA,-18.00',
    '2026-03-11,ESTORNO DE TARIFA,18.00',
    '2026-03-12,Zelle Ann,-50.00',
    '2026-03-13,Zelle Bo,50.00',
  );
  const { rows } = await read(file, { positiveIs: 'income' });
  expect(rows.map(inShort)).toEqual(['expense 18', 'refund 18', 'expense 50', 'income 50']);
  expect(rows[1].doubt.choices).toEqual(['refund', 'income']);
});

it("reads 随手记's workbook with a sheet for each type", async () => {
  expect(await rowsOf(readFileSync(`${__dirname}/../testing/files/suishouji.xls`))).toEqual([
    'expense 26 工资卡',
    'income 500 工资卡',
    'transfer 900 工资卡 <',
  ]);
  expect(await rowsOf('交易类型,日期,转出账户,转入账户,金额,成员\n转账,2026-03-02,工资卡,现金,80,')).toEqual([
    'transfer 80 工资卡 > 现金',
  ]);
});

it('says that a binary file is no bill', async () => {
  const bytes = Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * at * 31 + at) % 251));
  expect((await refusal(bytes)).message).toContain('neither text nor');
});

describe('what a row tells the matcher', () => {
  it('has an identity that is the same in every zone, and the one that was stored in this zone before', async () => {
    const file = 'Date,Description,Amount\n2026-03-13T18:30:00Z,Grocer,-20.00';
    const [[east], [west]] = await Promise.all(
      ['Asia/Shanghai', 'America/New_York'].map(async (timeZone) => (await read(file, { timeZone })).rows),
    );
    expect([east.date, west.date, east.identity]).toEqual(['2026-03-14', '2026-03-13', west.identity]);
    expect(east.formerly).toMatchObject([{ key: '2026-03-14-2000USD', time: '02:30:00' }]);
  });

  it('has its booking day, on which the closing balance is dated', async () => {
    const file = 'Transaction Date,Post Date,Description,Amount,Balance\n2026-03-30,2026-04-01,Grocer,-20.00,5.00';
    expect(await read(file)).toMatchObject({
      rows: [{ date: '2026-03-30', bookedOn: '2026-04-01' }],
      checks: [{ closing: { date: '2026-04-01' } }],
    });
  });

  it('tells accounts with the same last digits apart by their whole numbers', async () => {
    const file = lines(
      'Date,Account,Amount',
      '2026-03-02,0011 0000,-1',
      '2026-03-02,"990,000",-1',
      '2026-03-02,**7777,-1',
    );
    expect((await read(file)).rows.map(({ account }) => account.number)).toEqual(['110000', '990000', undefined]);
  });

  it('has its wallet where a card paid, and says whether it is a purchase or had a coupon', async () => {
    const byCard = W.lunch.replace('零钱', '江城银行(1024)').replace('"/"', '已优惠¥2.00');
    expect((await read(wechat(byCard, W.gift))).rows).toMatchObject([
      { account: { name: '江城银行(1024)' }, wallet: { name: '微信' }, isPurchase: true, hasCoupon: true },
      { wallet: { name: '微信' }, isPurchase: undefined, hasCoupon: undefined },
    ]);
  });

  it("has its file within a ZIP, and its wallet's holder", async () => {
    const of = (name: string) => Buffer.from(`微信昵称：[${name}]\n${wechat(W.lunch)}`);
    const { rows, parts } = await read(Buffer.from(zipSync({ 'a.csv': of('甲'), 'b.csv': of('乙') })));
    expect(rows.map(({ part, account }) => `${parts[part].name} ${account.holder}`)).toEqual(['a.csv 甲', 'b.csv 乙']);
  });
});

describe('a file that was saved another way', () => {
  it.each([
    ['Current.', 'Revolut'],
    ['Ｃｕｒｒｅｎｔ', 'Revolut'],
    ['Savings.', 'Revolut Savings'],
  ])("keeps Revolut's %s on its account", async (product, account) => {
    const file = lines(
      'Type,Product,Started Date,Completed Date,Description,Amount,Fee,Currency,State',
      `CARD_PAYMENT,${product},2026-03-02 08:00:01,2026-03-03 08:00:02,Bakery,-6.00,0.00,EUR,COMPLETED`,
    );
    expect(await rowsOf(file)).toEqual([`expense 6 ${account}`]);
  });

  it("is asked about where its layout's order of day and month would scatter one month over the year", async () => {
    const chase = (...days: string[]) =>
      lines(
        'Date of Transaction,Merchant Name or Transaction Description,$ Amount',
        ...days.map((day) => `${day}/2026,BAKERY,12.50`),
      );
    expect((await read(chase('03/02', '03/04'))).rows[1].date).toBe('2026-03-04');
    expect(await refusal(chase('02/03', '04/03'))).toMatchObject({ argument: 'dateOrder' });
  });

  it('reports a row with another decimal mark', async () => {
    const file = lines('Date;Description;Amount', '2026-03-02;A;-1.50', '2026-03-03;B;-2,50', '2026-03-04;C;-3.50');
    expect((await read(file)).skipped).toMatchObject([
      { row: 3, code: 'unreadable', reason: { en: expect.stringContaining('another decimal mark') } },
    ]);
  });
});
