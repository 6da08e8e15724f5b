import { readFileSync } from 'node:fs';
import { pdf, table } from '../../libs/ledger/bills/src/testing/pdf.js';
import { longBill, target, type User } from '../support/index.js';

const download = async (user: User, fileId: string) =>
  new Uint8Array(await (await user.fetch('GET', `/v1/files/${fileId}`)).arrayBuffer());

it.each(['csv', 'xlsx'])('carries a long bill into one ledger, and as %s into another', async (format) => {
  const [user, other] = await Promise.all([target().admin.signUp(), target().admin.signUp()]);
  const { csv, spent } = longBill(2500);
  await user.tool('import_bill', { fileId: await user.upload('bill.csv', csv) });
  const { fileId } = await user.tool('export_items', { format });
  await other.tool('import_bill', { fileId: await other.upload('ledger', await download(user, fileId)) });

  const [first, second] = await Promise.all([user.tool('get_summary'), other.tool('get_summary')]);
  expect(first).toMatchObject({ count: 2500, totals: [{ spent }] });
  expect(second).toEqual(first);
  expect(await user.tool('import_bill', { fileId })).toMatchObject({ imported: 0, duplicates: 2500 });
});

it('asks about a long file as it does about a short one', async () => {
  const user = await target().admin.signUp();
  const fileId = await user.upload('bank.csv', `Date,Amount\n${'01/02/2026,-1.00\n'.repeat(5000)}`);
  expect(await user.post('/v1/tools/import_bill', { fileId })).toMatchObject({
    status: 422,
    body: { code: 'ambiguous_bill', argument: 'dateOrder' },
  });
});

describe('a PDF', () => {
  const attempt = async (user: User, file: Buffer, args = {}) =>
    (await user.post('/v1/tools/import_bill', { fileId: await user.upload('bill.pdf', file), ...args })).body;

  it('is imported with its password, once', async () => {
    const user = await target().admin.signUp();
    const file = readFileSync(`${__dirname}/../../libs/ledger/bills/src/testing/files/locked.pdf`);
    expect(await attempt(user, file)).toMatchObject({ argument: 'password' });
    const args = { fileId: await user.upload('bill.pdf', file), password: '204816' };
    expect(await user.tool('import_bill', args)).toMatchObject({ imported: 40 });
    expect(await user.tool('import_bill', args)).toMatchObject({ imported: 0 });
  });

  it('waits for a look where nothing proves it, and is refused as a scan', async () => {
    const user = await target().admin.signUp();
    const rows = ['Date,Description,Amount', '2026-03-02,Cafe,-4.00', '2026-03-03,Cafe,-5.00'].map((row) =>
      row.split(','),
    );
    const file = pdf([
      table({
        columns: [
          [70, 'left', 'left'],
          [150, 'left', 'left'],
          [70, 'right', 'right'],
        ],
        rows,
      }),
    ]);
    expect(await attempt(user, file)).toMatchObject({ code: 'ambiguous_bill', argument: 'acceptUnproven' });
    expect(await attempt(user, pdf([[]]), { acceptUnproven: true })).toMatchObject({ code: 'unreadable_bill' });
    await user.tool('import_bill', { fileId: await user.upload('bill.pdf', file), acceptUnproven: true });
    expect(await user.tool('get_summary')).toMatchObject({ count: 2, totals: [{ spent: 9 }] });
  });
});
