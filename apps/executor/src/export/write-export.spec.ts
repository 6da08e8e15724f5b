import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { read } from '../../../../libs/ledger/bills/src/testing/read.js';
import { CURRENCIES, MAX_AMOUNT_MINOR } from '#ledger/money';
import { writeExport as write } from './write-export.js';

const writeExport = (rows, format, locale) =>
  write(
    rows.map((row) => ({ typeName: row.type, author: '', tags: [], lines: [{}, { category: row.category }], ...row })),
    { format, isChinese: locale === 'zh-CN' },
  );

const ODD = [
  '=1+1',
  "'=1+1",
  "'",
  "''",
  '-5',
  '@x',
  ' =1',
  '007',
  '1e5',
  '/',
  'null',
  'Total',
  '退款',
  '_x0041_',
  '="a"',
  '"a" ',
];
const PIECES = [...ODD, ',', ';', '"', '\n', '\r\n', '\t', ' ', '饭', '🍜', '<&>', '\u0001', '\n2026-01-01,'];
const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
const entries = fc.record({
  id: fc.stringMatching(/^[0-9a-f]{24}$/),
  date: fc
    .date({ min: new Date('1970-01-01'), max: new Date('2099-01-01'), noInvalidDate: true })
    .map((day) => day.toJSON().slice(0, 10)),
  type: fc.constantFrom('expense', 'income', 'refund', 'transfer'),
  category: fc.constantFrom('餐饮', '=Pets'),
  amountMinor: fc.integer({ min: 1, max: MAX_AMOUNT_MINOR }),
  currency: fc.constantFrom('KWD', 'JPY', ...CURRENCIES),
  title: texts,
  remark: fc.oneof(fc.constant(''), texts),
});

it.each(['csv', 'xlsx'])('any entries come back from %s as they were', async (format) => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(entries, { minLength: 1, maxLength: 5 }),
      fc.constantFrom('zh-CN', 'en'),
      async (rows, locale) => {
        const bill = await read(await writeExport(rows, format, locale));
        expect(bill).toMatchObject({ kind: 'tallyline', skipped: [], warnings: [] });
        expect(bill.rows).toMatchObject(rows.map(({ id, ...rest }) => ({ ...rest, identity: { key: `tl-${id}` } })));
      },
    ),
    { seed: 3, numRuns: 150 },
  );
});

describe('no text becomes a formula', () => {
  const entry = { id: '1', date: '2026-03-05', type: 'expense', amountMinor: 995, currency: 'USD' };
  const rows = ODD.map((text) => ({ ...entry, title: text, remark: text, category: text }));

  it('in CSV', async () => {
    const cells = parse(await writeExport(rows, 'csv', 'en'), { bom: true }).flat();
    expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    expect(cells.slice(24, 32)).toEqual(['2026-03-05', 'expense', "'=1+1", '9.95', 'USD', "'=1+1", "'=1+1", 'tl-1']);
  });

  it('in XLSX, where amounts are numbers', async () => {
    const sheet = strFromU8(unzipSync(await writeExport(rows, 'xlsx', 'en'))['xl/worksheets/sheet1.xml']);
    expect(sheet).not.toMatch(/<f[ >]/);
    expect(sheet).toContain('<v>9.95</v>');
  });
});

describe('a book with balances, an empty account and yen on a yuan card', () => {
  const card = { name: '=Visa', kind: 'card', currency: 'CNY', last4: '0688', aliases: ['a;b'] };
  const [bank, idle] = ['Bank', 'Idle'].map((name) => ({ name, kind: 'bank', currency: 'CNY', aliases: [] }));
  const entry = { id: '1', category: 'Food', title: 'Ramen', remark: '', tags: [], author: '' };
  const rows = [
    {
      ...{ ...entry, date: '2026-03-09', type: 'transfer', typeName: 'Transfer', amountMinor: 5000, currency: 'CNY' },
      lines: [
        { account: bank, amountMinor: -5000 },
        { account: card, amountMinor: 5000, date: '2026-03-12' },
      ],
    },
    {
      ...{ ...entry, date: '2026-03-05', type: 'expense', typeName: 'Expense', amountMinor: 4502, currency: 'JPY' },
      lines: [
        { account: card, amountMinor: -4502, chargedMinor: -21294, date: '2026-03-08' },
        { category: 'Food', amountMinor: 4502 },
      ],
    },
  ];
  const balances = [
    { date: '2026-03-06', amountMinor: 0 },
    { date: '2026-03-10', amountMinor: -21294 },
  ];
  const book = {
    accounts: [card, bank, { ...idle, archived: true }],
    balances: balances.map((balance) => ({ ...balance, account: card })),
  };

  it.each([
    ['csv', true],
    ['xlsx', false],
  ])('comes back whole from %s, also with no entries', async (format, isChinese) => {
    const bill = await read(await write(rows, { format, isChinese, ...book }));
    expect(bill).toMatchObject({
      rows: [{ otherBookedOn: '2026-03-12', bookedOn: undefined }, { bookedOn: '2026-03-08' }],
      accounts: [
        { account: { name: '=Visa', kind: 'card' }, currency: 'CNY', last4: '0688', aliases: ['a;b'], balances },
        { account: { name: 'Idle' }, isArchived: true, balances: [] },
      ],
      skipped: [],
      checks: [],
    });
    const empty = await read(await write([], { format, isChinese, ...book }));
    expect([empty.accounts.length, empty.accounts[0].balances, empty.warnings]).toEqual([3, balances, []]);
  });

  it('balances in Beancount to the last digit, and asserts balances by booking days', async () => {
    const text = String(await write(rows, { format: 'beancount', ...book }));
    for (const transaction of text.split('\n\n').filter((part) => part.includes(' * '))) {
      const sums = {};
      for (const [, amount, currency] of transaction.matchAll(/ (-?[\d.]+) ([A-Z]{3})$/gm)) {
        sums[currency] = (sums[currency] ?? 0) + Number(amount.replace('.', ''));
      }
      expect(new Set(Object.values(sums))).toEqual(new Set([0]));
    }
    expect(text).toContain('2026-03-11 balance Liabilities:Card:Visa  -212.94 CNY');
    expect(text).toContain('open Assets:Bank:Idle');
    expect(text).not.toMatch(/@|"Unexplained"|"Opening balance"/);
  });
});
