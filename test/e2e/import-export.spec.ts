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
