import { buffer } from 'node:stream/consumers';
import { ownBookId } from '../core/book/book.js';
import { useLedger, type User } from '../testing/ledger-under-test.js';
import { alipayApp, alipayWeb, wechat, WECHAT_ROWS as W } from '../../../../libs/ledger/bills/src/testing/samples.js';

const { toolset, newUser } = useLedger();

const upload = async (user: User, content: string | Buffer): Promise<string> =>
  (await toolset().files.save(user.id, { name: 'bill.csv', contentType: 'text/csv', content })).id;
const bring = async (user: User, bill: string | Buffer, args = {}) =>
  user.ok('import_bill', { fileId: await upload(user, bill), ...args });
const counts = ({ imported, duplicates }) => [imported, duplicates];
const spent = async (user: User): Promise<number> => (await user.ok('get_summary')).totals[0]?.spent ?? 0;
const bank = (...rows: string[]): string => ['Date,Description,Amount', ...rows].join('\n');

const MARCH = wechat(W.lunch, W.fare, W.sameFare, W.ticket);

describe('importing a bill', () => {
  it('accounts for every row, and counts a card repayment as a transfer', async () => {
    const user = newUser();
    const result = await bring(user, wechat(W.lunch, W.repayment, W.fare.replace('支付成功', '支付失败')));
    expect(result).toMatchObject({
      imported: 2,
      duplicates: 0,
      skipped: [{ row: 7, reason: expect.stringContaining('支付失败') }],
    });
    expect(await user.items()).toMatchObject([
      { type: 'transfer', amount: 1200 },
      { type: 'expense', amount: 35, category: '餐饮' },
    ]);
    expect(await spent(user)).toBe(35);
  });

  it('as a dry run, gives the same counts and changes nothing', async () => {
    const user = newUser();
    const dry = await bring(user, MARCH, { dryRun: true });
    expect(dry).toMatchObject({ imported: 4, totals: [{ currency: 'CNY', spent: 343 }] });
    expect([dry.sample[0].category, dry.changeId, await user.items()]).toEqual(['交通', undefined, []]);
    expect(await bring(user, MARCH)).toMatchObject({ imported: 4, totals: dry.totals });
  });

  it("asks in the user's language what the file leaves open, and takes the answer", async () => {
    const user = newUser();
    const fileId = await upload(user, '01/02/2026,Tea,-3');
    const columns = { date: 1, description: 2, amount: 3 };
    expect(await user.call('import_bill', { fileId, columns })).toMatchObject({
      code: 'ambiguous_bill',
      argument: 'dateOrder',
      choices: ['dmy', 'mdy'],
      message: expect.stringContaining('日月顺序'),
    });
    await user.ok('import_bill', { fileId, columns, dateOrder: 'dmy', currency: 'gbp' });
    expect(await user.items()).toMatchObject([{ date: '2026-02-01', title: 'Tea', currency: 'GBP' }]);
  });

  it("does not find another user's file", async () => {
    const fileId = await upload(newUser(), MARCH);
    expect(await newUser().call('import_bill', { fileId })).toMatchObject({ code: 'not_found' });
  });

  it('gives a model short lists with true counts', async () => {
    const user = newUser();
    const fileId = await upload(user, bank('2026-03-01,A,-1', ...Array(30).fill('2026-03-01,B,0')));
    const result = await user.ok('import_bill', { fileId }, { caller: 'model' });
    expect([result.skipped.length, result.skippedCount]).toEqual([10, 30]);
  });
});

describe('nothing is added twice', () => {
  it('by the same bill, even after its entries were edited or deleted', async () => {
    const user = newUser();
    await bring(user, MARCH);
    const [ticket, fare] = await user.items();
    await user.ok('update_item', { id: ticket.id, amount: 1, date: '2020-01-01', title: 'x' });
    await user.ok('delete_item', { id: fare.id });
    expect(counts(await bring(user, MARCH))).toEqual([0, 4]);
  });

  it('but an import that was undone can be made again', async () => {
    const user = newUser();
    await user.ok('undo', { changeId: (await bring(user, MARCH)).changeId });
    expect(await user.items()).toEqual([]);
    expect(counts(await bring(user, MARCH))).toEqual([4, 0]);
  });

  it.each([
    ['first', false],
    ['second', true],
  ])('when the %s copy lost its ids and seconds in a spreadsheet', async (_which, cleanFirst) => {
    const resaved = MARCH.replace(/"?42\d{26}"?\t/g, '4.2E+27').replace(/(\d\d:\d\d):\d\d/g, '$1');
    const user = newUser();
    expect(counts(await bring(user, cleanFirst ? MARCH : resaved))).toEqual([4, 0]);
    expect(counts(await bring(user, cleanFirst ? resaved : MARCH))).toEqual([0, 4]);
  });

  it('by a later export, whose refund is added once', async () => {
    const user = newUser();
    await bring(user, MARCH);
    const later = wechat(W.refundedTicket.replace('铁路客服', '铁路新名'), W.refund);
    expect([counts(await bring(user, later)), counts(await bring(user, later))]).toEqual([
      [1, 1],
      [0, 2],
    ]);
    expect(await spent(user)).toBe(58);
  });

  it("by a refund that grows in its purchase's column, and then shows as a row", async () => {
    const user = newUser();
    const purchase = (refunded, day) =>
      `81,T1,2026-03-02 10:00:01,2026-03-${day} 11:00:01,担保,书店,词典,90.00,支出,交易成功,${refunded},已支出`;
    for (const [refunded, day, left] of [
      [0, '02', 90],
      [30, '09', 60],
      [50, '11', 40],
      [50, '11', 40],
    ]) {
      await bring(user, alipayWeb(purchase(refunded, day)));
      expect(await spent(user)).toBe(left);
    }
    const fromApp = alipayApp(
      '2026-03-02 10:00:01,文化休闲,书店,/,词典,支出,90.00,余额,交易成功,81,T1,',
      '2026-03-11 11:00:02,退款,书店,/,退款-词典,不计收支,20.00,余额,退款成功,81_2,T1,',
    );
    expect(counts(await bring(user, fromApp))).toEqual([0, 2]);
  });

  it('while look-alike purchases all stay, in one bill or in two', async () => {
    const user = newUser();
    await bring(user, wechat(W.fare));
    expect(counts(await bring(user, wechat(W.sameFare)))).toEqual([1, 0]);
    const tea = '2026-03-20,TEA ROOM,-3.00';
    await bring(user, bank(tea, tea));
    expect(counts(await bring(user, bank(tea, tea, tea)))).toEqual([1, 2]);
  });

  it('by an overlapping bill whose texts stand in unnamed columns', async () => {
    const user = newUser();
    const tea = '2026-03-20,-3.00,Tea room,Card';
    await bring(user, tea);
    expect(counts(await bring(user, `${tea}\n2026-03-21,-9.00,Shop,Standing order to a landlord`))).toEqual([1, 1]);
  });

  it('by many imports at once', async () => {
    const user = newUser();
    const results = await Promise.all(Array.from({ length: 8 }, () => bring(user, MARCH)));
    expect(results.map(({ imported }) => imported).sort()).toEqual([0, 0, 0, 0, 0, 0, 0, 4]);
    expect(await spent(user)).toBe(343);
  });

  it('by a year of overlapping bills at once', async () => {
    const user = newUser();
    const days = Array.from({ length: 12 }, (_, at) => `2026-03-${at + 10},SHOP,-1`);
    await Promise.all(days.map((day) => bring(user, bank('2026-03-01,SHOP,-1', day))));
    expect(await spent(user)).toBe(13);
  });

  it('by one call delivered twice at once, and what the loser staged is swept away', async () => {
    const user = newUser();
    const args = { fileId: await upload(user, MARCH) };
    const [first, second] = await Promise.all([1, 2].map(() => user.ok('import_bill', args, { key: user.id })));
    expect([first.imported, second, await spent(user)]).toEqual([4, first, 343]);
    await toolset().tick(new Date(Date.now() + 3600_000));
    expect(
      await toolset()
        .connection.collection('entries')
        .countDocuments({ bookId: ownBookId(user.id) }),
    ).toBe(4);
  });
});

describe('a row that matches an entry from elsewhere', () => {
  const typedLunch = async () => {
    const user = newUser();
    return { user, typed: (await user.add({ date: '2026-03-04' })).item };
  };

  it('is pointed out, one to one, and kept apart where the categories clash', async () => {
    const { user, typed } = await typedLunch();
    await user.add({ amount: 4, date: '2026-03-06' });
    await user.add({ amount: 300, date: '2026-03-06' });
    const { imported, possibleDuplicates } = await bring(user, MARCH);
    expect([imported, possibleDuplicates]).toMatchObject([
      3,
      [
        { row: 5, item: { id: typed.id }, merged: true },
        { amount: 4, merged: false },
      ],
    ]);
  });

  it('counts once when merged, also in later imports, until that is undone', async () => {
    const { user, typed } = await typedLunch();
    const result = await bring(user, MARCH, { onMatch: 'merge' });
    expect([...counts(result), result.merged, await spent(user)]).toEqual([3, 1, 1, 343]);
    expect((await user.items()).at(-1)).toMatchObject(typed);
    expect(counts(await bring(user, MARCH))).toEqual([0, 4]);
    await user.ok('undo', { changeId: result.changeId });
    expect(await user.items()).toEqual([typed]);
    expect(counts(await bring(user, MARCH, { onMatch: 'keep' }))).toEqual([4, 0]);
  });

  it('can still be merged after both were kept', async () => {
    const { user } = await typedLunch();
    await bring(user, MARCH, { onMatch: 'keep' });
    const { merged, changeId } = await bring(user, MARCH, { onMatch: 'merge' });
    expect([merged, await spent(user)]).toEqual([1, 343]);
    expect(await bring(user, MARCH, { onMatch: 'merge' })).toMatchObject({ imported: 0, merged: 0 });
    await user.ok('undo', { changeId });
    expect(await spent(user)).toBe(378);
  });

  it("may be another source's row, but not the same source's", async () => {
    const user = newUser();
    await bring(user, wechat(W.fare));
    expect((await bring(user, wechat(W.sameFare))).possibleDuplicates).toEqual([]);
    expect(await bring(user, bank('2026-03-07,TENPAY,-4'), { onMatch: 'merge' })).toMatchObject({
      imported: 0,
      merged: 1,
    });
  });

  it('is merged or kept by a model only with approval', async () => {
    const { user } = await typedLunch();
    const plain = { fileId: await upload(user, MARCH) };
    const merge = { ...plain, onMatch: 'merge' };
    expect((await user.preview('import_bill', { ...merge, dryRun: true })).message).toBeNull();
    expect((await user.preview('import_bill', plain)).message).toBeNull();
    expect((await user.preview('import_bill', { ...plain, onMatch: 'keep' })).message).toContain('两边都保留');
    expect(await user.call('import_bill', merge, { caller: 'model' })).toMatchObject({ success: false });
    const { message, seal } = await user.preview('import_bill', merge);
    expect(message).toContain('巷口面馆 · 牛肉面 = 午饭');
    expect(await user.call('import_bill', merge, { caller: 'model', seal })).toMatchObject({ merged: 1 });
  });
});

it("takes a row's category from its merchant's last, else the bill, else keywords", async () => {
  const user = newUser();
  const row = (day, category, merchant, mark = '支出', status = '交易成功') =>
    `2026-03-${day} 10:00:01,${category},${merchant},/,商品,${mark},${day},余额,${status},${day},,`;
  const categories = async () => (await user.items()).map(({ category }) => category).reverse();
  const refund = row(15, '退款', '球馆', '不计收支', '退款成功');
  await bring(
    user,
    alipayApp(
      row(11, '日用百货', '咖啡馆'),
      row(12, '运动户外', '球馆'),
      row(13, '其他', '大药房'),
      row(14, '', '某某'),
      refund,
    ),
  );
  expect(await categories()).toEqual(['日用', '运动户外', '医疗', '其他', '运动户外']);
  await user.ok('update_item', { id: (await user.items()).at(-1).id, category: '加班' });
  await bring(user, alipayApp(row(16, '日用百货', '咖啡馆')));
  expect((await categories()).at(-1)).toBe('加班');
});

describe('an export', () => {
  const exported = async (user: User, args = {}): Promise<Buffer> =>
    buffer((await toolset().files.find(user.id, (await user.ok('export_items', args)).fileId)).stream());
  const withoutIds = async (user: User) => (await user.items()).map(({ id, merchant, author, ...facts }) => facts);

  it('gives another ledger the same entries, once, and its own ledger nothing', async () => {
    const [user, other] = [newUser(), newUser()];
    await bring(user, wechat(W.refundedTicket, W.refund, W.repayment));
    const odd = [{ title: '=1+1', remark: '+a\n"b"', category: '猫咪' }, { amount: 1.234, currency: 'KWD' }, {}, {}];
    for (const more of odd) await user.add(more);
    const file = await exported(user);
    expect([counts(await bring(other, file)), counts(await bring(other, file))]).toEqual([
      [7, 0],
      [0, 7],
    ]);
    expect(await withoutIds(other)).toEqual(await withoutIds(user));
    await user.ok('delete_item', { id: (await user.items())[0].id });
    expect(await bring(user, file, { onMatch: 'merge' })).toMatchObject({ imported: 0, duplicates: 7, merged: 0 });
  });

  it('holds only what its filters select', async () => {
    const user = newUser();
    await bring(user, MARCH);
    const lines = (await exported(user, { category: '交通', maxAmount: 10 })).toString().trim().split('\r\n');
    expect(lines.slice(1)).toEqual(
      Array(2).fill(expect.stringMatching(/^2026-03-06,支出,交通,4\.00,CNY,江城地铁 · 乘车,,tl-/)),
    );
  });
});
