import writeXlsxFile from 'write-excel-file/node';
import { wechat } from '../../../../libs/ledger/bills/src/testing/samples.js';
import { household, LANDS } from '../testing/households.js';
import { share, useLedger, type User } from '../testing/ledger-under-test.js';

const { toolset, newUser } = useLedger();

const upload = async (user: User, content: string | Buffer) =>
  (await toolset().files.save(user.id, { name: 'bill.csv', contentType: 'text/csv', content })).id;
const bring = async (user: User, bill: string | Buffer, args = {}) =>
  user.ok('import_bill', { fileId: await upload(user, bill), ...args });
const bank = (...rows: string[]) => ['Date,Description,Amount', ...rows.map((row) => `2026-03-${row}`)].join('\n');
const book = (user: User, account: string, ...rows: string[]) =>
  bring(user, bank(...rows), { account, positiveIs: 'income' });
const ofx = (number: string, ...rows: [day: string, amount: number, id: string, more?: string][]) =>
  `OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>${number}</BANKACCTFROM><BANKTRANLIST>${rows
    .map(
      ([day, amount, id, more = '']) =>
        `<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>202603${day}<TRNAMT>${amount}<FITID>${id}${more}<NAME>Kiosk</STMTTRN>`,
    )
    .join('')}</BANKTRANLIST></STMTRS></OFX>`;
const sums = async (user: User) => {
  const [{ spent = 0, income = 0 } = {}] = (await user.ok('get_summary')).totals;
  return [spent, income];
};
const reviews = async (user: User) => (await user.ok('list_reviews', { pageSize: 200 })).reviews;
const answer = async (user: User, reply: string, more = {}) =>
  user.ok('answer_review', { id: (await reviews(user))[0].id, answer: reply, ...more });
const american = (accounts: Record<string, string | object> = { Main: 'bank', Visa: 'card' }) =>
  newUser({ locale: 'en-US', currency: 'USD', now: '2026-04-30T12:00:00Z' }).open(accounts);
const lunch = (user: User, more = {}) =>
  user.add({ title: 'lunch', category: 'Food', amount: 12, date: '2026-03-14', ...more });

describe('a typed entry and its row', () => {
  it('are one entry when the row came first, and the answer says so', async () => {
    const user = await american();
    await book(user, 'Visa', '16,ZORK DELI,-12.00');
    const before = await user.items();
    const { message, item, changeId } = await lunch(user, { account: 'Visa' });
    expect(message).toContain('counts once: ZORK DELI $12');
    expect(item).toMatchObject({
      title: 'lunch',
      merchant: 'ZORK DELI',
      sides: [{ from: 'typed' }, { from: 'bill', date: '2026-03-16' }],
    });
    expect([await user.items(), await reviews(user)]).toEqual([[item], []]);
    // The line keeps its booking day.
    expect([(await user.balances({ date: '2026-03-15' })).Visa, (await user.balances()).Visa]).toEqual([0, -12]);
    await user.ok('undo', { changeId });
    expect([await user.items(), (await book(user, 'Visa', '16,ZORK DELI,-12.00')).imported]).toEqual([before, 0]);
  });

  it.each(['first', 'last'])("are parted by a member, and the row that came %s stays its importer's", async (order) => {
    const [ann, sam] = ['Ann', 'Sam'].map((userName) => newUser({ userName, locale: 'en-US', currency: 'USD' }));
    const shared = await share(ann!, [sam!]);
    const [importer, typist] = [ann!.in(shared), sam!.in(shared)];
    await importer.open({ Joint: { kind: 'bank', clear: ['owner'] } });
    const steps = [() => book(importer, 'Joint', '16,ZORK DELI,-12.00'), () => lunch(typist)];
    for (const step of order === 'first' ? steps : steps.toReversed()) await step();
    expect(await typist.items()).toHaveLength(1);
    await answer(typist, 'different');
    expect(await typist.items()).toMatchObject([
      { title: 'ZORK DELI', author: { name: 'Ann' } },
      { title: 'lunch', author: { name: 'Sam' } },
    ]);
  });

  it("are one when a schedule's occurrence comes after the row", async () => {
    const user = await american();
    await book(user, 'Main', '16,OAK LETTINGS,-800.00');
    const rent = {
      amount: 800,
      title: 'Rent',
      category: 'Housing',
      account: 'Main',
      every: 'month',
      start: '2026-03-14',
      count: 2,
    };
    const { schedule } = await user.ok('edit_schedule', { action: 'add', ...rent });
    expect(await user.items()).toMatchObject([
      { date: '2026-04-14' },
      { merchant: 'OAK LETTINGS', scheduleId: schedule.id },
    ]);
  });

  it('keep an account that the user named, and give up one that the default supplied', async () => {
    const user = await american({ Main: { kind: 'bank', isDefault: true }, Visa: 'card' });
    await lunch(user);
    await lunch(user, { amount: 20, account: 'Main' });
    await book(user, 'Visa', '14,ZORK,-12.00', '14,QUUX,-20.00');
    expect(await user.balances()).toEqual({ Main: -20, Visa: -32 });
    expect(await reviews(user)).toMatchObject([
      { assumed: 'same', sides: [{ text: 'lunch', account: 'Main' }, { account: 'Visa' }] },
    ]);
    await answer(user, 'different');
    expect([await user.balances(), await reviews(user)]).toEqual([{ Main: -32, Visa: -32 }, []]);
  });

  it('can be parted, and stay apart', async () => {
    const user = await american();
    const { item } = await lunch(user, { account: 'Visa' });
    await book(user, 'Visa', '15,ZORK,-12.00');
    await user.ok('update_item', { id: item.id, separate: true });
    await book(user, 'Visa', '15,ZORK,-12.00', '25,QUUX,-12.00');
    expect(await user.items()).toMatchObject([{ title: 'QUUX' }, { title: 'ZORK', date: '2026-03-15' }, item]);
    expect(await user.call('update_item', { id: item.id, separate: true })).toMatchObject({
      code: 'nothing_to_change',
    });
  });

  it('stay one through a new category, and change partners with a new amount', async () => {
    const user = await american();
    const { id } = (await lunch(user, { account: 'Visa' })).item;
    await book(user, 'Visa', '14,STARBUCKS,-12.00', '15,ZORK,-21.00');
    await user.ok('update_item', { id, category: 'Transport', title: 'taxi' });
    await book(user, 'Main', '20,QUUX,-12.00');
    expect(await sums(user)).toEqual([45, 0]);
    const { message } = await user.ok('update_item', { id, amount: 21 });
    expect(message).toMatch(/counts once: ZORK.*counted apart: STARBUCKS/);
    expect(await user.items({ account: 'Visa', sort: 'largest' })).toMatchObject([
      { id, title: 'taxi', category: 'Transport' },
      { title: 'STARBUCKS' },
    ]);
  });

  it('go together when deleted, and meet when a deletion is undone', async () => {
    const user = await american();
    const deletion = await user.ok('delete_item', { id: (await lunch(user, { account: 'Visa' })).item.id });
    await book(user, 'Visa', '15,ZORK,-12.00');
    const { item } = await user.ok('undo', { changeId: deletion.changeId });
    expect([await sums(user), item.merchant]).toEqual([[12, 0], 'ZORK']);
    await user.ok('delete_item', { id: item.id });
    await book(user, 'Visa', '15,ZORK,-12.00');
    expect(await user.items()).toEqual([]);
  });

  it("are one with the bank's SMS, however often that is pasted", async () => {
    const user = await american();
    const sms = { title: 'ZORK', account: 'Visa', sms: 'Visa: $12.00 at ZORK, 12:10' };
    await lunch(user, sms);
    expect(await lunch(user, { ...sms, sms: ` ${sms.sms}\n` })).toMatchObject({ isRepeat: true });
    await lunch(user, { account: 'Visa' });
    await book(user, 'Visa', '16,ZORK 0042,-12.00');
    expect(await user.items()).toMatchObject([
      { title: 'lunch', sides: [{ from: 'typed' }, { from: 'sms' }, { from: 'bill' }] },
    ]);
    await lunch(user, { ...sms, sms: 'Visa: $12.00 at ZORK, 18:45' });
    expect(await sums(user)).toEqual([24, 0]);
  });
});

describe('a review', () => {
  it('shows in the preview and the summary, and after "different" the next best pair is tried', async () => {
    const user = await american();
    await lunch(user);
    const bill = bank('14,ZORK,-12.00', '17,QUUX,-12.00');
    const args = { account: 'Visa', positiveIs: 'income' };
    expect(await bring(user, bill, { ...args, dryRun: true })).toMatchObject({
      reviewCount: 1,
      pairs: [
        {
          row: 2,
          joined: true,
          sides: [
            { text: 'ZORK', account: 'Visa', row: 2 },
            { text: 'lunch', account: null },
          ],
        },
      ],
    });
    await bring(user, bill, args);
    const inReview = async (month: string) => (await user.ok('get_summary', { month })).inReview;
    expect([await inReview('2026-03'), (await inReview('2026-04')).count]).toEqual([
      { count: 1, amounts: [{ currency: 'USD', amount: 12 }] },
      0,
    ]);
    const first = await reviews(user);
    const { changeId } = await answer(user, 'different');
    expect(await reviews(user)).toMatchObject([{ sides: [{ text: 'lunch' }, { text: 'QUUX' }] }]);
    await user.ok('undo', { changeId });
    expect(await reviews(user)).toEqual(first);
    expect([(await answer(user, 'same')).remaining, await sums(user)]).toEqual([0, [24, 0]]);
  });

  it('is answered with others as one change, which a model must have approved', async () => {
    const user = await american();
    for (const amount of [12, 13]) await lunch(user, { amount, account: 'Visa' });
    await book(user, 'Visa', '14,UBER TRIP,-12.00', '14,UBER TRIP,-13.00');
    const open = await reviews(user);
    expect([open.map(({ assumed }) => assumed), await sums(user)]).toEqual([
      ['different', 'different'],
      [50, 0],
    ]);
    const answers = open.map(({ id }) => ({ id, answer: 'same' }));
    expect(await user.call('answer_review', { id: open[0].id, answer: 'income' })).toMatchObject({
      code: 'invalid_arguments',
    });
    const { message, seal } = await user.preview('answer_review', { answers });
    expect(message).toContain('lunch = UBER TRIP');
    await user.ok('answer_review', { answers }, { caller: 'model', seal });
    expect([await sums(user), (await user.call('answer_review', answers[0])).code]).toEqual([[25, 0], 'not_found']);
  });

  it("of a transfer's type is settled by the other account's bill, whatever that calls it", async () => {
    const user = await american({ Main: 'bank', Rainy: 'bank' });
    await book(user, 'Main', '14,TRANSFER 99,-200.00');
    expect(await reviews(user)).toMatchObject([{ kind: 'type', assumed: 'expense' }]);
    await book(user, 'Rainy', '17,ZORK,200.00');
    expect([await reviews(user), await user.items()]).toMatchObject([
      [],
      [{ type: 'transfer', account: 'Main', toAccount: 'Rainy' }],
    ]);
    expect(await user.balances({ date: '2026-03-16' })).toEqual({ Main: -200, Rainy: 0 });
  });

  it('of a transfer with one side offers the account, and then a rule', async () => {
    const user = newUser();
    const fund = (day: string, id: number) =>
      `2026-03-${day} 10:00:00,基金申购,某基金,/,/,¥500.00,零钱,支付成功,${id},/,/`;
    await bring(user, wechat(fund('02', 1)));
    const [{ newAccount }] = await reviews(user);
    expect(newAccount).toEqual({ name: '某基金', kind: 'investment' });
    const { offeredRules } = await answer(user, 'transfer', { account: newAccount.name });
    await user.ok('edit_rule', { action: 'add', ...offeredRules[0] });
    await bring(user, wechat(fund('12', 2)));
    expect([await user.balances(), await reviews(user)]).toEqual([{ 微信: -1000, 某基金: 1000 }, []]);
  });

  it('is never sure of a purchase as one side of a transfer', async () => {
    const user = await american();
    await book(user, 'Visa', '14,STARBUCKS,-25.00');
    await book(user, 'Main', '15,J DOE,25.00');
    expect([await sums(user), await reviews(user)]).toMatchObject([
      [25, 25],
      [{ assumed: 'different', isTransfer: true }],
    ]);
  });
});

describe('a rule', () => {
  it('is offered by a correction, and changes the past as one change', async () => {
    const user = await american();
    await book(user, 'Main', '13,STARBUCKS 100234,-5.00', '14,STARBUCKS 100871,-6.00', '15,STARBUCKSX,-7.00');
    const categories = async () => (await user.items()).map(({ category }) => category).reverse();
    const { offeredRule } = await user.ok('update_item', { id: (await user.items()).at(-1).id, category: 'Work' });
    expect(offeredRule).toEqual({ counterparty: 'STARBUCKS', category: 'Work' });
    const { changed, changeId } = await user.ok('edit_rule', { action: 'add', ...offeredRule, applyToPast: true });
    expect([changed, await categories(), (await user.ok('list_rules')).rules]).toEqual([
      1,
      ['Work', 'Work', 'Other'],
      [offeredRule],
    ]);
    await user.ok('undo', { changeId });
    expect([await categories(), (await user.ok('list_rules')).total]).toEqual([['Work', 'Food', 'Other'], 0]);
    await user.ok('edit_rule', { action: 'add', ...offeredRule });
    expect((await user.ok('edit_rule', { action: 'apply' })).changed).toBe(1);
    await user.ok('edit_rule', { action: 'remove', counterparty: 'starbucks' });
    expect((await user.ok('list_changes')).changes[0].description).toBe('the removal of the rule STARBUCKS → Work');
  });

  it('leaves a row that the matcher pairs, also later', async () => {
    const user = await newUser().open({ 卡: { kind: 'bank', last4: '1024' }, 微信: 'wallet' });
    await user.ok('edit_rule', { action: 'add', counterparty: '财付通', account: '微信' });
    await book(user, '卡', '06,财付通,-35.00', '07,财付通,-200.00');
    await bring(
      user,
      wechat('2026-03-05 12:10:31,商户消费,巷口面馆,牛肉面,支出,¥35.00,江城银行(1024),支付成功,41,m1,/'),
    );
    expect([await user.balances(), await sums(user)]).toEqual([{ 卡: -235, 微信: 200 }, [35, 0]]);
  });

  it('is made from the preview for what would be under Other', async () => {
    const user = await american();
    const [bill, args] = [bank('13,ZORK,-5.00', '14,ZORK,-6.00'), { positiveIs: 'income' }];
    expect((await bring(user, bill, { ...args, dryRun: true })).unsortedMerchants).toEqual([
      { merchant: 'ZORK', count: 2 },
    ]);
    await user.ok('sort_merchants', { groups: [{ category: 'Pets', merchants: ['ZORK'] }] });
    expect((await bring(user, bill, args)).unsorted).toBe(0);
  });
});

describe("a bill's rows", () => {
  it('are taken as one under new ids, with a review', async () => {
    const user = await american({});
    for (const download of ['a', 'b', 'c'])
      await bring(user, ofx('11112222', ['10', -5, `${download}1`], ['10', -5, `${download}2`]));
    expect([await sums(user), (await reviews(user)).length]).toEqual([[10, 0], 4]);
    await answer(user, 'different');
    expect(await sums(user)).toEqual([15, 0]);
  });

  it('go when the bank takes them back', async () => {
    const user = await american({});
    const first = ofx('11112222', ['10', -50, 'a']);
    for (const bill of [first, ofx('11112222', ['10', -5, 'b', '<CORRECTFITID>a<CORRECTACTION>REPLACE']), first])
      await bring(user, bill);
    expect(await sums(user)).toEqual([5, 0]);
  });

  it('go to the account with their whole number, and name another by it', async () => {
    const user = await american({});
    for (const number of ['11112222', '99992222']) await bring(user, ofx(number, ['10', -5, 'a']));
    const [first] = Object.keys(await user.balances());
    await book(user, first, '20,TO 99992222,-40.00');
    expect([Object.values(await user.balances()).sort(), await sums(user)]).toEqual([
      [-45, 35],
      [10, 0],
    ]);
  });

  it("go to the wallet of the bill's holder", async () => {
    const user = newUser();
    const of = (holder: string, id: number) =>
      `微信昵称：[${holder}]\n${wechat(`2026-03-05 12:10:3${id},商户消费,面馆,面,支出,¥8.00,零钱,支付成功,${id},m,/`)}`;
    for (const [at, holder] of ['甲', '乙', '甲'].entries()) await bring(user, of(holder, at + 1));
    expect(await user.balances()).toEqual({ 微信: -16, '微信 (乙)': -8 });
  });

  it("do not take another member's entry that names no account", async () => {
    const [user, partner] = [await american({}), await american({})];
    const id = await share(user, [partner]);
    await user.in(id).open({ Visa: 'card' });
    await lunch(partner.in(id));
    await book(user.in(id), 'Visa', '14,STARBUCKS,-12.00');
    expect(await reviews(user.in(id))).toMatchObject([{ assumed: 'different' }]);
  });

  it('count once on two sheets of a workbook', async () => {
    const user = await american();
    const data = bank('13,ZORK,-5.00', '13,ZORK,-5.00')
      .split('\n')
      .map((line) => line.split(','));
    const workbook = await writeXlsxFile(['One', 'Two'].map((sheet) => ({ sheet, data }))).toBuffer();
    expect([
      await bring(user, workbook, { positiveIs: 'income' }),
      await bring(user, workbook, { positiveIs: 'income' }),
    ]).toMatchObject([{ imported: 2, duplicates: 2 }, { imported: 0 }]);
  });

  it('move, with their closing balance, when the whole bill is given another account', async () => {
    const user = await american({ Wrong: 'bank', Right: 'bank' });
    await lunch(user, { account: 'Right' });
    const bill = 'Date,Description,Amount,Balance\n2026-03-13,PAY,100.00,100.00\n2026-03-14,ZORK,-12.00,88.00';
    await bring(user, bill, { account: 'Wrong' });
    expect(await bring(user, bill, { account: 'Right' })).toMatchObject({ imported: 0, placed: 2 });
    expect([await user.balances(), await sums(user)]).toEqual([{ Wrong: 0, Right: 88 }, [12, 100]]);
  });

  it('are compared with the book', async () => {
    const user = await american();
    await lunch(user, { account: 'Main' });
    const { bookChecks, warnings } = await book(user, 'Main', '13,ZORK,-5.00', '15,QUUX,-6.00');
    expect(bookChecks).toMatchObject([{ account: 'Main', startDate: '2026-03-13', agrees: false, difference: -12 }]);
    expect(warnings).toContainEqual(expect.stringContaining('$12 more out'));
  });

  it('that PayPal passed on to a card are one payment, with a deposit row or without', async () => {
    const user = await american();
    const paypal = `Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Transaction ID
03/15/2026,09:00:02,PDT,Kite Shop,Express Checkout Payment,Completed,USD,-25.00,0.00,-25.00,A2
03/15/2026,09:00:02,PDT,,General Credit Card Deposit,Completed,USD,25.00,0.00,25.00,A3
03/20/2026,09:00:02,PDT,Yarn Shop,Express Checkout Payment,Completed,USD,-9.00,0.00,-9.00,A4`;
    await user.add({ title: 'kite', category: 'Shopping', amount: 25, account: 'Visa', date: '2026-03-15' });
    await bring(user, paypal);
    await book(user, 'Visa', '17,PAYPAL *KITE,-25.00', '21,PAYPAL *YARN,-9.00');
    expect((await bring(user, paypal)).imported).toBe(0);
    expect([await user.balances(), await sums(user), await reviews(user)]).toEqual([
      { Main: 0, Visa: -34, PayPal: 0 },
      [34, 0],
      [],
    ]);
  });
});

describe('two statements of one account', () => {
  const days = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, at) => String(first + at));
  const asOfx = (some: string[]) => ofx('11112222', ...some.map((day): [string, number, string] => [day, -5, day]));

  it.each([
    [days(10, 20), days(16, 26)],
    [days(16, 26), days(10, 20)],
  ])('share a daily purchase only on the days that both cover', async (inCsv, inOfx) => {
    const user = await american();
    await book(user, 'Main', ...inCsv.map((day) => `${day},Kiosk,-5.00`));
    await bring(user, asOfx(inOfx), { account: 'Main' });
    expect(await sums(user)).toEqual([17 * 5, 0]);
  });

  it('meet where one gives the day of a purchase, and the other that of its booking', async () => {
    const user = await american();
    const rows = days(10, 18).map((day) => `2026-03-${day},2026-03-${Number(day) + 4},Kiosk,-5.00`);
    const csv = ['Transaction Date,Post Date,Description,Amount', ...rows].join('\n');
    await bring(user, csv, { account: 'Main', positiveIs: 'income' });
    await bring(user, asOfx(days(17, 26)), { account: 'Main' });
    expect(await sums(user)).toEqual([13 * 5, 0]);
    expect(await user.balances({ date: '2026-03-16' })).toMatchObject({ Main: -15 });
  });

  it('are one under new ids in one upload too', async () => {
    const user = await american({});
    const row = (id: string) => ['2026-03-10', 'Kiosk', '-5.00', id];
    const sheets = ['a', 'b'].map((sheet) => ({
      sheet,
      data: [['Date', 'Description', 'Amount', 'Transaction ID'], row(`${sheet}1`), row(`${sheet}2`)],
    }));
    const workbook = await writeXlsxFile(sheets).toBuffer();
    await bring(user, workbook, { positiveIs: 'income' });
    expect((await bring(user, workbook, { positiveIs: 'income' })).imported).toBe(0);
    expect([await sums(user), (await reviews(user)).length]).toEqual([[10, 0], 2]);
  });
});

describe('an account under two names', () => {
  it("is asked about where a wallet names a card's digits, and the statement's account has none", async () => {
    const user = await newUser().open({ 工资卡: 'bank' });
    await bring(
      user,
      wechat('2026-03-05 12:10:31,商户消费,巷口面馆,牛肉面,支出,¥35.00,江城银行(1024),支付成功,41,m1,/'),
    );
    await book(user, '工资卡', '06,财付通,-35.00');
    expect([await sums(user), await reviews(user)]).toMatchObject([[35, 0], [{ assumed: 'same' }]]);
  });

  it('gets a review for each payment that both had when they are merged, and keeps its totals until then', async () => {
    const user = await american({ Chase: 'bank', Checking: 'bank' });
    await lunch(user, { account: 'Chase' });
    await book(user, 'Chase', '10,Kiosk,-5.00', '11,QUUX,-7.00');
    await book(user, 'Checking', '11,QUUX,-7.00', '14,ZORK,-12.00');
    await bring(user, ofx('11112222', ['10', -5, 'a']), { account: 'Checking' });
    const merge = () => user.ok('edit_account', { action: 'merge', name: 'Checking', to: 'Chase' });
    const { changeId, message } = await merge();
    expect(message).toContain('duplicates to review: 3');
    await user.ok('undo', { changeId });
    expect(await reviews(user)).toEqual([]);
    await merge();
    const open = await reviews(user);
    await book(user, 'Chase', '28,OTHER,-5.00');
    expect([await sums(user), await reviews(user)]).toEqual([[53, 0], open]);
    await user.ok('answer_review', { answers: open.map(({ id }) => ({ id, answer: 'same' })) });
    expect([await user.balances(), await reviews(user)]).toEqual([{ Chase: -29 }, []]);
  });
});

describe('the undo of an earlier change', () => {
  it('gives a row to the entry that was typed a second time', async () => {
    const user = await american();
    await book(user, 'Visa', '15,ZORK,-12.00');
    const { changeId } = await lunch(user, { account: 'Visa' });
    await lunch(user, { account: 'Visa', date: '2026-03-12' });
    const undone = await user.ok('undo', { changeId });
    expect([await user.items(), await user.balances()]).toMatchObject([[{ merchant: 'ZORK' }], { Visa: -12 }]);
    await user.ok('undo', { changeId: undone.changeId });
    expect([await sums(user), await user.balances()]).toMatchObject([[24, 0], { Visa: -24 }]);
  });

  it("lets an entry that loses an import's row meet another's", async () => {
    const user = await american({ Main: { kind: 'bank', isDefault: true }, Visa: 'card' });
    await lunch(user);
    const { changeId } = await book(user, 'Main', '14,ZORK,-12.00');
    await book(user, 'Visa', '15,QUUX,-12.00');
    await user.ok('undo', { changeId });
    expect([await user.items(), await user.balances(), await reviews(user)]).toMatchObject([
      [{ title: 'lunch', merchant: 'QUUX' }],
      { Main: 0, Visa: -12 },
      [{ assumed: 'same' }],
    ]);
  });
});

it("joins a transfer that took a week, if a row names the other's account", async () => {
  const user = await american({ Main: 'bank', Rainy: { kind: 'bank', last4: '4417' } });
  await book(user, 'Main', '10,TRANSFER TO 4417,-200.00', '10,QUUX,-30.00');
  await book(user, 'Rainy', '16,ZORK,200.00', '16,ZORK,30.00');
  expect([await user.balances(), await sums(user), await reviews(user)]).toMatchObject([
    { Main: -230, Rainy: 230 },
    [30, 30],
    [{ assumed: 'same', isTransfer: true }],
  ]);
});

it("gives a card's running balance by the days on which it booked its lines", async () => {
  const user = await american();
  await user.ok('set_balance', { account: 'Visa', amount: -100, date: '2026-03-15' });
  await lunch(user, { account: 'Visa' });
  await book(user, 'Visa', '15,QUUX,-5.00', '17,ZORK,-12.00');
  const on = async (day: number) => (await user.balances({ date: `2026-03-${day}` })).Visa;
  expect([await on(14), await on(16), await on(17)]).toEqual([-95, -100, -112]);
  expect((await user.ok('list_account_items', { account: 'Visa' })).items).toMatchObject([
    { title: 'lunch', bookedOn: '2026-03-17', balance: -112 },
    { title: 'QUUX', balance: -100 },
  ]);
});

it('gives back the book as it was, at each undo of what a household did', async () => {
  const home = household(LANDS.American, 1);
  const user = await american(Object.fromEntries(home.accounts.map(({ name, kind }) => [name, kind])));
  const state = async () => [await user.items(), await reviews(user), await user.balances({ date: '2026-01-08' })];
  const states = [];
  const step = async (tool: string, args: object) => {
    states.push(await state());
    await user.ok(tool, args);
  };
  for (const arrival of home.arrivals) {
    const reports = arrival.filter(({ date, kind, foreign }) => date < '2026-01-13' && kind !== 'wallet' && !foreign);
    const [{ bill, text, date, amountMinor, category, account, other, kind } = {} as any] = reports;
    const rows = reports.map(
      (one) => `${one.date},${one.text},${(one.isIncoming ? one.amountMinor : -one.amountMinor) / 100}`,
    );
    const typed = {
      title: text,
      date,
      amount: amountMinor / 100,
      category,
      account,
      toAccount: other,
      sms: kind === 'sms' ? text : undefined,
    };
    if (bill)
      await step('import_bill', {
        fileId: await upload(user, ['Date,Description,Amount', ...rows].join('\n')),
        account: bill,
        positiveIs: 'income',
      });
    else if (kind) await step('create_item', typed);
  }
  for (const [at, { id, kind }] of (await reviews(user)).slice(0, 2).entries()) {
    await step('answer_review', { id, answer: kind === 'type' ? 'transfer' : at ? 'same' : 'different' });
  }
  const [parted, edited, deleted] = (await user.items()).filter(({ sides }) => sides);
  await step('update_item', { id: parted.id, separate: true });
  await step('update_item', { id: edited.id, amount: 1 });
  await step('delete_item', { id: deleted.id });
  for (const before of states.reverse()) {
    await user.ok('undo');
    expect(await state()).toEqual(before);
  }
});
