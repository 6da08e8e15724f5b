import { facts, read, refusal } from './testing/read.js';

const csv = (text: string): string => text.trim().replace(/\n +/g, '\n');

describe('layouts', () => {
  it.each([
    [
      'a signed amount, with a summary above it',
      `Description,,Summary Amt.
      Total debits,,"-1,204.50"

      Date,Description,Amount,Running Bal.
      03/01/2026,Beginning balance as of 03/01/2026,,"2,000.00"
      03/14/2026,ELM STREET HOMES,"-1,204.50",795.50
      03/15/2026,ACME PAYROLL,900.00,"1,695.50"
      03/16/2026,CITY CREDIT CRD AUTOPAY,-50.00,"1,645.50"`,
      ['2026-03-14 expense 1204.5 USD', '2026-03-15 income 900 USD', '2026-03-16 transfer 50 USD'],
    ],
    [
      'a card with negative spending',
      `Transaction Date,Post Date,Description,Category,Type,Amount,Memo
      03/02/2026,03/03/2026,NORTH OUTFITTERS,Shopping,Sale,-80.00,
      03/04/2026,03/05/2026,NORTH OUTFITTERS,Shopping,Return,30.00,
      03/12/2026,03/13/2026,AUTOMATIC PAYMENT - THANK,,Payment,50.00,`,
      ['2026-03-02 expense 80 USD', '2026-03-04 refund 30 USD', '2026-03-12 transfer 50 USD'],
    ],
    [
      'a card with positive spending',
      `Date,Description,Amount
      03/20/2026,BLUE DOOR CAFE,12.40
      03/21/2026,NORTH OUTFITTERS,80.00
      03/22/2026,NORTH OUTFITTERS,-30.00
      03/23/2026,ONLINE PAYMENT - THANK YOU,-62.40`,
      [
        '2026-03-20 expense 12.4 USD',
        '2026-03-21 expense 80 USD',
        '2026-03-22 refund 30 USD',
        '2026-03-23 transfer 62.4 USD',
      ],
    ],
    [
      'two columns, where credits are negative',
      `Status,Date,Description,Debit,Credit,Card No.
      Cleared,2026-03-02,NORTH OUTFITTERS,80.00,,1234
      Cleared,2026-03-03,AUTOPAY PYMT,,-80.00,1234
      Pending,2026-03-04,BLUE DOOR CAFE,5.00,,1234`,
      ['2026-03-02 expense 80 USD', '2026-03-03 transfer 80 USD'],
    ],
    [
      'paid in and paid out, with month names and pounds',
      `"Account Name:","Everyday ****1234"
      "Date","Transaction type","Description","Paid out","Paid in","Balance"
      "02 Mar 2026","Visa purchase","CORNER SHOP","£3.20","","£96.80"
      "03-Mar-26","Bank credit","A FRIEND","£0.00","£10.00","£106.80"
      "04 Mar 2026","Bank credit","HMRC TAX REFUND","","£5.00","£111.80"`,
      ['2026-03-02 expense 3.2 GBP', '2026-03-03 income 10 GBP', '2026-03-04 income 5 GBP'],
    ],
    [
      'a type column that holds directions',
      `Date,Description,Amount,Transaction Type
      2026-03-02,A,5.00,debit
      2026-03-03,B,7.00,credit`,
      ['2026-03-02 expense 5 USD', '2026-03-03 income 7 USD'],
    ],
    [
      'parentheses and a trailing minus',
      `Date,Description,Amount
      2026-03-02,A,($5.00)
      2026-03-03,B,6.00-
      2026-03-04,C,$7.00`,
      ['2026-03-02 expense 5 USD', '2026-03-03 expense 6 USD', '2026-03-04 income 7 USD'],
    ],
    [
      'CR and DR',
      `Txn Date,Narration,Amount (INR),Balance
      14/03/2026,A,"1,25,000.00 Cr",1
      15/03/2026,B,40.00 Dr,1`,
      ['2026-03-14 income 125000 INR', '2026-03-15 expense 40 INR'],
    ],
    [
      'German, with a sep= line and dates that only their points settle',
      `sep=;
      Buchungstag;Valutadatum;Verwendungszweck;Betrag;Währung
      01.03.26;02.03.26;Miete;-1.050,00;EUR
      02.03.26;02.03.26;Gehalt;2.400,5;EUR`,
      ['2026-03-01 expense 1050 EUR', '2026-03-02 income 2400.5 EUR'],
    ],
    [
      'Dutch, with packed dates and a direction',
      `"Datum","Naam / Omschrijving","Af Bij","Bedrag (EUR)"
      "20260302","Bakker","Af","4,10"
      "20260303","Werk","Bij","100,00"`,
      ['2026-03-02 expense 4.1 EUR', '2026-03-03 income 100 EUR'],
    ],
    [
      'French, with spaces in thousands',
      `Date opération;Libellé;Débit euros;Crédit euros
      14/03/2026;LOYER;-1\u202f050,00;
      15 mars 2026;VIREMENT;;+20,00`,
      ['2026-03-14 expense 1050 EUR', '2026-03-15 income 20 EUR'],
    ],
    [
      'a currency for each row, and instants',
      `Started Date,Description,Amount,Currency,State
      2026-03-02T17:30:00Z,A,"-1,200",JPY,COMPLETED
      2026-03-03T01:00:00Z,B,-1.234,KWD,COMPLETED
      2026-03-03T02:00:00Z,C,-9.95,EUR,COMPLETED
      2026-03-04T01:00:00Z,D,-5.00,EUR,REVERTED`,
      ['2026-03-03 expense 1200 JPY', '2026-03-03 expense 1.234 KWD', '2026-03-03 expense 9.95 EUR'],
    ],
    [
      'Chinese, billed in another currency than was spent, with a reversal and totals',
      `交易日期,摘要,交易金额(收入),交易金额(支出),交易币种,记账金额(收入),记账金额(支出),记账币种,余额
      2026-03-02\t,"消费 \t",-,"10.00\t",美元,"\t","71.20\t",人民币\t,1
      2026-03-03\t,"消费 \t",-,"5.00\t",人民币,"\t","5.00\t",人民币\t,1
      2026-03-03\t,"消费 \t",-,"-5.00\t",人民币,"\t","-5.00\t",人民币\t,1
      2026-03-04\t,"自动转帐还款","1,000.00\t",-,人民币,"1,000.00\t",,人民币\t,1
      人民币合计,,,,,"1,000.00",71.20,,`,
      [
        '2026-03-02 expense 71.2 CNY',
        '2026-03-03 expense 5 CNY',
        '2026-03-03 refund 5 CNY',
        '2026-03-04 transfer 1000 CNY',
      ],
    ],
    [
      'Chinese, with 借 and 贷 and the time in a column of its own',
      `币种：人民币
      交易时间,记账日期,借贷,交易金额,余额,摘要
      09:00:01,2026年3月2日,借 Dr,12.00,1,消费
      10:00:01,2026年3月3日,贷 Cr,0.35,1,结息`,
      ['2026-03-02 expense 12 CNY', '2026-03-03 income 0.35 CNY'],
    ],
    [
      'a Chinese card whose year is only in its title',
      `江城银行信用卡对账单 2026年01月
      交易日,记账日,交易摘要,人民币金额
      ,12/30,手机银行还款,-200.00
      01/02,01/03,影城,45.00
      01/04,01/05,某商户,"1,045.00"`,
      ['2025-12-30 transfer 200 CNY', '2026-01-02 expense 45 CNY', '2026-01-04 expense 1045 CNY'],
    ],
    [
      'a Chinese card with no signs',
      `交易日期,交易说明,入账币种/金额
      2026-03-02,消费 某商户,CNY 20.00
      2026-03-03,退货 某商户,CNY 8.00
      2026-03-04,信用卡还款,CNY 12.00`,
      ['2026-03-02 expense 20 CNY', '2026-03-03 refund 8 CNY', '2026-03-04 transfer 12 CNY'],
    ],
    [
      'traditional Chinese',
      `交易日期,摘要,提款金額,存款金額,幣別
      2026/03/02,消費,350,,TWD
      2026/03/03,薪資,,"30,000",TWD`,
      ['2026-03-02 expense 350 TWD', '2026-03-03 income 30000 TWD'],
    ],
    [
      'a value date called Value, and the currency in the names of two columns',
      `Date;Text;Credit in CHF;Debit in CHF;Value
      14.03.2026;A;;-1'204.50;14.03.2026
      Kontostand;;95.50;;`,
      ['2026-03-14 expense 1204.5 CHF'],
    ],
    [
      'a currency called Valuta',
      `Bokföringsdag;Belopp;Valuta
      2026/03/14;-45,50;SEK`,
      ['2026-03-14 expense 45.5 SEK'],
    ],
    [
      "a debit card's account, whose credits are income",
      `Bank Card,Type,Date Posted,Amount,Description
      '5510',DEBIT,20260302,-4.5,A
      '5510',CREDIT,20260303,900.0,B`,
      ['2026-03-02 expense 4.5 USD', '2026-03-03 income 900 USD'],
    ],
  ])('reads %s', async (_layout, file, expected) => {
    expect(await facts(csv(file))).toEqual(expected);
    expect((await read(csv(file))).skipped.filter(({ code }) => code === 'unreadable')).toEqual([]);
  });
});

describe('columns whose names are not listed', () => {
  it.each([
    [
      'a part of their names',
      'PostedOnDate,Shop,Txn Amt,Fee Amt,Balance Amt\n3/14/2026,Tea room,-4.50,0,1\n3/15/2026,Acme,9.00,0,1',
    ],
    ['the one that is filled', 'Date,Shop,CAD$,USD$\n3/14/2026,Tea room,,-4.50\n3/15/2026,Acme,,9.00'],
    ['the only signed numbers', '3/14/2026,-4.50,*,101,Tea room\n3/15/2026,9.00,*,,Acme'],
    ['a balance that follows two of them', '3/14/2026,Tea room,4.50,,95.50\n3/15/2026,Acme,,9.00,104.50'],
    [
      'a balance, newest first',
      'Päivä;Saldo nyt;Määrä;Saaja\n15.3.2026;104,50;9,00;Acme\n14.3.2026;95,50;-4,50;Tea room',
    ],
  ])('are told by %s, with a warning', async (_clue, file) => {
    const { rows, warnings } = await read(file);
    expect((await facts(file)).sort()).toEqual(['2026-03-14 expense 4.5 USD', '2026-03-15 income 9 USD']);
    expect(rows.map(({ title }) => title).sort()).toEqual(['Acme', 'Tea room']);
    expect(warnings[0].en).toContain('inferred');
  });
});

describe('what a file leaves open', () => {
  it.each([
    ['dateOrder', 'Date,Name,Amount\n01/02/2026,A,-5', 'dmy', '2026-02-01 expense 5 USD'],
    ['decimalMark', 'Date;Name;Amount\n2026-02-01;A;-1.250', 'comma', '2026-02-01 expense 1250 USD'],
    ['positiveIs', 'Date,Name,Amount\n2026-02-01,A,5', 'spending', '2026-02-01 expense 5 USD'],
    [
      'columns',
      'When,What,How much\n2026-02-01,A,-5',
      { date: 'when', amount: 'How much' },
      '2026-02-01 expense 5 USD',
    ],
    [
      'columns',
      'Statement\n"2026-02-01";"-5,5";"-1,5";"A"',
      { date: '1', amount: '2', description: '4' },
      '2026-02-01 expense 5.5 USD',
    ],
    [
      'columns',
      '2026-02-01,A,4.00,,104.00\n2026-02-02,B,,3.00,101.00',
      { date: '1', debit: '3' },
      '2026-02-01 expense 4 USD',
    ],
    ['columns', 'Date,Amount (USD),Amount (EUR)\n2026-02-01,-5,-4', { amount: '3' }, '2026-02-01 expense 4 EUR'],
  ])('is asked for as %s: %j', async (argument, file, answer, expected) => {
    const { message, ...question } = await refusal(file);
    expect(question).toMatchObject({ code: 'ambiguous_bill', argument });
    // A person reads the message, and a program reads `argument`.
    expect(message).toMatch(/day first|decimal mark|spending or income|(date|amount) column/);
    expect(message).not.toMatch(/dateOrder|decimalMark|positiveIs|"columns/);
    expect(await facts(file, { [argument]: answer })).toEqual([expected]);
  });

  it('leaves out unsigned amounts that go both ways, which no answer fits', async () => {
    const file = 'Date,Description,Amount\n2026-02-01,Salary,900\n2026-02-02,Coffee,4\n2026-02-03,Lunch,9';
    const { rows } = await read(file);
    expect(rows.map(({ type, doubt }) => [type, doubt?.reason.en])).toEqual(
      ['income', 'expense', 'expense'].map((type) => [type, expect.stringContaining('came or went')]),
    );
  });

  it('includes dates that contradict each other, or the answer', async () => {
    expect((await refusal('Date,Amount\n13/02/2026,-1\n02/14/2026,-1')).message).toMatch(/row 3 and .* row 2/);
    expect(await refusal('Date,Amount\n01/02/2026,-1\n13/02/2026,-1', { dateOrder: 'mdy' })).toMatchObject({
      choices: ['dmy'],
    });
  });

  it('is said where the currency was assumed', async () => {
    const file = 'Date,Amount\n2026-02-01,-1';
    expect((await read(file)).warnings[0].en).toContain('read as USD');
    expect(await read(file, { currency: 'GBP' })).toMatchObject({ rows: [{ currency: 'GBP' }], warnings: [] });
  });
});

describe('a bad row', () => {
  const around = (row: string): string => `Date,Name,Amount\n2026-03-01,A,-1.50\n${row}\n2026-03-03,"C",-2.50`;

  it.each([
    ['2026-02-30,B,-5.00', 'not a full date'],
    [',B,-5.00', 'no date'],
    ['2026-03-02,B,#VALUE!', 'not an amount'],
    ['2026-03-02,B,-5 apples', 'not an amount'],
    ['2026-03-02,B,"-5,5"', 'another decimal mark'],
    ['2026-03-02,B,-1,234.56', 'more cells than the header'],
    ['2026-03-02,B,-5.005', 'at most 2 decimals'],
    ['2026-03-02,B,0.00', 'empty or zero'],
    ['2026-03-02,Closing balance,96.00', 'a balance'],
  ])('%s is skipped with its reason', async (row, reason) => {
    const { rows, skipped } = await read(around(row));
    expect(rows.map(({ amountMinor }) => amountMinor)).toEqual([150, 250]);
    expect(skipped).toMatchObject([{ row: 3, reason: { en: expect.stringContaining(reason) } }]);
  });

  it('stops the file where a stray quote would swallow the rows after it', async () => {
    expect((await refusal(around('2026-03-02,"B,-5.00'))).message).toContain('row 3 is never closed');
    expect((await refusal('Date,Name,Amount\n2026-03-02,"B,-5.00\n2026-03-03,C,-1')).message).toContain(
      'row 2 is never closed',
    );
  });

  it('shows in a check when the totals row disagrees', async () => {
    const { rows, checks } = await read(`${around('')}\nTotal,,-9.00`, { currency: 'USD' });
    expect([rows.length, checks]).toEqual([
      2,
      [{ against: 'totals', part: 0, currency: 'USD', differenceMinor: -500 }],
    ]);
  });
});

it("takes the year from a statement's month in digits, and not from a day of download", async () => {
  const table = '\n交易日期,摘要,支出\n12/28,某书店,48.00\n01/05,某花店,20.00';
  expect((await read(`2026/01 对账单${table}`)).rows.map(({ date }) => date)).toEqual(['2025-12-28', '2026-01-05']);
  expect((await refusal(`下载于 2027/06/15${table}`)).code).toBe('unreadable_bill');
});
