import { ownBookId } from '../core/book/book.js';
import { share, useLedger, type User } from '../testing/ledger-under-test.js';
import { addDays } from '../wording/period.js';

const { newUser, toolset } = useLedger();
const state = (user: User, account: string, amount: number, date?: string, options = {}) =>
  user.ok('set_balance', { account, amount, date }, options);
const standing = async (user: User, options = {}) => {
  const { balance, unexplained } = (await user.ok('list_accounts', {}, options)).accounts[0];
  return [balance, unexplained];
};
const listed = async (user: User, account: string) => (await user.ok('list_accounts', { account })).statedBalances;
const merge = (name: string, to: string, more = {}) => ({ action: 'merge', name, to, ...more });

/** Stores balances as release 0.2 did. */
async function storeOld(user: User, name: string, rows: { date: string; amountMinor: number; since?: number }[]) {
  const account = (await user.ok('list_accounts', { account: name })).accounts[0].id;
  const documents = rows.map((row) => ({
    bookId: ownBookId(user.id),
    key: [account, row.date, row.since].join(' '),
    value: { account, ...row },
  }));
  await toolset().connection.collection('balances').insertMany(documents);
}

it('lists, corrects and removes stated balances, and an undo brings one back', async () => {
  const user = await newUser({ locale: 'en' }).open({ Bank: 'bank' });
  await state(user, 'Bank', 1000, '2026-03-01');
  await state(user, 'Bank', 9000);
  expect((await state(user, 'Bank', 900)).message).toMatch(/^Corrected the balance of Mar 15/);
  expect(await listed(user, 'Bank')).toEqual([
    { date: '2026-03-15', amount: 900, unexplained: -100 },
    { date: '2026-03-01', amount: 1000, unexplained: 0 },
  ]);
  await state(user, 'Bank', 950, '2026-03-15', { now: '2026-03-20T04:00:00Z' });
  await user.ok('set_balance', { account: 'Bank', date: '2026-03-15', remove: true });
  expect(await standing(user)).toEqual([1000, 0]);
  expect((await user.call('set_balance', { account: 'Bank', remove: true })).code).toBe('nothing_to_change');
  expect((await user.ok('undo')).message).toContain('the removal of the balance of CN¥950');
  expect(await standing(user)).toEqual([950, -50]);
  for (const args of [{}, { amount: 1, remove: true }])
    expect((await user.call('set_balance', { account: 'Bank', ...args })).message).toMatch(/amount/);
});

it("puts an entry after today's balance, unless it is what that left unexplained, and says which", async () => {
  const user = await newUser({ locale: 'en' }).open({ Bank: 'bank' });
  await state(user, 'Bank', 1000, '2026-03-10');
  await state(user, 'Bank', 900);
  const said = async (amount: number, date?: string) => (await user.add({ account: 'Bank', amount, date })).message;
  expect(await said(10)).toContain('It follows the balance stated on Mar 15: Bank CN¥890');
  expect(await said(100)).toContain('left unexplained, so that stays: Bank CN¥890');
  expect(await standing(user)).toEqual([890, 0]);
  expect(await said(100)).toContain('It follows the balance stated on Mar 15: Bank CN¥790');
  expect(await said(7, '2026-01-01')).toContain("today's does not change: Bank CN¥790");
  expect(await said(1, '2026-03-16')).not.toContain('balance');
  expect(await standing(user)).toEqual([790, 0]);
});

it("dates a balance by the server's clock, whatever the client's says", async () => {
  const user = await newUser().open({ 现金: 'cash' });
  const receivedAt = '2026-03-15T04:00:00Z';
  await state(user, '现金', 100, undefined, { now: '2027-03-15T04:00:00Z', receivedAt });
  await user.add({ account: '现金', amount: 10 });
  expect(await standing(user)).toEqual([90, 0]);
  await state(user, '现金', 50, undefined, { now: '2025-03-15T04:00:00Z', receivedAt });
  expect(await standing(user)).toEqual([50, 0]);
  const ahead = await user.call(
    'set_balance',
    { account: '现金', amount: 1, date: '2027-03-15' },
    { now: '2027-03-15T04:00:00Z', receivedAt },
  );
  expect(ahead.code).toBe('invalid_arguments');
});

it("orders balances and entries by when they came, whatever the members' zones", async () => {
  // It is 15 March in Shanghai, and still the 14th in Los Angeles.
  const members = [newUser(), newUser({ timeZone: 'America/Los_Angeles' })];
  const book = await share(members[0]!, [members[1]!]);
  const [east, west] = members.map((member) => member.in(book)) as [User, User];
  const both = async () => [(await east.balances()).共用, (await west.balances()).共用];
  await east.open({ 共用: 'bank' });
  await state(east, '共用', 1000);
  await west.add({ account: '共用', amount: 10 });
  await east.add({ account: '共用', amount: 300, date: '2026-03-14' });
  expect(await both()).toEqual([990, 990]);
  await east.add({ account: '共用', amount: 20 });
  await state(west, '共用', 500);
  expect(await both()).toEqual([500, 500]);
  await west.add({ account: '共用', amount: 1 });
  await east.add({ account: '共用', amount: 2 });
  expect(await both()).toEqual([497, 497]);
});

it('takes the later balance of someone who has flown west over midnight', async () => {
  const user = await newUser().open({ 现金: { kind: 'cash', balance: 100 } });
  const landed = { timeZone: 'America/Los_Angeles' };
  await state(user, '现金', 80, undefined, landed);
  await user.add({ account: '现金', amount: 5 }, landed);
  expect(await standing(user, landed)).toEqual([75, 0]);
});

describe('a merge', () => {
  it.each(['now', 'by release 0.2'])(
    'keeps a correction through a second merge, with balances stored %s',
    async (when) => {
      const user = await newUser().open({ 甲: 'bank', 乙: 'bank', 丙: 'bank' });
      if (when === 'now')
        for (const [name, amount] of [
          ['甲', 100],
          ['乙', 200],
        ] as const)
          await state(user, name, amount, '2026-03-01');
      else
        for (const [name, amountMinor] of [
          ['甲', 30_000],
          ['乙', 500_000],
        ] as const)
          await storeOld(user, name, [{ date: '2026-03-01', amountMinor }]);
      await user.ok('edit_account', merge('甲', '乙', { duplicate: when !== 'now' }));
      if (when === 'now') await state(user, '乙', 5000, '2026-03-01');
      await user.ok('edit_account', merge('乙', '丙'));
      expect(await user.balances()).toEqual({ 丙: 5000 });
      await user.ok('set_balance', { account: '丙', date: '2026-03-01', remove: true });
      expect(await user.balances()).toEqual({ 丙: 0 });
    },
  );

  it('keeps net worth, or says by how much it changes', async () => {
    const user = await newUser({ locale: 'en' }).open({ Old: 'bank', New: { kind: 'bank', balance: 200 } });
    await user.add({ account: 'Old', amount: 50, date: '2026-03-01' });
    await user.ok('edit_account', merge('Old', 'New'));
    expect(await user.balances()).toEqual({ New: 150 });
    await user.ok('undo');
    const asOne = merge('Old', 'New', { duplicate: true });
    expect((await user.preview('edit_account', asOne)).message).toContain('New CN¥200, net worth rises by CN¥50');
    expect((await user.ok('edit_account', asOne)).message).toContain('net worth rises by CN¥50');
    expect(await user.balances()).toEqual({ New: 200 });
  });

  it('adds up thousands of stated balances, and is undone', async () => {
    const user = await newUser().open({ 甲: 'bank', 乙: 'bank' });
    const days = Array.from({ length: 1200 }, (_, back) => addDays('2026-03-01', -back));
    for (const name of ['甲', '乙'])
      await storeOld(
        user,
        name,
        days.map((date, back) => ({ date, amountMinor: 100 * (back + 1) })),
      );
    await user.ok('edit_account', merge('甲', '乙'));
    expect([await user.balances(), await user.balances({ date: days[999] })]).toEqual([{ 乙: 2 }, { 乙: 2000 }]);
    expect(await user.ok('list_accounts', { account: '乙' })).toMatchObject({ hasMore: true });
    await user.ok('undo');
    expect(await user.balances()).toEqual({ 甲: 1, 乙: 1 });
  });
});

it("reads a day's several balances as release 0.2 did, until that day is stated again", async () => {
  const user = await newUser().open({ 现金: 'cash' });
  await storeOld(user, '现金', [
    { date: '2026-03-15', amountMinor: 10_000, since: 0 },
    { date: '2026-03-15', amountMinor: 8000, since: 1 },
  ]);
  expect([await standing(user), await user.balances({ date: '2026-03-01' })]).toEqual([[80, -20], { 现金: 100 }]);
  await state(user, '现金', 70);
  expect(await listed(user, '现金')).toEqual([{ date: '2026-03-15', amount: 70, unexplained: 0 }]);
});
