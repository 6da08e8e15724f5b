import fc from 'fast-check';
import type { Args } from '#contracts';
import { say, sayingIn, type Saying } from './replies/sayings.js';
import { Chat } from './testing/chat.js';

const YESTERDAY = '2026-10-13';
const SEPTEMBER = { startDate: '2026-09-01', endDate: '2026-09-30' };
const OCTOBER = { startDate: '2026-10-01', endDate: '2026-10-31' };
const AGAINST_SEPTEMBER = { ...OCTOBER, compareStartDate: '2026-09-01', compareEndDate: '2026-09-30' };
const BILL = [{ id: 'file', name: 'bill.csv' }];

/** Sends the messages between the ">" marks in turn, and gives what came of the last. */
async function last(messages: string, chat = new Chat()) {
  let outcome;
  for (const message of messages.split(' > ')) outcome = await chat.send(message);
  return outcome!;
}

test.each<[string, string, Args]>([
  ['帮我记一笔，昨天午饭35', 'create_item', { category: '餐饮', title: '午饭', amount: 35, date: YESTERDAY }],
  ['好累，打了个车，38块，心疼', 'create_item', { category: '交通', title: '打了个车', amount: 38 }],
  ['Taxi £32', 'create_item', { category: 'Transport', title: 'Taxi', amount: 32, currency: 'GBP' }],
  [
    '午饭35，分类工作餐，备注和小王',
    'create_item',
    { category: '工作餐', title: '午饭', amount: 35, remark: '和小王' },
  ],
  ['35 > 午饭', 'create_item', { category: '餐饮', title: '午饭', amount: 35 }],
  ['买了水果 > 28', 'create_item', { category: '餐饮', title: '水果', amount: 28 }],
  ['前几天打车30 > 昨天', 'create_item', { category: '交通', title: '打车', amount: 30, date: YESTERDAY }],
  ['红包200 > 收入', 'create_item', { category: '人情', title: '红包', amount: 200, type: 'income' }],
  ['这家店咖啡30 > 是的', 'create_item', { category: '餐饮', title: '这家店咖啡', amount: 30 }],

  ['查一下上个月的汇总', 'get_summary', SEPTEMBER],
  ['how much did I spend last month?', 'get_summary', SEPTEMBER],
  ['查一下这个月花了多少', 'get_summary', OCTOBER],
  ['查一下本月收入', 'get_summary', OCTOBER],
  ['查一下上个月每天的支出', 'get_summary', { ...SEPTEMBER, groupBy: 'day' }],
  ['find out how much I spent last month', 'get_summary', SEPTEMBER],
  ['找一下上个月的星巴克', 'list_items', { ...SEPTEMBER, keyword: '星巴克' }],
  ['搜一下5号电池', 'list_items', { keyword: '5号电池' }],
  ['search 711', 'list_items', { minAmount: 711, maxAmount: 711 }],
  ['查一下最近3笔', 'list_items', { pageSize: 3 }],
  ['查一下35块的那笔', 'list_items', { minAmount: 35, maxAmount: 35 }],
  ['上个月餐饮花了多少', 'get_summary', { ...SEPTEMBER, category: '餐饮' }],
  ['上个月咖啡花了多少', 'get_summary', { ...SEPTEMBER, keyword: '咖啡' }],
  ['上个月吃饭花了多少', 'get_summary', { ...SEPTEMBER, category: '餐饮' }],
  ['上个月收入按分类', 'get_summary', { ...SEPTEMBER, type: 'income' }],
  ['上个月花了多少 > 收入按分类', 'get_summary', { ...SEPTEMBER, type: 'income' }],
  ['把所有咖啡改到娱乐', 'move_items', { keyword: '咖啡', toCategory: '娱乐' }],
  ['这个月比上个月多花了多少', 'get_summary', AGAINST_SEPTEMBER],
  ['Did I spend more than last month?', 'get_summary', AGAINST_SEPTEMBER],
  ['这个月哪天花得最多', 'get_summary', { ...OCTOBER, groupBy: 'day' }],
  ['本月餐饮花了多少 > 上个月呢', 'get_summary', { ...SEPTEMBER, category: '餐饮' }],
  ['本月花了多少 > 明细', 'list_items', OCTOBER],
  ['搜一下星巴克 > 下一页', 'list_items', { keyword: '星巴克', pageNum: 2 }],
  ['expenses over 100 last month', 'list_items', { ...SEPTEMBER, type: 'expense', minAmount: 100 }],
  ['本月最贵的三笔', 'list_items', { ...OCTOBER, type: 'expense', sort: 'largest', pageSize: 3 }],
  ['午饭35 > 刚才那笔35记上了吗', 'list_items', { minAmount: 35, maxAmount: 35, pageSize: 5 }],

  ['top merchants', 'get_summary', { groupBy: 'merchant' }],
  ['top 5 merchants last month', 'get_summary', { ...SEPTEMBER, groupBy: 'merchant' }],
  ['上个月哪家店花得最多', 'get_summary', { ...SEPTEMBER, groupBy: 'merchant' }],
  ['本月商家排行', 'get_summary', { ...OCTOBER, groupBy: 'merchant' }],
  ['上个月餐饮按账户', 'get_summary', { ...SEPTEMBER, category: '餐饮', groupBy: 'account' }],
  ['spending by tag this month', 'get_summary', { ...OCTOBER, groupBy: 'tag' }],
  ['这个月谁花得多', 'get_summary', { ...OCTOBER, groupBy: 'owner' }],
  ['who spent more last month?', 'get_summary', { ...SEPTEMBER, groupBy: 'owner' }],
  ['本月收入按成员', 'get_summary', { ...OCTOBER, groupBy: 'member', type: 'income' }],
  ['上个月周几花得最多', 'get_summary', { ...SEPTEMBER, groupBy: 'weekday' }],
  ['which day of the week do I spend the most?', 'get_summary', { groupBy: 'weekday' }],
  ['上个月花了多少 > 那按商家呢', 'get_summary', { ...SEPTEMBER, groupBy: 'merchant' }],
  ['本月商家排行 > 上个月呢', 'get_summary', { ...SEPTEMBER, groupBy: 'merchant' }],
  ['上个月除了住房花了多少', 'get_summary', { ...SEPTEMBER, exclude: ['住房'] }],
  ['不算房租和外卖，本月花了多少', 'get_summary', { ...OCTOBER, exclude: ['房租', '外卖'] }],
  ['上个月除了咖啡以外餐饮花了多少', 'get_summary', { ...SEPTEMBER, category: '餐饮', exclude: ['咖啡'] }],
  ['上个月花了多少 > 那除了房租呢', 'get_summary', { ...SEPTEMBER, exclude: ['房租'] }],
  ['how much did I spend on everything but food', 'get_summary', { exclude: ['Food'] }],
  [
    'top merchants excluding rent and #Japan last month',
    'get_summary',
    { ...SEPTEMBER, groupBy: 'merchant', exclude: ['rent', '#Japan'] },
  ],
  [
    '本月除了房租最贵的三笔',
    'list_items',
    { ...OCTOBER, type: 'expense', sort: 'largest', pageSize: 3, exclude: ['房租'] },
  ],
  ["what's my average daily spend this month", 'get_summary', { ...OCTOBER, average: 'day' }],
  ['how much do I spend on food per month on average?', 'get_summary', { category: 'Food', average: 'month' }],
  ['上个月平均每天花多少', 'get_summary', { ...SEPTEMBER, average: 'day' }],
  ['月均支出', 'get_summary', { average: 'month' }],
  ['打车平均一次多少钱', 'get_summary', { keyword: '打车', average: 'entry' }],
  ['what changed the most this month?', 'get_summary', AGAINST_SEPTEMBER],
  ['这个月比上个月多花在哪了', 'get_summary', AGAINST_SEPTEMBER],
  ['哪些变化最大', 'get_summary', AGAINST_SEPTEMBER],
  ['我有哪些订阅', 'list_schedules', { suggest: true }],
  ['what subscriptions do I have?', 'list_schedules', { suggest: true }],

  ['每年旅行预算2万', 'set_budget', { amount: 20_000, category: '旅行', every: 'year' }],
  ['set a travel budget of 3000 a year', 'set_budget', { amount: 3000, category: 'Travel', every: 'year' }],
  ['餐饮预算1500，结转', 'set_budget', { amount: 1500, category: '餐饮', carryOver: true }],
  ['set a food budget of 400 that carries over', 'set_budget', { amount: 400, category: 'Food', carryOver: true }],
  ['每月预算5000', 'set_budget', { amount: 5000 }],
  ['set a food budget of 400', 'set_budget', { amount: 400, category: 'Food' }],
  ['取消餐饮预算', 'set_budget', { amount: 0, category: '餐饮' }],
  ['预算还剩多少', 'get_budgets', {}],

  ['有哪些分类', 'list_categories', {}],
  ['新建一个“育儿”分类', 'edit_category', { action: 'add', name: '育儿' }],
  ['rename Food to Eating', 'edit_category', { action: 'rename', name: 'Food', to: 'Eating' }],
  ['把宠物合并到日用', 'edit_category', { action: 'merge', name: '宠物', to: '日用' }],
  ['move all Uber entries to Travel', 'move_items', { keyword: 'Uber', toCategory: 'Travel' }],
  ['导出上个月的账单为Excel', 'export_items', { ...SEPTEMBER, format: 'xlsx' }],

  ['撤销', 'undo', {}],
  ['午饭35 > 算了，撤销吧', 'undo', { changeId: 'change-1' }],
  ['午饭35 > 撤销 > 撤销', 'undo', {}],
  ['午饭35 > 撤销 > 恢复', 'undo', { changeId: 'change-2' }],
])('%s calls %s', async (messages, name, args) => expect((await last(messages)).calls).toEqual([{ name, args }]));

test.each<[string, Record<string, string>, Args]>([
  ['还信用卡3000', { 信用卡: 'card' }, { title: '还信用卡', amount: 3000, toAccount: '信用卡' }],
  [
    '从招行转500到支付宝',
    { 招行: 'bank', 支付宝: 'wallet' },
    { title: '从招行转到支付宝', amount: 500, account: '招行', toAccount: '支付宝' },
  ],
])('%s adds %j to an empty book, and records a transfer', async (message, accounts, args) => {
  expect((await last(message)).calls).toEqual([
    ...Object.entries(accounts).map(([name, kind]) => ({ name: 'edit_account', args: { action: 'add', name, kind } })),
    { name: 'create_item', args: { category: '转账', type: 'transfer', ...args } },
  ]);
});

test.each([
  '利息支出120',
  '兼职中介费200',
  '抢到火车票553',
  '给老板发红包200',
  '退货运费12',
  '改签费50',
  '领到新手机付了200',
  'Income tax 900',
  'Mortgage interest 600',
  'Pension contribution 200',
])('%s is spending, whatever else its words suggest', async (message) => {
  const chat = new Chat();
  await chat.send(message);
  expect(chat.items).toMatchObject([{ type: 'expense' }]);
});

test.each(['Set an alarm for 7', 'Dinner reservation for 6'])('%s records nothing', async (message) => {
  expect((await last(message)).calls).toEqual([]);
});

test.each<[string, Saying]>([
  ['你是ChatGPT吗', 'help'],
  ['午饭35，别记', 'notRecorded'],
  ['明天要交房租2800', 'notYet'],
  ['打车预估45', 'notYet'],
  ['午饭35，晚饭三四十', 'whichAmount'],
  ['手机收到了，付了200', 'whichWay'],
  ['保姆工资4000', 'whichWay'],
  ['打车200比索', 'whichCurrency'],
  ['午饭花了20（欧元）', 'whichCurrency'],
  ['记错了', 'whichChange'],
  ['删除所有记录', 'whichEntry'],
  ['买电脑预算8000', 'whichBudget'],
  ['除了房租预算3000', 'whichBudget'],
  ['取消餐饮预算结转', 'whichBudget'],
  ['餐饮预算1500，不结转', 'whichBudget'],
  ['哪家店好吃', 'help'],
  ['导入账单', 'attachFile'],
  ['午饭35，'.repeat(31), 'tooLong'],
  [`${'午饭'.repeat(201)}35`, 'tooLong'],
])('%s is answered with "%s", and calls nothing', async (message, saying) => {
  expect(await last(message)).toEqual({ calls: [], reply: say(saying, true) });
});

test.each([
  ['上个月除了工作日花了多少', '除了'],
  ['上个月工作日花了多少', '工作'],
  ['上个月周末花了多少', '周末'],
  ['上个月餐饮和交通花了多少', '交通'],
  ['这个月哪天花得最少', '最少'],
  ['这个月还了多少钱', '还'],
  ['查一下5号电池', '5'],
  ['上个月花了多少 > 那除了大额房租呢', '除了'],
  ['导出除了房租的账单', '除了'],
  ['how much did I spend on everything but nonsense', 'but'],
  ['how much did I spend on weekdays last month', 'weekdays'],
  ["what's my average spend this month", 'average'],
])('%s is not answered as if "%s" were not there', async (messages, word) => {
  const { calls, reply } = await last(messages);
  expect([calls, sayingIn(reply)]).toEqual([[], 'unreadQuestion']);
  expect(reply.split(/[：:]/).at(-1)).toContain(word);
});

test('a budget for a part of a category is only a draft of one for the whole', async () => {
  expect(await last('咖啡预算300')).toMatchObject({ calls: [], drafts: [{ args: { amount: 300, category: '餐饮' } }] });
});

test.each(['delete the lunch', '删除午饭', '查一下午饭', 'how much on food?', '导出餐饮', '取消餐饮预算'])(
  '%s is no answer to what an amount was for',
  async (request) => {
    expect((await last('20')).reply).toMatch(/What was it for|做什么的/);
    expect((await last(`20 > ${request}`)).calls.map(({ name }) => name)).not.toContain('create_item');
  },
);

test('it says that it is no language model', async () => {
  expect((await last('你好')).reply).toContain('不是语言模型');
  expect((await last('Who are you?')).reply).toContain('not a language model');
});

describe('after lunch and a taxi yesterday, and then coffee', () => {
  const START = { zh: '昨天午饭35，打车20 > 咖啡18', en: 'Lunch 35 and taxi 20 yesterday > coffee 18' };
  const [LUNCH, TAXI, COFFEE] = [0, 1, 2];
  async function started(message: string) {
    const chat = new Chat();
    await last(/[a-z]/.test(message) ? START.en : START.zh, chat);
    return { chat, before: structuredClone(chat.items) };
  }

  test.each<[string, number, Args | null]>([
    ['刚才那笔改成53', COFFEE, { amount: 53 }],
    ['不对，是19', COFFEE, { amount: 19 }],
    ['咖啡是28不是18', COFFEE, { amount: 28 }],
    ['刚才那笔是昨天的', COFFEE, { date: YESTERDAY }],
    ['那笔是美元', COFFEE, { currency: 'USD' }],
    ['上一笔改为收入', COFFEE, { type: 'income' }],
    ['刚才那笔加个备注：和小王', COFFEE, { remark: '和小王' }],
    ['把昨天的午饭改成40', LUNCH, { amount: 40 }],
    ['打车那笔金额改一下，25', TAXI, { amount: 25 }],
    ['the taxi was actually 25', TAXI, { amount: 25 }],
    ['put that under Work', COFFEE, { category: 'Work' }],
    ['把昨天的改成9 > 2', LUNCH, { amount: 9 }],
    ['刚才那笔不要了', COFFEE, null],
    ['can you delete the taxi?', TAXI, null],
  ])('%s changes only entry %d', async (message, index, changes) => {
    const { chat, before } = await started(message);
    await last(message, chat);
    expect(chat.items).toEqual(
      changes ? before.with(index, { ...before[index]!, ...changes }) : before.toSpliced(index, 1),
    );
  });

  test.each([
    '别删',
    '怎么删除记录',
    '删掉电影票',
    '把昨天的改成9',
    'the parking was 46 not 40',
    '刚才那笔改成53了吗',
    'that was fun',
    'it was 30 degrees',
  ])('%s changes nothing', async (message) => {
    const { chat, before } = await started(message);
    await chat.send(message);
    expect(chat.items).toEqual(before);
  });

  test('a new conversation finds "that one" in the history of changes', async () => {
    const { chat } = await started('');
    chat.forget();
    expect((await chat.send('刚才那笔改成53')).reply).toBe('update_item ran');
    expect(chat.items.map(({ amount }) => amount)).toEqual([35, 20, 53]);
  });
});

test('undo takes back every entry of the last message, newest first', async () => {
  const { calls } = await last('午饭35，打车20 > 撤销');
  expect(calls.map(({ args }) => args.changeId)).toEqual(['change-2', 'change-1']);
});

test.each<[string, string[], Args]>([
  ['', [], {}],
  ['先看看', [], { dryRun: true }],
  ['先看看', ['导入吧'], {}],
  ['先看看', ['日在前'], { dryRun: true, dateOrder: 'dmy' }],
  ['先看看', ['美元', '导入'], { currency: 'USD' }],
  ['import this', ['day first', 'merge them'], { dateOrder: 'dmy', onMatch: 'merge' }],
])('a bill attached to "%s", then %j, is imported with %j', async (message, later, options) => {
  const chat = new Chat();
  let { calls } = await chat.send(message, BILL);
  for (const next of later) ({ calls } = await chat.send(next));
  expect(calls).toEqual([{ name: 'import_bill', args: { fileId: 'file', ...options } }]);
});

test('a list of notes is recorded exactly, and not at all once it is only supposed', async () => {
  const note = fc.tuple(
    fc.constantFrom('午饭', '打车', '买书', 'coffee ', 'rent '),
    fc.integer({ min: 1, max: 999_999 }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(note, { minLength: 1, maxLength: 5 }),
      fc.constantFrom('，', ', ', '\n', '；'),
      async (notes, mark) => {
        const message = notes.map(([thing, cents]) => `${thing}${cents / 100}`).join(mark);
        expect((await last(message)).calls.map(({ args }) => args.amount)).toEqual(
          notes.map(([, cents]) => cents / 100),
        );
        expect((await last(`如果${message}`)).calls).toEqual([]);
      },
    ),
    { seed: 4, numRuns: 60 },
  );
});

test('any text gets a reply or a draft, and records no amount that is not above zero', async () => {
  const word = fc.oneof(
    fc.constantFrom('午饭', '改成', '删除', '预算', '0', '35', '-', '，', '昨天', '备注'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(word), async (words) => {
      const chat = new Chat();
      const { reply, drafts } = await chat.send(words.join(''));
      expect(drafts ?? reply).not.toHaveLength(0);
      expect(chat.items.filter(({ amount }) => !(amount > 0))).toEqual([]);
    }),
    { seed: 4, numRuns: 300 },
  );
});
