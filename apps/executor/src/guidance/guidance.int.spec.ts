import { namesId } from '#contracts';
import type { ToolName } from '#ledger/api';
import { share, useLedger } from '../testing/ledger-under-test.js';
import { EXAMPLES } from './examples.js';
import { KINDS } from './kinds.js';

const { newUser, toolset } = useLedger();

test('every example is a call that the ledger takes', async () => {
  const user = newUser();
  for (const name of ['建行卡', '钱包', 'Current', 'Amex'])
    await user.ok('edit_account', { action: 'add', name, kind: 'bank' });
  for (const { name, args } of EXAMPLES!.flatMap((example) => ('calls' in example ? example.calls : []))) {
    expect(await user.call(name, args, { caller: 'model' })).toMatchObject({ success: true });
  }
});

test("every kind's example is a call that the ledger takes", async () => {
  const user = newUser();
  for (const name of ['建行卡', '钱包', '白条', '车贷', 'Current', 'Savings', 'Amex'])
    await user.ok('edit_account', { action: 'add', name, kind: 'bank' });
  for (const name of ['阿芳', 'Nina']) await user.ok('edit_account', { action: 'add', name, kind: 'person' });
  for (const { tool, args: fixed, examples } of KINDS) {
    for (const args of examples.flatMap((example) => example.args ?? []))
      expect([args, await user.call(tool as ToolName, { ...args, ...fixed }, { caller: 'model' })]).toMatchObject([
        args,
        { success: true },
      ]);
  }
});

test("a user's names are posted as they change, and go when the user is erased", async () => {
  const user = newUser();
  const { connection, erase } = toolset();
  const shared = connection.getClient().db(connection.name.replace(/ledger$/, 'shared'));
  const posted = () => shared.collection<any>('names').findOne({ _id: namesId({ userId: user.id }, 'ledger') });
  await user.add();
  await user.ok('edit_account', { action: 'add', name: '老王', kind: 'person' });
  expect((await posted()).names).toEqual({ accounts: [{ name: '老王', kind: 'person' }] });
  await erase(user.id);
  expect(await posted()).toBeNull();
});

test('an account that one member adds is among the names of the others, while they are members', async () => {
  const [owner, member] = [newUser(), newUser()];
  const book = await share(owner, [member]);
  for (const user of [owner, member]) await user.ok('edit_book', { action: 'use', book });
  await owner.in(book).open({ 工行卡: 'bank' });
  await owner.in(book).ok('edit_book', { action: 'remove_member', member: member.id });
  await owner.in(book).open({ 私房钱: 'cash' });
  const { connection } = toolset();
  const names = connection
    .getClient()
    .db(connection.name.replace(/ledger$/, 'shared'))
    .collection<any>('names');
  expect((await names.findOne({ _id: namesId({ userId: member.id }, 'ledger') })).names.accounts).toMatchObject([
    { name: '工行卡' },
  ]);
});

test('names are kept apart for each tenant and binding, and all go when the user is erased', async () => {
  const [owner, member] = [newUser(), newUser()];
  const book = await share(owner, [member]);
  const [moved, bound] = [{ tenant: 'globex' }, { binding: 'order' }];
  await member.ok('edit_book', { action: 'use', book }, moved);
  await owner.ok('edit_book', { action: 'use', book });
  await owner.ok('edit_account', { action: 'add', name: '工行卡', kind: 'bank', book }, bound);
  const { connection, erase } = toolset();
  const names = connection
    .getClient()
    .db(connection.name.replace(/ledger$/, 'shared'))
    .collection<any>('names');
  const posted = async (userId: string, more: object) =>
    (await names.findOne({ _id: namesId({ userId, ...more }, 'ledger') }))?.names;
  expect([await posted(owner.id, bound), await posted(member.id, moved)]).toEqual([
    { accounts: [expect.objectContaining({ name: '工行卡' })] },
    {},
  ]);
  await erase(member.id);
  expect([await posted(member.id, moved), await posted(member.id, {})]).toEqual([undefined, undefined]);
});
