import { useLedger, type User } from '../testing/ledger-under-test.js';

const { newUser } = useLedger();
const state = (user: User, account: string, amount: number, date?: string) =>
  user.ok('set_balance', { account, amount, date });
const only = async (user: User, args = {}) => (await user.ok('list_accounts', args)).accounts[0];

describe('a stated balance', () => {
  it('holds on every day by the nearest one, and tells what is unexplained', async () => {
    const user = await newUser().open({ 储蓄卡: 'bank' });
    await state(user, '储蓄卡', 1000, '2025-12-30');
    await user.add({ account: '储蓄卡', amount: 100, date: '2026-01-02' });
    const { message } = await state(user, '储蓄卡', 850, '2026-01-09');
    expect(message).toContain('储蓄卡 ¥850（比记录推算的少 ¥50）');
    const days = ['2020-01-01', '2026-01-01', '2026-01-04', '2026-01-05', '2026-03-15'];
    const balances = await Promise.all(days.map(async (date) => (await only(user, { date })).balance));
    expect(balances).toEqual([1000, 1000, 900, 850, 850]);
    await user.add({ account: '储蓄卡', amount: 50, date: '2026-01-09' });
    expect(await only(user)).toMatchObject({ balance: 850, unexplained: 0, statedOn: '2026-01-09' });
  });

  it("is followed only by today's entries that are first typed after it", async () => {
    const user = await newUser().open({ 现金: 'cash' });
    const earlier = (await user.add({ amount: 1 })).item;
    await state(user, '现金', 100);
    const later = (await user.add({ account: '现金', amount: 10 })).item;
    await user.add({ account: '现金', amount: 20, date: '2026-03-14' });
    await user.ok('update_item', { id: earlier.id, account: '现金' });
    await user.ok('update_item', { id: later.id, amount: 11 });
    expect((await only(user)).balance).toBe(89);
    expect((await state(user, '现金', 80)).account).toMatchObject({ balance: 80, unexplained: 0 });
    await user.ok('undo');
    expect(await only(user)).toMatchObject({ balance: 89, unexplained: 0 });
  });

  it('is refused for a day to come', async () => {
    const user = await newUser().open({ 现金: 'cash' });
    expect(await user.call('set_balance', { account: '现金', amount: 1, date: '2026-03-16' })).toMatchObject({
      code: 'invalid_arguments',
      message: expect.stringContaining('date'),
    });
  });
});

describe('an account', () => {
  const accounts = {
    招行储蓄卡: { kind: 'bank', last4: '6688', aliases: ['工资卡'] },
    招行信用卡: 'card',
    'Petty Cash': 'cash',
    老王: 'person',
  };

  it.each([
    ['工资卡', '招行储蓄卡'],
    ['尾号6688', '招行储蓄卡'],
    ['信用卡', '招行信用卡'],
    ['CASH', 'Petty Cash'],
  ])('is found by %s', async (account, name) => {
    expect((await (await newUser().open(accounts)).add({ account })).item.account).toBe(name);
  });

  it('is never guessed', async () => {
    const user = await newUser().open(accounts);
    const tried = (account: string) => user.call('create_item', { category: '潜水', amount: 1, title: 'x', account });
    expect(await tried('招行')).toMatchObject({ code: 'invalid_arguments', choices: ['招行储蓄卡', '招行信用卡'] });
    for (const word of ['王', 'ash', '建行'])
      expect(await tried(word)).toMatchObject({ code: 'not_found', field: 'account' });
    expect((await user.ok('list_changes')).changes).toHaveLength(4);
  });

  it('is the default only in its own currency, and for a transfer that says where it went', async () => {
    const user = await newUser().open({
      现金: { kind: 'cash', isDefault: true },
      微信: { kind: 'wallet', isDefault: true },
    });
    const taken = async (more: object) => (await user.add(more)).item.account;
    expect(await taken({})).toBe('微信');
    expect(await taken({ toAccount: '现金' })).toBe('微信');
    for (const more of [{ currency: 'USD' }, { type: 'transfer' }, { toAccount: '微信' }])
      expect(await taken(more)).toBeUndefined();
  });

  it('keeps its former name, and stays listed when archived while it has a balance', async () => {
    const user = await newUser().open({ 旧卡: { kind: 'bank', balance: 5 } });
    await user.ok('edit_account', { action: 'update', name: '旧卡', to: '工行卡' });
    await user.ok('edit_account', { action: 'archive', name: '旧卡' });
    expect(await only(user)).toMatchObject({ name: '工行卡', archived: true, balance: 5 });
    await user.add({ account: '工行卡', amount: 5 });
    expect([await only(user), await only(user, { includeArchived: true })]).toMatchObject([undefined, { balance: 0 }]);
  });

  it('is not undone while an entry has it, and comes back with a deleted one', async () => {
    const user = newUser();
    const { changeId } = await user.ok('edit_account', { action: 'add', name: '现金', kind: 'cash', balance: 100 });
    const entry = await user.add({ account: '现金' });
    expect(await user.call('undo', { changeId })).toMatchObject({ code: 'conflict', laterChangeId: entry.changeId });
    await user.ok('delete_item', { id: entry.item.id });
    await user.ok('undo', { changeId });
    expect(await user.balances()).toEqual({});
    await user.ok('undo');
    expect(await user.balances()).toEqual({ 现金: -35 });
  });

  it('loses its last four digits only when they are cleared, and an undo brings them back', async () => {
    const user = await newUser().open(accounts);
    const update = async (fields: object) =>
      (await user.ok('edit_account', { action: 'update', name: '招行储蓄卡', ...fields })).account;
    expect((await update({ isDefault: true })).last4).toBe('6688');
    expect((await update({ clear: ['last4'] })).last4).toBeUndefined();
    await user.ok('undo');
    expect((await user.ok('list_accounts', { account: '尾号6688' })).accounts).toHaveLength(1);
  });

  it.each([
    [{ action: 'add', name: '新卡' }, /kind/],
    [{ action: 'add', name: '新卡', kind: 'bank', currency: 'XYZ' }, /currency/],
    [{ action: 'add', name: '新卡', kind: 'bank', last4: '12' }, /last4/],
    [{ action: 'add', name: '新卡', kind: 'bank', balance: 0.001 }, /balance/],
    [{ action: 'add', name: '小李', kind: 'person', isDefault: true }, /isDefault/],
    [{ action: 'add', name: '现金', kind: 'cash' }, /现金/],
    [{ action: 'update', name: '现金', currency: 'USD' }, /currency/],
    [{ action: 'update', name: '现金', balance: 5 }, /balance/],
    [{ action: 'merge', name: '现金', to: '美元' }, /USD/],
  ])('refuses %j', async (args, cause) => {
    const user = await newUser().open({ 现金: 'cash', 美元: { kind: 'cash', currency: 'USD' } });
    expect(await user.call('edit_account', args)).toMatchObject({
      success: false,
      message: expect.stringMatching(cause),
    });
    expect(await user.balances()).toEqual({ 现金: 0, 美元: 0 });
  });
});

it('keeps the sum of two merged accounts on every day, unless they are one account twice', async () => {
  const user = await newUser().open({ 甲: 'bank', 乙: 'bank' });
  await state(user, '甲', 100, '2026-03-01');
  await state(user, '乙', 50);
  await user.add({ account: '甲', amount: 10, date: '2026-03-10' });
  await user.add({ account: '乙', amount: 5 });
  const merge = { action: 'merge', name: '甲', to: '乙' };
  expect((await user.preview('edit_account', merge)).message).toBe('把账户“甲”并入“乙”，两边的余额相加，乙 ¥135');
  await user.ok('edit_account', merge);
  expect([await user.balances(), await user.balances({ date: '2026-03-02' })]).toEqual([{ 乙: 135 }, { 乙: 150 }]);
  expect(await user.items({ account: '甲' })).toMatchObject([{ account: '乙' }, { account: '乙' }]);
  await user.ok('undo');
  expect(await user.balances()).toEqual({ 甲: 90, 乙: 45 });
  await user.ok('edit_account', { ...merge, duplicate: true });
  expect(await user.balances()).toEqual({ 乙: 45 });
});

it('parts no merged accounts while a balance that was stated for both stands', async () => {
  const user = await newUser().open({ 甲: { kind: 'bank', balance: 1000 }, 乙: { kind: 'bank', balance: 200 } });
  const { changeId } = await user.ok('edit_account', { action: 'merge', name: '甲', to: '乙' });
  const later = await state(user, '乙', 1200);
  expect(await user.call('undo', { changeId })).toMatchObject({ code: 'conflict', laterChangeId: later.changeId });
});

it("tells a card's amount due, less what was paid since its statement", async () => {
  const user = await newUser().open({ 信用卡: { kind: 'card', statementDay: 31, dueDay: 18 } });
  await user.add({ account: '信用卡', amount: 300, date: '2026-02-28' });
  await user.add({ account: '信用卡', amount: 70, date: '2026-03-01' });
  await user.add({ toAccount: '信用卡', amount: 100, date: '2026-03-02' });
  const { message, accounts } = await user.ok('list_accounts');
  expect(accounts[0].due).toEqual({ amount: 200, statementDate: '2026-02-28', dueDate: '2026-03-18' });
  expect(message).toBe('信用卡 欠 ¥270（3月18日前应还 ¥200）。');
});

it('does not call a new card overdue, since what it owes may be from after its last statement', async () => {
  const user = await newUser().open({ 信用卡: { kind: 'card', statementDay: 20, dueDay: 8, balance: -500 } });
  expect((await only(user)).due).toBeUndefined();
  await user.add({ account: '信用卡', amount: 20, date: '2026-02-10' });
  expect((await user.ok('list_accounts')).message).toBe('信用卡 欠 ¥500。');
  const { accounts } = await user.ok('list_accounts', {}, { now: '2026-03-21T04:00:00Z' });
  expect(accounts[0].due).toEqual({ amount: 500, statementDate: '2026-03-20', dueDate: '2026-04-08' });
});

it('gives net worth by month, in one currency where it has a rate', async () => {
  const user = await newUser({ locale: 'en' }).open({
    Bank: { kind: 'bank', balance: 1000 },
    Yen: { kind: 'cash', currency: 'JPY', balance: 10_000 },
    Euro: { kind: 'cash', currency: 'EUR', balance: 5 },
    Wang: 'person',
  });
  await user.add({ account: 'Bank', toAccount: 'Wang', amount: 200, date: '2026-03-01' });
  await user.add({ account: 'Bank', amount: 30, date: '2026-03-02' });
  await user.ok('set_rate', { currency: 'CNY', to: 'JPY', rate: 20, date: '2026-03-01' });
  const { converted, history, message } = await user.ok('list_accounts', { convertTo: 'CNY', months: 2 });
  expect(converted).toEqual({ currency: 'CNY', amount: 1700, unconverted: [{ currency: 'EUR', amount: 5 }] });
  expect(history.map(({ date, converted }) => [date, converted.amount])).toEqual([
    ['2026-02-28', 1230],
    ['2026-03-15', 1700],
  ]);
  expect(message).toContain('Wang owes you CN¥200. Net worth: CN¥1,700; left out for want of a rate: €5.');
});

it('runs a balance down the pages of an account', async () => {
  const user = await newUser().open({ 现金: { kind: 'cash', balance: 100 } });
  for (const amount of [1, 2, 4]) await user.add({ account: '现金', amount });
  await user.add({ account: '现金', amount: 8, type: 'income', date: '2026-03-01' });
  const page = async (pageNum: number) =>
    (await user.ok('list_account_items', { account: '现金', pageNum, pageSize: 2 })).items.map(
      ({ change, balance }) => [change, balance],
    );
  expect([await page(1), await page(2)]).toEqual([
    [
      [-4, 93],
      [-2, 97],
    ],
    [
      [-1, 99],
      [8, 100],
    ],
  ]);
});
