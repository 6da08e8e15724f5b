import { buffer } from 'node:stream/consumers';
import { LAYOUTS } from '../../../../libs/ledger/bills/src/layouts/all.js';
import { alipayApp, wechat, WECHAT_ROWS as W } from '../../../../libs/ledger/bills/src/testing/samples.js';
import { ownBookId } from '../core/book/book.js';
import { useLedger, type User } from '../testing/ledger-under-test.js';

const { toolset, newUser } = useLedger();

const upload = async (user: User, content: string | Buffer): Promise<string> =>
  (await toolset().files.save(user.id, { name: 'bill.csv', contentType: 'text/csv', content })).id;
const bring = async (user: User, bill: string | Buffer, args = {}) =>
  user.ok('import_bill', { fileId: await upload(user, bill), ...args });
const exported = async (user: User, args = {}): Promise<Buffer> =>
  buffer((await toolset().files.find(user.id, (await user.ok('export_items', args)).fileId)).stream());
const balances = async (user: User) =>
  Object.fromEntries(
    (await user.ok('list_accounts', { date: '2026-03-31' })).accounts.map(({ name, balance }) => [name, balance]),
  );
const sums = async (user: User) => {
  const [{ spent = 0, income = 0 } = {}] = (await user.ok('get_summary')).totals;
  return [spent, income];
};
const withAccounts = async (accounts: Record<string, object>): Promise<User> => {
  const user = newUser({ now: '2026-04-30T04:00:00Z' });
  for (const [name, more] of Object.entries(accounts))
    await user.ok('edit_account', { action: 'add', name, kind: 'bank', ...more });
  return user;
};
const bank = (...rows: string[]): string => ['Date,Description,Debit,Credit,Balance', ...rows].join('\n');

describe("a bill's accounts", () => {
  it('are named by a dry run, added by the import, and gone after its undo', async () => {
    const user = await withAccounts({ 微信零钱: { kind: 'wallet' } });
    const bill = wechat(W.lunch, W.fare.replace('零钱', '江城银行信用卡(6688)'));
    expect((await bring(user, bill, { dryRun: true })).accounts).toMatchObject([
      { name: '微信零钱', isNew: false },
      { name: '江城银行信用卡(6688)', kind: 'card', isNew: true },
    ]);
    const { changeId } = await bring(user, bill);
    expect(await balances(user)).toEqual({ 微信零钱: -35, '江城银行信用卡(6688)': -4 });
    await user.ok('undo', { changeId });
    expect(await balances(user)).toEqual({ 微信零钱: 0 });
  });

  it('keep their own rows, and their closing balance until the import is undone', async () => {
    const user = await withAccounts({ A: {}, B: {} });
    const fee = bank('2026-03-02,MONTHLY FEE,12.00,,88.00');
    await bring(user, bank('2026-03-01,PAY,,100.00,100.00', '2026-03-02,MONTHLY FEE,12.00,,88.00'), { account: 'A' });
    const { changeId } = await bring(user, fee, { account: 'B' });
    expect([await balances(user), (await bring(user, fee, { account: 'B' })).imported]).toEqual([{ A: 88, B: 88 }, 0]);
    await user.ok('undo', { changeId });
    expect(await balances(user)).toEqual({ A: 88, B: 0 });
  });

  it('are remembered, with the answers, for the next bill', async () => {
    const user = await withAccounts({ A: {} });
    const bill = (day: string) => `卡号: 6200****1024\nDate,Name,Amount\n${day},Tea,-3`;
    await bring(user, bill('01/02/2026'), { account: 'A', dateOrder: 'dmy' });
    expect(await bring(user, bill('02/03/2026'))).toMatchObject({
      remembered: { dateOrder: 'dmy' },
      accounts: [{ name: 'A' }],
    });
    expect((await user.items())[0].date).toBe('2026-03-02');
  });

  it.each([
    ['Suishouji', { 工资卡: 804, 信用卡: 0 }],
    ['Qianji', { 现金: 30, 工资卡: -300, 信用卡: 300 }],
    ['ezBookkeeping', { Giro: 592, Dollars: 108 }],
    ['Firefly III', { Giro: 676, 'Car loan': 200 }],
    ['YNAB', { Checking: 1460, Visa: 0 }],
    ['Actual', { Checking: 474, Savings: 100 }],
    ['Wise', { Wise: 52 }],
  ])('hold what they held in %s', async (app, expected) => {
    const user = await withAccounts({});
    const { text } = LAYOUTS.find(({ name }) => name.en === app).sample;
    await bring(user, text);
    expect([await balances(user), (await bring(user, text)).imported]).toEqual([expected, 0]);
  });
});

describe.each([
  ['in one order', (bills) => bills],
  ['in the other', (bills) => bills.toReversed()],
])('two bills that show one payment, %s', (_order, inOrder) => {
  const bringBoth = async (user: User, bills) => {
    for (const [bill, account] of [...inOrder(bills), ...bills]) await bring(user, bill, { account });
  };

  it("count a wallet's purchase by card once, and its cash-out as no income", async () => {
    const user = await withAccounts({ 卡: { last4: '1024' } });
    const cashOut = '2026-03-08 10:00:01,零钱提现,江城银行,/,/,¥100.00,江城银行(1024),提现已到账,9,/,/';
    await bringBoth(user, [
      [wechat(W.lunch.replace('零钱', '江城银行(1024)'), cashOut)],
      [bank('2026-03-06,财付通,35.00,,', '2026-03-08,财付通,,100.00,'), '卡'],
    ]);
    expect([await balances(user), await sums(user)]).toEqual([{ 卡: 65, 微信: -100 }, [35, 0]]);
    expect((await user.items()).at(-1).title).toContain('牛肉面');
  });

  it('count a repayment as no spending', async () => {
    const user = await withAccounts({ Checking: {}, Plastic: { kind: 'card' } });
    await bringBoth(user, [
      [bank('2026-03-02,GROCER,300.00,,', '2026-03-22,PAYMENT RECEIVED,,300.00,'), 'Plastic'],
      [bank('2026-03-20,ONLINE PAYMENT 7731,300.00,,'), 'Checking'],
    ]);
    expect([await balances(user), await sums(user)]).toEqual([{ Checking: -300, Plastic: 0 }, [300, 0]]);
  });

  it("count a refund once, where the purchase's row notes it too", async () => {
    const user = await withAccounts({});
    const jd = (row: string) =>
      `交易时间,商户名称,交易说明,金额,收/付款方式,交易状态,收/支,交易订单号,商家订单号\n${row},7,8`;
    await bringBoth(user, [
      [jd('2026-02-27 10:00:01,店,伞,75.00(已退款20.00),钱包余额,交易成功,支出')],
      [jd('2026-03-02 10:00:01,店,退款-伞,20.00,钱包余额,退款成功,不计收支')],
    ]);
    expect(await sums(user)).toEqual([55, 0]);
  });
});

it('takes nothing off spending for the late refund of what never counted', async () => {
  const user = newUser();
  await bring(user, alipayApp('2026-02-27 10:00:01,理财,基金,/,基金买入,不计收支,500,余额,交易成功,72,,'));
  await bring(user, alipayApp('2026-03-02 10:00:01,退款,基金,/,退款-基金买入,不计收支,500,余额,退款成功,72_1,,'));
  expect([await sums(user), await balances(user)]).toEqual([[0, 0], { 支付宝: 0 }]);
});

it('knows a row that version 0.1 misread, and corrects it with its account', async () => {
  const user = await withAccounts({ A: {} });
  const bill = 'Date,Description,Amount\n2026-03-02,GROCER,-10.00';
  await bring(user, bill, { positiveIs: 'spending' });
  await toolset()
    .connection.collection('entries')
    .updateMany({ bookId: ownBookId(user.id) }, { $set: { 'evidence.0.row.format': 1 } });
  expect((await bring(user, bill)).warnings).toContainEqual(expect.stringContaining('更正'));
  expect(await bring(user, bill, { account: 'A' })).toMatchObject({ imported: 0, placed: 1 });
  expect([await sums(user), await balances(user), (await bring(user, bill)).imported]).toEqual([
    [10, 0],
    { A: -10 },
    0,
  ]);
});

describe('what is in the book survives', () => {
  const autopay = bank('2026-03-20,VISA CARD AUTOPAY,500.00,,');

  it("a merge: a repayment's two sides are no duplicates", async () => {
    const user = await withAccounts({ A: {}, Plastic: { kind: 'card' } });
    await bring(user, autopay, { account: 'A' });
    await bring(user, 'Posted,Description,Debit,Credit\n2026-03-20,PAYMENT RECEIVED,,500.00', {
      account: 'Plastic',
      onMatch: 'merge',
    });
    expect(await balances(user)).toEqual({ A: -500, Plastic: 500 });
  });

  it('a merge: money from a person is not money that went out', async () => {
    const user = await withAccounts({ A: {}, 老王: { kind: 'person' } });
    await user.add({ type: 'transfer', amount: 500, account: '老王', date: '2026-03-20' });
    await bring(user, autopay, { account: 'A', onMatch: 'merge' });
    expect(await balances(user)).toEqual({ A: -500, 老王: -500 });
  });

  it("a wallet's bill: an edit that a move has followed", async () => {
    const user = await withAccounts({ 卡: { last4: '1024' } });
    await bring(user, bank('2026-03-05,财付通,35.00,,'), { account: '卡' });
    await user.ok('update_item', { id: (await user.items())[0].id, title: '请客' });
    await user.ok('move_items', { keyword: '请客', toCategory: '人情' });
    await bring(user, wechat(W.lunch.replace('零钱', '江城银行(1024)')));
    expect(await user.items()).toMatchObject([{ title: '请客' }]);
  });

  it("the same bill again: what was typed after today's closing balance", async () => {
    const user = await withAccounts({ A: {} });
    const bill = bank('2026-04-30,FEE,12.00,,88.00');
    await bring(user, bill, { account: 'A' });
    await user.add({ account: 'A' });
    await bring(user, bill, { account: 'A' });
    expect((await user.ok('list_accounts')).accounts).toMatchObject([{ balance: 53 }]);
  });

  it('an undo: a closing balance that a merge of accounts has rewritten stops it', async () => {
    const user = await withAccounts({ A: {}, B: {} });
    const { changeId } = await bring(user, bank('2026-03-02,FEE,12.00,,88.00'), { account: 'A' });
    await user.ok('set_balance', { account: 'B', amount: 10, date: '2026-03-02' });
    await user.ok('edit_account', { action: 'merge', name: 'A', to: 'B' });
    expect(await user.call('undo', { changeId })).toMatchObject({ success: false });
  });
});

describe("the user's choices", () => {
  it('merge one pair, and never a taxi with a lunch unasked', async () => {
    const user = newUser();
    await user.add({ date: '2026-03-05' });
    const taxi = wechat(W.lunch.replace('巷口面馆', '滴滴出行').replace('牛肉面', '快车'));
    expect(await bring(user, taxi, { onMatch: 'merge' })).toMatchObject({
      merged: 0,
      possibleDuplicates: [{ likely: false }],
    });
    expect([(await bring(user, taxi, { mergeRows: [5] })).merged, await sums(user)]).toEqual([1, [35, 0]]);
  });

  it('set the type of a doubtful row', async () => {
    const user = newUser();
    const bill = bank('2026-03-02,TRANSFER 7731,40.00,,');
    expect((await bring(user, bill, { dryRun: true })).doubtful).toMatchObject([
      { row: 2, choices: ['expense', 'transfer'] },
    ]);
    expect(await bring(user, bill, { rowTypes: [{ row: 2, type: 'transfer' }] })).toMatchObject({ doubtfulCount: 0 });
    expect(await sums(user)).toEqual([0, 0]);
  });

  it("sort merchants out of Other, in one change that a model's user approves", async () => {
    const user = newUser();
    await bring(user, bank('2026-03-02,ZORK,1.00,,', '2026-03-03,ZORK,2.00,,', '2026-03-03,QUUX,3.00,,'));
    expect((await user.ok('list_unsorted')).merchants).toEqual([
      { merchant: 'ZORK', count: 2 },
      { merchant: 'QUUX', count: 1 },
    ]);
    const args = {
      groups: [
        { category: '餐饮', merchants: ['ZORK'] },
        { category: '宠物', merchants: ['QUUX'] },
      ],
    };
    const { message, seal } = await user.preview('sort_merchants', args);
    expect(message).toContain('ZORK → 餐饮');
    const { moved, changeId } = await user.ok('sort_merchants', args, { caller: 'model', seal });
    expect([moved, (await user.ok('list_unsorted')).total]).toEqual([3, 0]);
    await user.ok('undo', { changeId });
    expect((await user.ok('list_unsorted')).total).toBe(2);
  });
});

it("takes a 钱迹 transfer's fee from what arrives, once, and says so", async () => {
  const user = newUser();
  const bill = `时间,分类,类型,金额,币种,账户1,账户2,备注,手续费
2026-03-04 12:00:00,其它,转账,1000,CNY,零钱,工资卡,提现,1.5
2026-03-05 12:00:00,三餐,支出,20,CNY,零钱,,盖饭,2`;
  expect((await bring(user, bill)).warnings).toEqual([
    expect.stringMatching(/第 2 行.*已含在金额里/),
    expect.stringMatching(/第 3 行.*没有计入/),
  ]);
  expect((await bring(user, bill)).imported).toBe(0);
  expect(await balances(user)).toEqual({ 零钱: -1020, 工资卡: 998.5 });
  expect((await user.ok('get_summary')).totals).toMatchObject([{ spent: 21.5 }]);
});

describe('a book with every field', () => {
  const filled = async (): Promise<User> => {
    const user = await withAccounts({
      钱包: { kind: 'wallet' },
      'Li; Jr=': { kind: 'person' },
      usd: { currency: 'USD' },
    });
    const date = '2026-03-02';
    const splits = [
      { amount: 120, category: '餐饮' },
      { amount: 360, account: 'Li; Jr=' },
    ];
    await user.ok('create_item', { date, title: '火锅', amount: 480, account: '钱包', tags: ['聚餐', 'a;b'], splits });
    await user.add({ date, amount: 10, currency: 'USD', account: '钱包', accountAmount: 71.2 });
    await user.ok('create_item', {
      date,
      title: '换汇',
      amount: 710,
      account: '钱包',
      toAccount: 'usd',
      toAmount: 100,
    });
    await user.ok('create_item', { date, title: '存入', amount: 5, toAccount: '钱包' });
    return user;
  };
  const facts = async (user: User) => (await user.items()).map(({ id, author, ...rest }) => rest);

  it.each(['csv', 'xlsx'])('comes back whole from %s, and adds nothing when it is sent back', async (format) => {
    const [user, other] = [await filled(), newUser()];
    await bring(other, await exported(user, { format }));
    expect(await facts(other)).toEqual(await facts(user));
    expect(await bring(user, await exported(other, { format }))).toMatchObject({
      imported: 0,
      possibleDuplicateCount: 0,
    });
  });

  it.each(['csv', 'xlsx'])('keeps its stated balances and its empty accounts through %s', async (format) => {
    const [user, other] = [await filled(), newUser()];
    await user.open({ 备用: 'bank' });
    await user.ok('set_balance', { account: '钱包', amount: 100, date: '2026-03-10' });
    await bring(other, await exported(user, { format }));
    expect(await balances(other)).toEqual({ 钱包: 100, 'Li; Jr=': 360, usd: 100, 备用: 0 });
  });

  it.each(['csv', 'xlsx'])("keeps a loan's rate and a card's days through %s, and is undone whole", async (format) => {
    const [user, other] = [newUser(), newUser()];
    await user.open({
      房贷: { kind: 'loan', interestRate: 3.125 },
      Visa: { kind: 'card', statementDay: 5, dueDay: 25 },
    });
    await user.add({ account: 'Visa' });
    const categoriesOf = async (one: User) => JSON.stringify(await one.ok('list_categories'));
    const { changeId } = await bring(other, await exported(user, { format }));
    expect((await other.ok('list_accounts')).accounts).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: '房贷', interestRate: 3.125 }),
        expect.objectContaining({ name: 'Visa', statementDay: 5, dueDay: 25 }),
      ]),
    );
    expect(await categoriesOf(other)).toContain('贷款利息');
    await other.ok('undo', { changeId });
    expect(await balances(other)).toEqual({});
    expect(await categoriesOf(other)).not.toContain('贷款利息');
    expect((await exported(user, { format: 'beancount' })).toString()).toContain('name: "房贷"\n  rate: 3.125');
  });

  it('takes no rate or day that an account could not be given', async () => {
    const [user, other] = [await newUser().open({ 房贷: { kind: 'loan', interestRate: 3 } }), newUser()];
    await bring(other, (await exported(user)).toString().replace('rate=3', 'rate=1e3;dueDay=32'));
    const [{ name, interestRate, dueDay }] = (await other.ok('list_accounts')).accounts;
    expect([name, interestRate ?? null, dueDay ?? null]).toEqual(['房贷', null, null]);
  });

  it('is written as Beancount, with its stated balances', async () => {
    const user = await filled();
    await user.ok('set_balance', { account: '钱包', amount: 100, date: '2026-03-10' });
    const text = (await exported(user, { format: 'beancount' })).toString();
    expect(text).toContain('  Assets:Bank:Usd  100.00 USD\n  Equity:Conversions  -100.00 USD');
    expect(text).toMatch(/"Opening balance"\n {2}Assets:Wallet:\S*钱包 {2}1356\.20 CNY/);
    expect(text).toMatch(/2026-03-11 balance Assets:Wallet:\S*钱包 {2}100\.00 CNY/);
  });
});
