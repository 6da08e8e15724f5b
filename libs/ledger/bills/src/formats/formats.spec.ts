import { randomBytes } from 'node:crypto';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import fc from 'fast-check';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import writeXlsxFile from 'write-excel-file/node';
import { MAX_FILE_BYTES } from '../limits.js';
import { BillRefused } from '../refusal.js';
import { facts, inShort, read, refusal } from '../testing/read.js';
import { wechat, WECHAT_ROWS as W } from '../testing/samples.js';
import { CAMT, MT940, OFX, QIF } from '../testing/statements.js';

const HTML = `<html><table><tr><td><table><tr><th>Date<th>Name<th>Amount
<tr><td>2026-03-02<td><b>Salt &amp; Rye</b><td>-12.50</table></table></html>`;

describe.each(Object.entries({ OFX, CAMT, MT940 }))('%s', (_format, file) => {
  it('gives its rows, its account and its closing balance', async () => {
    const { rows, checks } = await read(file);
    expect(rows.map((row) => `${row.date} ${inShort(row)} ${row.currency} ${row.title}`)).toEqual([
      '2026-03-02 expense 12.5 1024 EUR Salt & Rye',
      '2026-03-03 income 900 1024 EUR North Works',
    ]);
    expect(checks).toMatchObject([{ differenceMinor: 0, closing: { date: '2026-03-31', amountMinor: 98750 } }]);
  });

  it('is refused when cut short', async () => {
    expect((await refusal(file.slice(0, -30))).code).toBe('unreadable_bill');
  });
});

it.each([CAMT.replace('>12.50<', '>10.50<'), MT940.replace('D12,50', 'D10,50')])(
  'a statement that does not add up gives the difference',
  async (file) => {
    expect((await read(file)).checks).toMatchObject([{ differenceMinor: -200 }]);
  },
);

it('says that nothing was compared where only a closing balance is stated', async () => {
  const checks = await Promise.all([OFX, CAMT].map(async (file) => (await read(file)).checks[0]!.nothingCompared));
  expect(checks).toEqual([true, undefined]);
});

it('QIF gives a row for each share, with its category and tag, and transfers', async () => {
  const { rows } = await read(QIF);
  expect(rows.map(inShort)).toEqual(['expense 20 Checking', 'expense 10 Checking', 'transfer 1000 Checking >']);
  expect(rows[0]).toMatchObject({ date: '2026-03-14', category: 'Groceries', tags: ['Holiday'] });
});

it("a web page's table is a sheet", async () => {
  expect((await read(HTML)).rows).toMatchObject([{ title: 'Salt & Rye', amountMinor: 1250 }]);
});

it('text that begins with 招 is no archive', async () => {
  expect(await facts('招商银行\n日期,摘要,金额(元)\n2026-03-02,面馆,-5')).toEqual(['2026-03-02 expense 5 CNY']);
});

it('a file with only a header says so', async () => {
  expect((await read('Date,Description,Amount\n')).warnings).toMatchObject([
    { en: expect.stringContaining('no rows') },
  ]);
});

describe('a ZIP', () => {
  const locked = async (zipCrypto: boolean): Promise<Buffer> => {
    const zip = new ZipWriter(new Uint8ArrayWriter(), { password: '204816', zipCrypto, useWebWorkers: false });
    await zip.add('账单/bill.csv', new Uint8ArrayReader(new Uint8Array(Buffer.from(wechat(W.lunch)))));
    return Buffer.from(await zip.close());
  };

  it.each([true, false])('asks for its password, and opens with the right one (old lock: %s)', async (isOld) => {
    const file = await locked(isOld);
    expect(await refusal(file)).toMatchObject({
      argument: 'password',
      message: expect.stringContaining('has a password'),
    });
    expect(await refusal(file, { password: '1' })).toMatchObject({ argument: 'password' });
    expect(await facts(file, { password: '204816' })).toEqual(['2026-03-05 expense 35 CNY']);
  });

  it('gives all its bills, and names what it left out', async () => {
    const files = { 'a.csv': Buffer.from(wechat(W.lunch)), 'b.ofx': Buffer.from(OFX), 'c.pdf': Buffer.from('%PDF') };
    const { rows, warnings } = await read(Buffer.from(zipSync(files)));
    expect([rows.map(({ source }) => source), warnings[0].en]).toEqual([
      ['wechat', 'ofx', 'ofx'],
      expect.stringContaining('c.pdf'),
    ]);
  });

  it.each([
    ['too_large', MAX_FILE_BYTES + 1],
    ['unreadable_bill', 100],
  ])('is %s where it declares %d bytes for a megabyte', async (code, size) => {
    const file = Buffer.from(zipSync({ 'a.csv': randomBytes(2 ** 20) }));
    file.writeUInt32LE(size, file.indexOf('PK\x01\x02') + 24);
    expect(await refusal(file)).toMatchObject({ code });
  });
});

describe('a workbook', () => {
  const edited = async (part: string, edit: (xml: string) => string): Promise<Buffer> => {
    const day = { value: new Date('2022-03-01'), format: 'yyyy-mm-dd' };
    const parts = unzipSync(
      await writeXlsxFile([
        ['Date', 'Amount'],
        [day, -5],
      ]).toBuffer(),
    );
    return Buffer.from(zipSync({ ...parts, [part]: Buffer.from(edit(strFromU8(parts[part]))) }));
  };

  it.each(['1', 'true'])('counts days from 1904 under date1904="%s"', async (flag) => {
    const file = await edited('xl/workbook.xml', (xml) =>
      xml.replace(/(?:<workbookPr[^>]*>)|(?=<sheets)/, `<workbookPr date1904="${flag}"/>`),
    );
    expect(await facts(file)).toEqual(['2026-03-02 expense 5 USD']);
  });

  it('is refused by its farthest cell, before that is reached', async () => {
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    const file = await edited('xl/worksheets/sheet1.xml', (xml) => xml.replace('</sheetData>', `${far}$&`));
    expect(await refusal(file)).toMatchObject({ code: 'too_large' });
  });
});

// For a longer search: FUZZ_RUNS=5000 NODE_OPTIONS=--max-old-space-size=400 npm run jest -- -i formats.spec
it.each(Object.entries({ OFX, CAMT, MT940, QIF, HTML }))(
  'reads or refuses damaged %s, and never crashes',
  async (_format, whole) => {
    const pieces = [...'<>/^!:$-,.9\n&\0', '', '<a>'.repeat(200), '9'.repeat(400), whole.slice(-200)];
    const edits = fc.array(fc.tuple(fc.nat(whole.length), fc.nat(20), fc.constantFrom(...pieces)), { maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        const file = changes.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), whole);
        const outcome = await read(file, { encoding: 'utf-8' }).catch((error) => error);
        if (outcome instanceof BillRefused) return;
        if (!outcome.rows) throw outcome;
        expect(outcome.rows.filter(({ amountMinor }) => !(Number.isInteger(amountMinor) && amountMinor > 0))).toEqual(
          [],
        );
      }),
      { seed: 11, numRuns: Number(process.env.FUZZ_RUNS ?? 150) },
    );
  },
);

it.each(['260303    C900,00N', '2603030303C 900,00N', '2603030303C900,00 N'])(
  'MT940 may be padded: %s',
  async (line) => {
    expect(await facts(MT940.replace('2603030303C900,00N', line))).toEqual(await facts(MT940));
  },
);

it('a statement in the currency XXX names none', async () => {
  const file = CAMT.replaceAll('EUR', 'XXX');
  expect(await facts(file, { currency: 'EUR' })).toEqual(await facts(CAMT));
  expect((await read(file)).warnings).toMatchObject([{ en: expect.stringContaining('names no currency') }]);
});
