import type { Args, Kind, KindField } from '#contracts';
import type { AccountKind } from '#ledger/api';
import { DEFAULT_CATEGORIES } from '#ledger/categories';

const OWN_KINDS: AccountKind[] = ['cash', 'bank', 'card', 'wallet', 'investment', 'loan'];
const OWN: KindField = { names: { of: 'accounts', where: { kind: OWN_KINDS } } };
const ANY_ACCOUNT: KindField = { names: { of: 'accounts' } };
const PERSON: KindField = {
  required: true,
  names: {
    of: 'accounts',
    where: { kind: ['person'] },
    add: { tool: 'edit_account', args: { action: 'add', kind: 'person' }, field: 'name' },
  },
};

const share = (field: string, schema: object): object => ({
  type: 'object',
  properties: { [field]: schema, amount: { type: 'number' } },
  required: [field, 'amount'],
});
const SHARES: KindField = {
  required: true,
  schema: {
    type: 'array',
    description: 'What each other person owes, and then the user’s own share. They add up to amount.',
    items: {
      anyOf: [
        share('account', { type: 'string' }),
        share('category', { enum: DEFAULT_CATEGORIES.map(({ chinese }) => chinese) }),
      ],
    },
  },
};

const SUM = { title: {}, amount: {} };
/** These are there only where the message gives cause for them. */
const DETAILS = { currency: {}, date: {}, category: {}, tags: {}, remark: {}, book: {} };
const PAYMENT = { ...SUM, account: OWN, ...DETAILS };
const FILTER = { category: {}, keyword: {}, account: ANY_ACCOUNT, tag: {}, startDate: {}, endDate: {}, book: {} };

const NOT_YOURS: Kind['reply'] = [
  '这不像是你的收支，所以没有记。如果是，请直接说，比如“午饭35”。',
  'That does not look like a payment of yours, so nothing was recorded. If it is one, say it like "lunch 35".',
];

const said = (message: string, ...args: Args[]): Kind['examples'][number] => ({ message, ...(args[0] && { args }) });

/** What a small model chooses among. It sees the first four examples of each as it chooses, and all as it fills one. */
export const KINDS: Kind[] = [
  {
    name: 'expense',
    description: 'The user has paid for something, or just names things and their prices.',
    tool: 'create_item',
    args: { type: 'expense' },
    fields: PAYMENT,
    examples: [
      said('包子六块五，地铁4', { title: '包子', amount: 6.5 }, { title: '地铁', amount: 4 }),
      said('Got new tyres, 420 on the Amex', { title: 'Tyres', amount: 420, account: 'Amex' }),
      said('给侄女包了个600的红包，建行卡出的', { title: '红包', amount: 600, account: '建行卡' }),
      said('Haircut 28', { title: 'Haircut', amount: 28 }),
      said('衬衫原价300，打完折210', { title: '衬衫', amount: 210 }),
      said('3 tickets at €12 each', { title: 'Tickets', amount: 36, currency: 'EUR' }),
    ],
  },
  {
    name: 'income',
    description: 'The user has earned, won or been given money, or has sold something.',
    tool: 'create_item',
    args: { type: 'income' },
    fields: PAYMENT,
    examples: [
      said('稿费2600到建行卡了', { title: '稿费', amount: 2600, account: '建行卡' }),
      said('Sold my old desk for 85', { title: 'Desk', amount: 85 }),
      said('奶奶给了我500', { title: '奶奶给的', amount: 500 }),
    ],
  },
  {
    name: 'refund',
    description: 'A shop has given money back for a purchase.',
    tool: 'create_item',
    args: { type: 'refund' },
    fields: PAYMENT,
    examples: [
      said('Returned the lamp, got €27 back', { title: 'Lamp', amount: 27, currency: 'EUR' }),
      said('耳机退了，159退回钱包', { title: '耳机', amount: 159, account: '钱包' }),
    ],
  },
  {
    name: 'transfer',
    description: 'The user has moved money between their own accounts: a top-up, a deposit or an investment.',
    tool: 'create_item',
    args: { type: 'transfer' },
    fields: {
      ...SUM,
      account: { ...OWN, schema: { type: 'string', description: 'The money left it.' } },
      toAccount: { ...OWN, schema: { type: 'string', description: 'The money went into it.' } },
      ...{ accountAmount: {}, toAmount: {}, date: {}, book: {} },
    },
    examples: [
      said('建行卡挪了700到钱包', { title: '转账', amount: 700, account: '建行卡', toAccount: '钱包' }),
      said('Put 200 into Savings from Current', {
        title: 'Transfer',
        amount: 200,
        account: 'Current',
        toAccount: 'Savings',
      }),
      said('往钱包里充了50', { title: '充值', amount: 50, toAccount: '钱包' }),
    ],
  },
  {
    // A small model mixes up a transfer's two sides. Here the accounts' kinds say which is which.
    name: 'repay',
    description: 'The user has paid off a credit card or a loan.',
    tool: 'create_item',
    args: { type: 'transfer' },
    fields: {
      ...SUM,
      toAccount: { required: true, names: { of: 'accounts', where: { kind: ['card', 'loan'] } } },
      account: { names: { of: 'accounts', where: { kind: ['cash', 'bank', 'wallet'] } } },
      ...{ date: {}, book: {} },
    },
    examples: [
      said('还白条900，用的建行卡', { title: '还款', amount: 900, toAccount: '白条', account: '建行卡' }),
      said('Paid 310 off the Amex from Current', {
        title: 'Card payment',
        amount: 310,
        toAccount: 'Amex',
        account: 'Current',
      }),
      said('车贷这期还了2300', { title: '还车贷', amount: 2300, toAccount: '车贷' }),
    ],
  },
  {
    name: 'withdraw',
    description: 'The user has taken cash out of a bank.',
    tool: 'create_item',
    args: { type: 'transfer' },
    fields: {
      ...SUM,
      account: { names: { of: 'accounts', where: { kind: ['bank', 'card'] } } },
      toAccount: { names: { of: 'accounts', where: { kind: ['cash'] }, implied: true } },
      date: {},
    },
    examples: [said('在建行卡取了八百', { title: '取现', amount: 800, account: '建行卡', toAccount: '钱包' })],
  },
  {
    name: 'lend',
    description: 'The user has lent money to a person, or has paid a person back.',
    tool: 'create_item',
    args: { type: 'transfer' },
    fields: { ...SUM, toAccount: PERSON, account: OWN, date: {}, book: {} },
    examples: [
      said('借给阿芳640，建行卡转的', { title: '借给阿芳', amount: 640, toAccount: '阿芳', account: '建行卡' }),
      said('Paid Nina back the 75 I owed her', { title: 'Repaid Nina', amount: 75, toAccount: 'Nina' }),
      said('还了阿芳300', { title: '还阿芳', amount: 300, toAccount: '阿芳' }),
    ],
  },
  {
    name: 'borrow',
    description: 'A person has lent money to the user, or has paid the user back.',
    tool: 'create_item',
    args: { type: 'transfer' },
    fields: { ...SUM, account: PERSON, toAccount: OWN, date: {}, book: {} },
    examples: [
      said('阿芳还我200，转到钱包了', { title: '阿芳还钱', amount: 200, account: '阿芳', toAccount: '钱包' }),
      said('Nina paid me back 40', { title: 'Nina repaid', amount: 40, account: 'Nina' }),
      said('跟阿芳借了1500', { title: '向阿芳借', amount: 1500, account: '阿芳' }),
    ],
  },
  {
    name: 'owe',
    description: 'A person has paid for something of the user’s, and the user will pay them back.',
    tool: 'create_item',
    args: { type: 'expense' },
    fields: { ...SUM, account: PERSON, date: {}, category: {}, book: {} },
    examples: [
      said('阿芳替我垫了电影票70，下次给她', { title: '电影票', amount: 70, account: '阿芳' }),
      said('Nina covered my 18 for parking, I owe her', { title: 'Parking', amount: 18, account: 'Nina' }),
    ],
  },
  {
    name: 'split',
    description: 'The user has paid a bill, and a named person owes a share of it.',
    tool: 'create_item',
    args: { type: 'expense' },
    fields: { ...SUM, splits: SHARES, account: OWN, date: {}, book: {} },
    examples: [
      said('和阿芳吃烤鱼180，我先付的，一人一半', {
        ...{ title: '烤鱼', amount: 180 },
        splits: [
          { account: '阿芳', amount: 90 },
          { category: '餐饮', amount: 90 },
        ],
      }),
      said('Taxi 50, Nina owes me 20 of it', {
        ...{ title: 'Taxi', amount: 50 },
        splits: [
          { account: 'Nina', amount: 20 },
          { category: '交通', amount: 30 },
        ],
      }),
    ],
  },
  {
    name: 'mixed',
    description: 'One message has both money paid and money received.',
    tool: 'create_item',
    fields: {
      ...SUM,
      type: { required: true, schema: { enum: ['expense', 'income', 'refund'] } },
      account: OWN,
      date: {},
    },
    examples: [
      said(
        '奖金发了900，请客花了260',
        { title: '奖金', amount: 900, type: 'income' },
        { title: '请客', amount: 260, type: 'expense' },
      ),
    ],
  },
  {
    name: 'balance',
    description: 'The user says how much an account holds now.',
    tool: 'set_balance',
    fields: { account: { ...ANY_ACCOUNT, required: true }, amount: { required: true }, date: {} },
    examples: [
      said('建行卡里还有7150', { account: '建行卡', amount: 7150 }),
      said('Current is down to 930', { account: 'Current', amount: 930 }),
    ],
  },
  {
    name: 'repeat',
    description: 'The user wants a payment recorded every week, month or year.',
    tool: 'edit_schedule',
    args: { action: 'add' },
    fields: {
      ...{ title: { required: true }, amount: { required: true }, every: { required: true } },
      ...{ type: { required: true, schema: { enum: ['expense', 'income'] } }, account: OWN, start: {} },
    },
    examples: [
      said('Gym is 45 every month from now on', { title: 'Gym', amount: 45, every: 'month', type: 'expense' }),
      said('以后每周自动记一笔家教收入400', { title: '家教', amount: 400, every: 'week', type: 'income' }),
    ],
  },
  {
    name: 'schedules',
    description: 'The user changes or stops a repeating payment.',
    tool: 'edit_schedule',
    examples: [said('Stop the gym payments', { action: 'stop', id: 'Gym' })],
  },
  {
    name: 'total',
    description: 'A question about how much was spent or earned.',
    tool: 'get_summary',
    fields: {
      ...{ ...FILTER, member: {}, exclude: {}, compareStartDate: {}, compareEndDate: {} },
      ...{ groupBy: {}, average: {}, convertTo: {} },
    },
    examples: [
      said('What did I spend in May?', {}),
      said('上周交通花了多少', { category: '交通' }),
      said('今年收入多少', {}),
      said('How much went to Costco this year?', { keyword: 'Costco' }),
    ],
  },
  {
    name: 'list',
    description: 'The user wants to see single entries.',
    tool: 'list_items',
    fields: { ...FILTER, minAmount: {}, maxAmount: {} },
    examples: [
      said('看看五月的明细', {}),
      said('Show me what I bought at Costco', { keyword: 'Costco' }),
      said('List everything from last week', {}),
    ],
  },
  {
    name: 'accounts',
    description: 'A question about a balance, or about who owes what.',
    tool: 'list_accounts',
    fields: { account: ANY_ACCOUNT },
    examples: [said('阿芳还欠我多少', { account: '阿芳' }), said('What are my balances?', {})],
  },
  {
    name: 'correct',
    description: 'The user corrects an entry that was recorded before.',
    tool: 'update_item',
    examples: [said('刚才那笔应该是26')],
  },
  {
    name: 'delete',
    description: 'The user wants an entry deleted.',
    tool: 'delete_item',
    examples: [said('Remove that one')],
  },
  { name: 'undo', description: 'The user takes back their last change.', tool: 'undo', fields: {}, examples: [] },
  {
    name: 'future',
    description: 'No money has moved yet: a plan, a wish, a promise, advice, or something due or pending.',
    reply: [
      '还没有发生，所以没有记。付了或收到了再告诉我。',
      'That has not happened yet, so nothing was recorded. Tell me when it has.',
    ],
    examples: [
      said('想买个900的键盘'),
      said('I ought to put 300 on the Amex'),
      said('阿芳说好了要还我400'),
      said('The dentist will cost about 250'),
    ],
  },
  {
    name: 'unpaid',
    description: 'A payment that was not made, failed or was called off.',
    reply: ['没有实际付款，所以没有记。', 'No money moved, so nothing was recorded.'],
    examples: [said('They wanted 80 for it, so I passed'), said('转账600没成功'), said('今天什么都没买')],
  },
  {
    name: 'others',
    description: "Other people's money: someone else paid, earned or has it.",
    reply: NOT_YOURS,
    examples: [
      said('同事的新车花了十五万'),
      said('Drinks were 60, on Nina'),
      said('机票1400，单位出的'),
      said('My brother makes 5k'),
    ],
  },
  {
    name: 'remark',
    description: 'Talk about a price or a limit, or a number that is no money.',
    reply: NOT_YOURS,
    examples: [
      said('今天走了12000步'),
      said('Eggs are up to 6 a dozen now'),
      said('这张卡单笔最多刷5000'),
      said('猪肉都涨到25一斤了'),
    ],
  },
];
