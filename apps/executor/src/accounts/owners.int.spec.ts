import { share, useLedger } from '../testing/ledger-under-test.js';

const { newUser } = useLedger();

async function household() {
  const [first, second] = ['Ann', 'Sam'].map((userName) => newUser({ userName, locale: 'en' }));
  const book = await share(first!, [second!]);
  return [first!.in(book), second!.in(book)] as const;
}

it("lets two members each have an account of one name, and a word means the speaker's", async () => {
  const [ann, sam] = await household();
  await ann.open({ Visa: 'card', 'Travel card': 'card' });
  await sam.open({ Visa: 'card', 'Work card': 'card' });
  await ann.add({ account: 'Visa', amount: 1 });
  await sam.add({ account: 'visa', amount: 2 });
  await sam.add({ account: 'Visa (Ann)', amount: 4 });
  await sam.add({ account: 'card', amount: 8 });
  await sam.add({ account: 'Travel', amount: 16 });
  expect(await ann.balances()).toEqual({ Visa: -5, 'Visa (Sam)': -2, 'Travel card': -16, 'Work card': -8 });
  expect((await sam.ok('list_accounts', { account: 'Visa' })).accounts).toMatchObject([{ owner: { name: 'Sam' } }]);

  await ann.ok('edit_account', { action: 'update', name: 'Visa (Sam)', dueDay: 5 });
  expect(await sam.balances()).toMatchObject({ Visa: -2, 'Visa (Ann)': -5 });
  for (const clash of [{ owner: 'Ann' }, { clear: ['owner'] }])
    expect((await sam.call('edit_account', { action: 'update', name: 'Visa', ...clash })).code).toBe('conflict');
});

it('gives each member their own default, and a joint one to those who have none', async () => {
  const [ann, sam] = await household();
  const taken = async () => [(await ann.add()).item.account, (await sam.add()).item.account];
  await ann.open({ Visa: { kind: 'card', isDefault: true } });
  expect(await taken()).toEqual(['Visa', undefined]);
  await sam.open({ Joint: { kind: 'bank', isDefault: true, clear: ['owner'] } });
  expect(await taken()).toEqual(['Visa', 'Joint']);
  await sam.open({ Amex: { kind: 'card', isDefault: true } });
  await sam.ok('edit_account', { action: 'update', name: 'Visa', dueDay: 3, isDefault: false });
  expect(await taken()).toEqual(['Visa', 'Amex']);
  await ann.ok('edit_account', { action: 'update', name: 'Joint', isDefault: true });
  expect(await taken()).toEqual(['Joint', 'Amex']);
  expect((await ann.call('edit_account', { action: 'update', name: 'Amex', isDefault: true })).message).toMatch(
    /owner/,
  );
});

it('finds an account by its whole number, and shows only the last four digits', async () => {
  const user = newUser();
  const added = await user.ok('edit_account', {
    action: 'add',
    name: '工资卡',
    kind: 'bank',
    number: '6225 8801 2345 6688',
  });
  expect((await user.add({ account: '6225880123456688' })).item.account).toBe('工资卡');
  expect(added.account.last4).toBe('6688');
  expect(JSON.stringify([added, await user.ok('list_accounts'), await user.ok('list_changes')])).not.toMatch(
    /6225 ?8801/,
  );
});
