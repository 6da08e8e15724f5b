import { inShort, read } from '../testing/read.js';

const lines = (...rows: string[]): string => rows.join('\n');
const choicesOf = async (file: string) =>
  (await read(file)).rows.map((row) => [inShort(row), ...(row.doubt?.choices ?? [])].join(' '));

it('doubts money that comes in worded like a purchase, or from someone who was paid', async () => {
  const file = lines(
    'Date,Description,Amount',
    '2026-03-02,Northgate Shoes 1041,-80.00',
    '2026-03-03,Baker,-4.00',
    '2026-03-04,Northgate Shoes 2210,30.00',
    '2026-03-05,POS Hat Stand,12.00',
    '2026-03-06,North Works,900.00',
    '2026-03-07,Florist,-9.00',
    '2026-03-08,Card payment Grocer,-7.00',
    '2026-03-09,Card payment Cafe,-3.00',
  );
  expect((await choicesOf(file)).slice(2, 5)).toEqual([
    'income 30 income refund',
    'income 12 income refund',
    'income 900',
  ]);
});

it("takes a bank's phrase that mostly brings money for no shop", async () => {
  const file = lines(
    'Date,Description,Debit,Credit',
    '2026-03-02,Clearing order Ann Visser,,50.00',
    '2026-03-03,Clearing order Bo Smit,,60.00',
    '2026-03-04,Clearing order Hill Trust,70.00,',
  );
  expect(await choicesOf(file)).toEqual(['income 50', 'income 60', 'expense 70']);
});

describe('a column with no role', () => {
  it('raises doubts, and changes no type', async () => {
    const file = lines(
      'Date,Description,Amount,Regarding',
      '2026-03-02,Hill Trust,-500.00,Transfer of savings',
      '2026-03-03,Hill Trust,-200.00,Credit card payment',
      '2026-03-04,Baker,-4.00,Rolls',
      '2026-03-05,Tailor,30.00,Refund of deposit',
    );
    expect(await choicesOf(file)).toEqual([
      'expense 500 expense transfer',
      'expense 200 expense transfer',
      'expense 4',
      'income 30 income refund',
    ]);
  });

  it('raises none where it is the same on every row', async () => {
    const file = lines(
      'Date,Description,Amount,Product',
      '2026-03-02,Hill Trust,-5.00,Transfer Plus',
      '2026-03-03,Tailor,-4.00,Transfer Plus',
    );
    expect(await choicesOf(file)).toEqual(['expense 5', 'expense 4']);
  });

  it("titles a row that has no description, by its words and not by an account's number", async () => {
    const file = lines(
      'Ours,Product,Date,Amount,Theirs,Who,Description',
      'NL00TEST0000001024,Basic,2026-03-02,-5.00,NL00TEST0000002048,Ann Visser,',
      'NL00TEST0000001024,Basic,2026-03-03,-4.00,NL00TEST0000004096,Bo Smit,Rolls',
    );
    expect((await read(file)).rows.map(({ title }) => title)).toEqual(['Ann Visser', 'Rolls']);
  });
});

describe.each(['已冲正', 'Reversed', 'Refunded'])('a payment whose status is %s', (status) => {
  const paid = lines('Date,Description,Amount,Currency,Status', `2026-03-02,Tailor,-30.00,USD,${status}`);

  it('is named in a warning when nothing brings it back', async () => {
    expect((await read(paid)).warnings.map(({ en }) => en)).toEqual([expect.stringMatching(/^Row 2 is marked/)]);
  });

  it('needs none beside its refund', async () => {
    const { rows, warnings } = await read(lines(paid, '2026-03-03,Tailor reversal,30.00,USD,Booked'));
    expect([rows.map(inShort), warnings]).toEqual([['expense 30', 'refund 30'], []]);
  });
});
