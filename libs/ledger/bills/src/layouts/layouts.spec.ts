import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import iconv from 'iconv-lite';
import { inShort, read } from '../testing/read.js';
import { LAYOUTS } from './all.js';

describe.each(LAYOUTS.map((layout) => [layout.name.en, layout] as const))('%s', (_name, { name, sample }) => {
  const cells = parse(sample.text.trim(), { relax_column_count: true });

  it('reads its sample, which agrees with its own balances', async () => {
    const bill = await read(sample.text);
    expect([bill.layout, bill.rows.map(inShort)]).toEqual([name, sample.gives]);
    expect(bill.skipped.filter(({ code }) => code === 'unreadable')).toEqual([]);
    expect(bill.checks.filter(({ differenceMinor, row }) => differenceMinor || row)).toEqual([]);
    expect(bill.rows.filter(({ title, type }) => !title && type !== 'transfer')).toEqual([]);
  });

  it.each([
    [
      'semicolons and decimal commas',
      stringify(cells, { delimiter: ';' })
        .replace(/(?<=\d),(?=\d{3})/g, '')
        .replace(/(\d)\.(\d)/g, '$1,$2'),
    ],
    ['tabs in UTF-16', iconv.encode(stringify(cells, { delimiter: '\t' }), 'utf-16le', { addBOM: true })],
    ['dates with slashes', sample.text.replace(/(2026)-0?(\d+)-0?(\d+)(?!\d*T)/g, '$1/$2/$3')],
  ])('reads it the same with %s', async (_change, file) => {
    expect((await read(file)).rows.map(inShort)).toEqual(sample.gives);
  });
});
