import { isSameRow } from '../identity.js';
import { inShort, read, refusal } from '../testing/read.js';
import { CAMT } from '../testing/statements.js';

const rowsOf = async (file: string) => (await read(file)).rows.map(inShort);

describe('MT940', () => {
  const statement = (rows: string, currency = 'EUR') =>
    `:20:A\n:25:10000000/00771024\n:28C:1\n:60F:C251230${currency}100,\n${rows}\n:62F:C260131${currency}90,\n-`;
  const only = async (rows: string, currency?: string) => {
    const bill = await read(statement(rows, currency));
    expect(bill.rows).toHaveLength(1);
    return bill.rows[0];
  };

  it.each([':20:05 Till 4', ':25:00', ':13:59'])('reads a time that wraps as %s', async (rest) => {
    expect((await only(`:61:260105D10,NMSC\n:86:Baker at 14\n${rest}`)).title).toBe(`Baker at 14 ${rest}`);
  });

  it("reads a padded type code, and a bank's own field", async () => {
    expect(await only(':61:2601050105DR10,00S   X\n:NS:09Insurance')).toMatchObject({ title: 'Insurance' });
  });

  it('keeps three decimals, and knows the row by its rounded amount too', async () => {
    expect(await only(':61:260105D1,237NMSC', 'KWD')).toMatchObject({
      amountMinor: 1237,
      formerly: [{ key: '2026-01-05-1240KWD' }],
    });
  });

  it.each([
    ['2512310102', '2026-01-02', '2025-12-31'],
    ['2601021231', '2025-12-31', '2026-01-02'],
  ])('dates %s by its booking day, and knows it by its value day too', async (days, date, valueDate) => {
    expect(await only(`:61:${days}D10,NMSC`)).toMatchObject({ date, formerly: [{ key: `${valueDate}-1000EUR` }] });
  });

  it('joins every field 86 of a row', async () => {
    expect(await only(':61:260105D10,NMSC\n:86:Baker\n:86:High Street')).toMatchObject({
      title: 'Baker High Street',
      formerly: [{ text: 'baker' }],
    });
  });

  it.each([
    '/EREF/7//CNTP/NL00TEST0000002048/TESTNL2A/Ann Visser/Delft//REMI/USTD//Ro\nlls/',
    '/TRTP/SEPA/IBAN/NL00TEST0000002048/NAME/Ann Visser/REMI/Rolls/EREF/7',
    '166?00SEPA?20EREF+7?21SVWZ+Rolls?31NL00TEST0000002048?32Ann Vis?33ser',
  ])('finds the payee in %s', async (details) => {
    expect(await only(`:61:260105D10,NTRF\n:86:${details}`)).toMatchObject({
      title: 'Ann Visser · Rolls',
      otherNumber: 'NL00TEST0000002048',
      account: { name: '1024', number: '1000000000771024' },
    });
  });

  it('refuses a statement that has lost its end, although another follows', async () => {
    const whole = statement(':61:260105D10,NMSC\n:86:Baker');
    expect((await refusal(`${whole.replace(/:62F:.*/s, '')}${whole}`)).code).toBe('unreadable_bill');
  });
});

describe('OFX', () => {
  const row = (id: string, amount: string, more = '') =>
    `<STMTTRN><TRNTYPE>OTHER<DTPOSTED>20260310<TRNAMT>${amount}<FITID>${id}<NAME>Shop${more}</STMTTRN>`;
  const ofx = (rows: string[], day = '20260331') =>
    `<OFX><STMTRS><CURDEF>EUR<BANKACCTFROM><ACCTID>00771024</BANKACCTFROM><BANKTRANLIST><DTSTART>20260301<DTEND>20260331
    ${rows.join('')}</BANKTRANLIST><LEDGERBAL><BALAMT>380.00<DTASOF>${day}</LEDGERBAL></STMTRS></OFX>`;

  it.each(['00000000', '19700101', '00010101'])('states no balance that is dated %s', async (day) => {
    expect((await read(ofx([row('1', '-5.00')], day))).checks).toEqual([]);
  });

  it('gives the period that it covers', async () => {
    expect((await read(ofx([row('1', '-5')]))).parts[0].period).toEqual({ first: '2026-03-01', last: '2026-03-31' });
  });

  it('charges the one account for a row in another currency, at its rate', async () => {
    const foreign = row('1', '-100.00', '<CURRENCY><CURRATE>1.10<CURSYM>CHF</CURRENCY>');
    expect(await read(ofx([foreign, row('2', '-10.00')]))).toMatchObject({
      rows: [
        { amountMinor: 10000, currency: 'CHF', account: { charged: { currency: 'EUR', amountMinor: 11000 } } },
        {},
      ],
      checks: [{ currency: 'EUR', closing: { amountMinor: 38000 } }],
    });
  });

  it('leaves out the rows that it corrects, and names them for earlier bills', async () => {
    const { rows, withdrawn } = await read(
      ofx([
        row('1', '-50.00'),
        row('2', '-5.00', '<CORRECTFITID>1<CORRECTACTION>REPLACE'),
        row('3', '-7.00', '<CORRECTFITID>A9<CORRECTACTION>DELETE'),
      ]),
    );
    expect([rows.map(inShort), withdrawn.map(({ id }) => id)]).toEqual([['expense 5 1024'], ['1', 'a9']]);
  });

  it("reads an investment account's cash and dividends, and says that it leaves out trades", async () => {
    const { rows, warnings } = await read(
      `<OFX><INVSTMTRS><CURDEF>USD<INVACCTFROM><ACCTID>00771024</INVACCTFROM><INVTRANLIST>
      <INVBANKTRAN>${row('1', '-5.00')}<SUBACCTFUND>CASH</INVBANKTRAN>
      <INCOME><INVTRAN><FITID>2<DTTRADE>20260311</INVTRAN><INCOMETYPE>DIV<TOTAL>3.10</INCOME>
      <BUYSTOCK><INVBUY><TOTAL>-90.00</INVBUY></BUYSTOCK></INVTRANLIST></INVSTMTRS></OFX>`,
    );
    expect([rows.map(inShort), rows[0].account.kind]).toEqual([['expense 5 1024', 'income 3.1 1024'], 'investment']);
    expect(warnings).toMatchObject([{ en: expect.stringContaining('Trades') }]);
  });
});

describe('QIF', () => {
  const bank = (...records: string[]) => `!Type:Bank\n${records.map((one) => `D3/14'26\n${one}\n^\n`).join('')}`;

  it('takes its account from the opening balance', async () => {
    expect(await rowsOf(bank('T900.00\nPOpening Balance\nL[Everyday]', 'T-4.00\nPFee'))).toEqual([
      'transfer 900 Everyday <',
      'expense 4 Everyday',
    ]);
  });

  it('tells equal fees of two accounts apart', async () => {
    const feeOf = async (name: string) =>
      (await read(bank(`T1.00\nPOpening Balance\nL[${name}]`, 'T-4.00\nPFee'))).rows[1].identity;
    expect(isSameRow(await feeOf('Everyday'), await feeOf('Rainy day'))).toBe(false);
  });

  it('takes no split payment for an opening balance', async () => {
    const file = bank('T-1,070.00\nPOpening Balance\nSInterest\n$-70.00\nS[Loan]\n$-1,000.00');
    expect(await rowsOf(file)).toEqual(['expense 70', 'transfer 1000 >']);
  });

  it.each(['.', ','])('keeps what the splits leave, as part of a row that is known already (%s)', async (mark) => {
    const { rows } = await read(bank('T-100.10\nPGrocer\nSFood\n$-45.00\nSHome\n$-30.00').replaceAll('.', mark));
    expect(rows.map(inShort)).toEqual(['expense 45', 'expense 30', 'expense 25.1']);
    expect(rows[2].formerly).toEqual([{ ...rows[0].identity, isShared: true }]);
  });

  it('takes a credit for a refund in a category that is listed as spending, or is mostly spent from', async () => {
    const list = '!Type:Cat\nNToys\nE\n^\nNPay\nI\n^\n';
    const file = list + bank('T9.00\nLToys', 'T500.00\nLPay', 'T-80.00\nLFood', 'T15.00\nLFood');
    expect(await rowsOf(file)).toEqual(['refund 9', 'income 500', 'expense 80', 'refund 15']);
  });
});

describe('a batch in CAMT', () => {
  const part = (name: string, amount: string) =>
    `<TxDtls><AmtDtls><TxAmt><Amt Ccy="EUR">${amount}</Amt></TxAmt></AmtDtls><RltdPties><Cdtr><Nm>${name}</Nm></Cdtr></RltdPties></TxDtls>`;
  const batch = async (second: string) =>
    (await read(CAMT.replace(/<TxDtls>.*?<\/TxDtls>/, part('Baker', '10.40') + part('Tailor', second)))).rows.slice(
      0,
      -1,
    );
  const WHOLE = { key: '2026-03-02-1250EUR', party: 'baker' };

  it('gives a row for each payee', async () => {
    expect(await batch('2.10')).toMatchObject([
      { title: 'Baker', amountMinor: 1040, formerly: [{ ...WHOLE, isShared: true }] },
      { title: 'Tailor', amountMinor: 210, formerly: [{ ...WHOLE, isShared: true }] },
    ]);
  });

  it('stays one row, named for all, where the parts do not add up', async () => {
    expect(await batch('')).toMatchObject([{ title: 'Baker, Tailor', amountMinor: 1250, formerly: [WHOLE] }]);
  });
});
