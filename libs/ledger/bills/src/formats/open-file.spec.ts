import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import writeXlsxFile from 'write-excel-file/node';
import { MAX_CELLS, MAX_FILE_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES } from '../limits.js';
import { BillRefused } from '../refusal.js';
import { facts, read, refusal } from '../testing/read.js';
import { wechat, WECHAT_ROWS as W } from '../testing/samples.js';

const bill = wechat(W.lunch, W.fare, W.sameFare, W.refundedTicket, W.refund, W.gift);
const plain = bill.replace(/["\t]/g, '');

describe('a bill that was saved again', () => {
  it.each([
    ['GBK', iconv.encode(bill.replaceAll('¥', '￥'), 'gbk')],
    ['GBK, which has no ¥', iconv.encode(bill, 'gbk')],
    ['UTF-8 with a BOM', `\ufeff${bill}`],
    ['UTF-16 with tabs', iconv.encode(plain.replaceAll(',', '\t'), 'utf-16le', { addBOM: true })],
    ['UTF-16 without a BOM', iconv.encode(bill, 'utf-16be')],
    ['semicolons and decimal commas', plain.replaceAll(',', ';').replace(/(\d)\.(\d)/g, '$1,$2')],
    ['CRLF and empty rows', bill.replaceAll('\n', '\r\n\r\n')],
    ['CR', bill.replaceAll('\n', '\r')],
    ['a title', `My spending; March\n\n${bill}`],
    ['US dates without seconds', bill.replace(/2026-03-0?(\d+) (\d+:\d+):\d+/g, '3/$1/26 $2')],
    ['two bills pasted together', wechat(W.lunch, W.fare, W.sameFare) + wechat(W.refundedTicket, W.refund, W.gift)],
  ])('gives the same rows with %s', async (_change, file) => {
    expect(await facts(file)).toEqual(await facts(bill));
  });

  it('keeps its accents in Windows-1252', async () => {
    const file = iconv.encode('Datum;Empfänger;Betrag\n14.03.2026;Bäckerei Müller und die Töchter;-4,10 €', 'cp1252');
    expect((await read(file)).rows).toMatchObject([{ title: 'Bäckerei Müller und die Töchter', currency: 'EUR' }]);
  });

  it('is read in the encoding that the caller names', async () => {
    const file = iconv.encode('Date,Description,Amount\n2026-03-14,Café,-4.10', 'macintosh');
    expect((await read(file)).rows).not.toMatchObject([{ title: 'Café' }]);
    expect((await read(file, { encoding: 'macintosh' })).rows).toMatchObject([{ title: 'Café' }]);
  });

  it.each([
    ['utf-8', 'Café', 30],
    ['utf-8', '🍕', 30],
    ['utf-8', '星巴克', 25_000],
    ['cp1252', 'Café', 30],
  ])('keeps its only word beyond ASCII in %s: %s after %d rows', async (encoding, title, rows) => {
    const plainRows = '2026-03-14,Payment to the station and the store,-35.00\n'.repeat(rows);
    const file = iconv.encode(`Date,Description,Amount\n${plainRows}2026-03-15,${title},-4.10`, encoding);
    expect((await read(file)).rows.at(-1)).toMatchObject({ title });
  });

  it('is read in GBK when it has one short row', async () => {
    const file = iconv.encode('日期,摘要,金额\n2026-03-15,面馆,-35.00\n', 'gbk');
    expect((await read(file)).rows).toMatchObject([{ title: '面馆' }]);
  });

  it("has its order of day and month settled by a wallet's ids", async () => {
    expect(await facts(wechat(W.lunch.replace('2026-03-05', '05/03/2026')))).toEqual(['2026-03-05 expense 35 CNY']);
  });
});

describe('a workbook', () => {
  const day = { value: new Date('2026-03-02T23:59:59Z'), format: 'yyyy-mm-dd hh:mm:ss' };
  const sheet = (name: string, amount: number) => ({
    sheet: name,
    data: [['Statement'], [], [null, 'Date', 'Amount'], [null, day, amount], [null, 46084, -1250]],
  });
  const workbook = () =>
    writeXlsxFile([{ sheet: 'Notes', data: [['Hello']] }, sheet('March', -(0.1 + 0.2)), sheet('Joint', -7)]).toBuffer();

  it('is read from every sheet with a bill, or from the one that is named', async () => {
    expect(await facts(await workbook())).toEqual([
      '2026-03-02 expense 0.3 USD',
      '2026-03-03 expense 1250 USD',
      '2026-03-02 expense 7 USD',
      '2026-03-03 expense 1250 USD',
    ]);
    expect((await read(await workbook())).rows.map(({ row }) => row)).toEqual([4, 5, 9, 10]);
    expect((await facts(await workbook(), { sheet: 'Joint' }))[0]).toBe('2026-03-02 expense 7 USD');
  });

  it('is refused when cut short', async () => {
    expect((await refusal((await workbook()).subarray(0, 900))).message).toContain('damaged');
  });

  it('is refused by its rows, before it is parsed', async () => {
    const xml = Buffer.from('<row><c r="A"><v>1</v></c></row>'.repeat(MAX_ROWS + 1000));
    const file = zipSync(
      { 'xl/workbook.xml': new Uint8Array(), 'xl/worksheets/sheet1.xml': new Uint8Array(xml) },
      { level: 0 },
    );
    expect((await refusal(Buffer.from(file))).message).toContain('more than 200,000 rows');
  });

  it('is refused by its unpacked size, before it is unpacked', async () => {
    const file = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(randomBytes(2 ** 19)) }));
    file.writeUInt32LE(MAX_UNPACKED_BYTES + 1, file.indexOf('PK\x01\x02') + 24);
    expect(await refusal(file)).toMatchObject({ code: 'too_large' });
  });
});

it.each([
  ['a ZIP within a ZIP', Buffer.from(zipSync({ 'a.zip': zipSync({ 'bill.csv': Buffer.from(bill) }) }))],
  ['a Word or PowerPoint', Buffer.from(zipSync({ 'word/document.xml': Buffer.from('<a/>') }))],
  ['a picture', '\0\0\0\x18ftypheic'],
  ['a picture', 'RIFF\n\0\0\0WEBPVP8'],
  ['an archive', Buffer.from('1f8b0800', 'hex')],
  ['cells, empty ones included', Buffer.alloc(MAX_CELLS + 1, ',')],
  ['has a password, is damaged', Buffer.from('d0cf11e0a1b11ae1', 'hex')],
  ['a web page', '<html><table></table></html>'],
  ['empty', ''],
  ['empty', '\n \n'],
  ['larger than 50 MB', Buffer.alloc(MAX_FILE_BYTES + 1)],
  ['more than 200,000 rows', `Date,Amount\n${'46084,-1\n'.repeat(MAX_ROWS + 1)}`],
])('says of a file that it cannot take: %s', async (words, file) => {
  expect((await refusal(file)).message).toContain(words);
});

it('reads or refuses a damaged bill, and never crashes', async () => {
  const edits = fc.array(fc.tuple(fc.nat(bill.length), fc.nat(30), fc.constantFrom(...'",;\n\t-/.:9e(\0', '')), {
    maxLength: 8,
  });
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const file = changes.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), bill);
      const outcome = await read(file).catch((error) => error);
      if (outcome instanceof BillRefused) return;
      expect(outcome.rows.filter(({ amountMinor }) => !(Number.isInteger(amountMinor) && amountMinor > 0))).toEqual([]);
    }),
    { seed: 7, numRuns: 300 },
  );
});
