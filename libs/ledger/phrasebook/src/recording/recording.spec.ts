import type { Args } from '#contracts';
import { sayingIn, type Saying } from '../replies/sayings.js';
import { Chat, householdAccounts } from '../testing/chat.js';

const household = () => new Chat('2026-12-26', householdAccounts());

/** Sends the messages between the ">" marks in turn, and gives what came of the last. */
async function last(messages: string, chat = household()) {
  let outcome;
  for (const message of messages.split(' > ')) outcome = await chat.send(message);
  return outcome!;
}

test.each<[string, Args]>([
  ['瑞幸9.9 微信', { title: '瑞幸', category: '餐饮', amount: 9.9, account: '微信' }],
  ['发工资了，税后到手18652.37，打到工行卡', { title: '工资', category: '工资', type: 'income', account: '工行卡' }],
  ['工资条：应发25000，社保2625，个税722.63，税后18652.37', { category: '工资', amount: 18652.37 }],
  ['咖啡☕️ 18', { amount: 18, category: '餐饮' }],
  ['买了个电饭煲299', { category: '购物' }],
  ['Got a refund of 40 for the jacket', { type: 'refund', title: 'refund for the jacket' }],
  ['高铁票300 > 退票退了285', { type: 'refund', category: '交通' }],
  ['外套300，分类衣物 > 打车400 > 外套退款200', { type: 'refund', category: '衣物' }],
  ['从招行转500到支付宝', { type: 'transfer', account: '招行储蓄卡', toAccount: '支付宝' }],
  ['拉面1200日元，信用卡扣了58', { amount: 1200, currency: 'JPY', account: '招行信用卡', accountAmount: 58 }],
  ['拉面1200日元，折合58元', { amount: 58, currency: 'CNY', remark: '1200 JPY' }],
  [
    '盒马一共286，水果58，日用品92，菜136',
    {
      amount: 286,
      splits: [
        { amount: 194, category: '餐饮' },
        { amount: 92, category: '日用' },
      ],
    },
  ],
  [
    '和老王、Tom吃饭100，我付的，AA',
    {
      splits: [
        { amount: 33.33, category: '餐饮' },
        { amount: 33.33, account: '老王' },
        { amount: 33.34, account: 'Tom' },
      ],
    },
  ],
  ['招行付的午饭35 > 信用卡', { amount: 35, account: '招行信用卡' }],
  ['拉面1200日元，信用卡 > 58', { accountAmount: 58 }],
  ['打车200比索 > MXN', { amount: 200, currency: 'MXN' }],
  ['三杯奶茶 一杯16', { amount: 48 }],
  ['coffee 4.50 x2', { amount: 9 }],
  ['晚饭三四十 > 38', { amount: 38 }],
  ['火锅480，AA > 4个人', { amount: 120 }],
  ['火锅480，AA > 130', { amount: 130 }],
  ['前几天红包200，招行 > 收入 > 昨天', { type: 'income', date: '2026-12-25', account: '招行储蓄卡' }],
  ['入手了一台iPhone 16 > 5999', { title: 'iPhone 16', amount: 5999 }],
  ['午饭35，明天要交房租3000 > 是', { amount: 35 }],
  ['打车43.5，余额48210.33 > yes', { amount: 43.5 }],
])('%s records one entry, with %j', async (messages, args) => {
  const { calls } = await last(messages);
  expect(calls.filter(({ name }) => name !== 'list_items')).toMatchObject([{ name: 'create_item', args }]);
});

test.each<[string, Args]>([
  ['以后每个月1号自动记房租6800', { title: '房租', amount: 6800, every: 'month', start: '2027-01-01' }],
  ['Every other Monday cleaner 60', { every: 'week', interval: 2, start: '2026-12-28' }],
  ['每月底存2000到基金', { type: 'transfer', toAccount: '基金', start: '2026-12-31' }],
  ['从下个月开始每月5号给爸妈2000，到明年6月', { start: '2027-01-05', until: '2027-06-30' }],
  ['手机6000分12期，每期500', { total: 6000, count: 12, start: '2026-12-26' }],
  ['买了手机分3期，每期2000', { amount: 2000, count: 3 }],
  ['房租每月3000 > 好', { amount: 3000, every: 'month', start: '2026-12-26' }],
  ['停掉房租的自动记账', { action: 'stop', id: '房租' }],
])('%s edits a schedule, with %j', async (messages, args) => {
  expect((await last(messages)).calls).toMatchObject([{ name: 'edit_schedule', args }]);
});

test.each<[string, string, Args]>([
  ['老王还欠我多少', 'list_accounts', { account: '老王' }],
  ['how much is in checking?', 'list_accounts', { account: '招行储蓄卡' }],
  ['家里现在一共有多少钱', 'list_accounts', {}],
  ['有哪些定期记账', 'list_schedules', {}],
  ['今年存了多少', 'get_summary', { startDate: '2026-01-01', endDate: '2026-12-31' }],
  ['How much did I save last month?', 'get_summary', { startDate: '2026-11-01', endDate: '2026-11-30' }],
  ['what did I save this year?', 'get_summary', { startDate: '2026-01-01', endDate: '2026-12-31' }],
  ['What have I saved this year?', 'get_summary', { startDate: '2026-01-01', endDate: '2026-12-31' }],
  ['what did you save?', 'list_items', { pageSize: 5 }],
  ['老婆花了多少', 'get_summary', { member: '老婆' }],
  ['Sam花了多少', 'get_summary', { member: 'Sam' }],
  ['老婆微信花了多少', 'get_summary', { member: '老婆', account: '微信' }],
  ['导出微信的账单', 'export_items', { account: '微信', format: 'csv' }],
  ['给老婆花了多少', 'get_summary', { keyword: '老婆' }],
  ['How much did I spend on my Visa? > by category', 'get_summary', { account: '招行信用卡' }],
  ['打车47 > 不对，打车是74', 'update_item', { id: 'item-1', amount: 74 }],
  ['taxi 47 > no, the taxi was 74', 'update_item', { id: 'item-1', amount: 74 }],
  ['午饭35 > 微信付的', 'update_item', { id: 'item-1', account: '微信' }],
])('%s calls %s', async (messages, name, args) => expect((await last(messages)).calls).toEqual([{ name, args }]));

test.each<[string, Saying]>([
  ['招行付的午饭35', 'whichAccount'],
  ['明天还信用卡3000', 'notYet'],
  ['【招商银行】验证码483920，您正在支付500.00元', 'noPayment'],
  ['信用卡利息36', 'whichWay'],
  ['修水管师傅收了150', 'whichWay'],
  ['老王借我500 > 不对，是50', 'draftDropped'],
  ['午饭35 > 老王借我500 > 撤销', 'draftDropped'],
  ['老王借我500 > 你好 > 是', 'help'],
])('%s is answered with "%s", and calls nothing', async (messages, saying) => {
  const { calls, reply } = await last(messages);
  expect([calls, sayingIn(reply)]).toEqual([[], saying]);
});

test.each<[string, Args[]]>([
  ['电表读数3562', [{ amount: 3562 }]],
  ['电影评分8.5', [{ amount: 8.5 }]],
  ['表妹房租2500', [{ amount: 2500 }]],
  ['老王借我500', [{ amount: 500, account: '老王' }]],
  ['昨天给老王转了500，微信', [{ amount: 500, account: '微信', toAccount: '老王', date: '2026-12-25' }]],
  ['这家店咖啡30，招行 > 信用卡', [{ amount: 30, account: '招行信用卡' }]],
  [
    '还房贷8600，其中利息3400，招行储蓄卡',
    [
      { type: 'transfer', amount: 5200, account: '招行储蓄卡', toAccount: '房贷' },
      { title: '利息', amount: 3400, account: '招行储蓄卡' },
    ],
  ],
  ['paid 900 on the Visa from checking, including 40 interest', [{ type: 'transfer', amount: 860 }, { amount: 40 }]],
  ['工资12000，其中奖金2000', [{ type: 'income', amount: 12000 }]],
  ['shoes were 600 but I got them on sale for 420', [{ title: 'shoes', amount: 420 }]],
  ['红米耳机5 花了129', [{ title: '红米耳机 5', amount: 129 }]],
  ['买了个Kindle 11 花了899', [{ amount: 899 }]],
  ['三杯奶茶一杯16', [{ amount: 48 }]],
  ['报名费5000，先交了2000', [{ amount: 5000 }, { amount: 2000 }]],
  ['沙发3000，定金500', [{ amount: 3000 }, { amount: 500 }]],
  ['火锅480，帮老王垫了360', [{ amount: 480 }, { amount: 360, toAccount: '老王' }]],
  ['Paid off 900 on the Barclaycard from checking', [{ amount: 900 }]],
])('%s is a draft of %j, and each call says why', async (messages, entries) => {
  const chat = household();
  chat.accounts.push({ name: '房贷', kind: 'loan' });
  const { calls, drafts } = await last(messages, chat);
  expect(calls).toEqual([]);
  expect(drafts).toMatchObject(entries.map((args) => ({ name: 'create_item', args, doubt: expect.any(String) })));
});

test('a draft that needs a new account adds it only after the yes', async () => {
  const chat = new Chat();
  expect((await chat.send('这家店咖啡30，微信')).drafts).toMatchObject([
    { name: 'edit_account', doubt: '账本里还没有这个账户。' },
    { name: 'create_item' },
  ]);
  expect(chat.accounts).toEqual([]);
  await last('是 > 是', chat);
  expect(chat.items).toMatchObject([{ amount: 30, account: '微信' }]);
});

test('an account that the book lacks is added, even if it has none', async () => {
  const added = async (message: string, chat = new Chat()) => (await chat.send(message), chat.accounts.at(-1));
  expect(await added('借给小周800')).toMatchObject({ name: '小周', kind: 'person' });
  expect(await added('建行卡余额300')).toMatchObject({ name: '建行卡', kind: 'bank' });
  expect(await added('午饭35，建行卡')).toMatchObject({ name: '建行卡', kind: 'bank' });
  expect(await added('午饭35，刷卡')).toBeUndefined();
  expect(await added('午饭35，建行卡', household())).toMatchObject({ name: '建行卡', kind: 'bank' });
});
