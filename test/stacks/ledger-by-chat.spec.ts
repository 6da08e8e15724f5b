// Faults that other ledgers have had, from the user's sentence to the stored entry, with the phrasebook as the model.
import { sharedStores, Stack } from '../support/index.js';

let stack: Stack;
beforeAll(
  async () =>
    void (stack = await Stack.start({ scripted: false, stores: sharedStores(), env: { TZ: 'America/Los_Angeles' } })),
);
afterAll(() => stack.stop());

async function chat(sentAt = '2026-03-15T04:00:00Z') {
  const user = await stack.signUp();
  let conversationId: string | undefined;
  const say = async (message: string) => {
    const run = await user.run(message, { conversationId, sentAt });
    conversationId = run.conversationId;
    return run;
  };
  return { user, say, totals: async (args = {}) => (await user.tool('get_summary', args)).totals };
}

it('keeps every purchase of a sentence, and takes them all back', async () => {
  const { user, say, totals } = await chat();
  await say('地铁5元，午饭40，水果35');
  expect([(await user.items()).length, await totals()]).toMatchObject([3, [{ spent: 80 }]]);
  expect((await say('撤销')).status).toBe('completed');
  expect(await user.items()).toEqual([]);
});

it('counts a transfer in no total', async () => {
  const { user, say, totals } = await chat();
  await say('从招行转500到支付宝');
  expect(await user.items()).toMatchObject([{ type: 'transfer', amount: 500 }]);
  expect(await totals()).toMatchObject([{ expense: 0, income: 0, refund: 0, spent: 0 }]);
});

it('keeps the account that a first entry names', async () => {
  const { user, say } = await chat();
  expect((await say('午饭35，微信')).status).toBe('completed');
  expect(await user.items()).toMatchObject([{ amount: 35, account: '微信' }]);
});

it('says what was saved', async () => {
  const { say } = await chat();
  for (const message of ['工资8000', '房租3000']) await say(message);
  expect((await say('今年存了多少')).reply).toContain('结余（收入减支出）  ¥5,000');
});

it("names last year's day, and undoes the entry there", async () => {
  const { user, say } = await chat('2027-01-02T04:00:00Z');
  expect((await say('12月30号打车20')).reply).toContain('2026年12月30日');
  expect(await user.items()).toMatchObject([{ date: '2026-12-30' }]);
  await say('撤销');
  expect(await user.items()).toEqual([]);
});

it("takes the day from the user's zone, not the server's", async () => {
  const { say, totals } = await chat('2026-02-28T16:30:00Z');
  await say('夜宵30');
  expect(await totals({ month: '2026-03' })).toMatchObject([{ spent: 30 }]);
});

it('takes a refund off spending, and not as income', async () => {
  const { say, totals } = await chat();
  await say('高铁票300');
  await say('退票退了285');
  expect(await totals()).toMatchObject([{ spent: 15, income: 0 }]);
});

it('loses no cent, and gives each currency its own decimals', async () => {
  const { user, say, totals } = await chat();
  await say('咖啡9.95');
  await say('拉面1200日元');
  await user.tool('create_item', { category: '餐饮', title: '茶', amount: 1.234, currency: 'KWD' });
  expect((await totals()).map(({ currency, spent }) => [currency, spent])).toEqual([
    ['CNY', 9.95],
    ['JPY', 1200],
    ['KWD', 1.234],
  ]);
});

it('corrects the last entry, warns of its budget, and undoes the correction', async () => {
  const { user, say } = await chat();
  await say('餐饮预算50');
  await say('午饭35');
  expect((await say('刚才那笔改成53')).reply).toContain('已超支 ¥3');
  await say('撤销');
  expect(await user.items()).toMatchObject([{ amount: 35 }]);
});

it('keeps accounts and debts by the names that the user gave them', async () => {
  // A balance is stated at the server's time, so entries that are to follow it must be today's.
  const { user, say } = await chat(new Date().toISOString());
  for (const message of ['工行卡余额8600', '借给老王5000，工行卡转的', '老王还了我3000', '和老王吃饭300，我付的，AA'])
    expect((await say(message)).status).toBe('completed');
  expect((await user.tool('list_accounts')).accounts).toMatchObject([
    { name: '工行卡', balance: 3600 },
    { name: '老王', balance: 2150 },
  ]);
  expect((await say('老王还欠我多少')).reply).toContain('2,150');
});

it('records a draft after a yes, and asks no second time', async () => {
  const { user, say } = await chat();
  expect((await say('打车43.5，余额48210.33')).pendingApprovals).toMatchObject([
    { description: expect.stringContaining('¥43.50'), doubt: { code: 'unsure' } },
  ]);
  expect(await user.items()).toEqual([]);
  expect((await say('对')).status).toBe('completed');
  expect(await user.items()).toMatchObject([{ amount: 43.5 }]);
});

it('asks once about a draft and its new account, and a no leaves both out', async () => {
  const { user, say } = await chat();
  expect((await say('这家店咖啡30，微信')).pendingApprovals).toMatchObject([
    { name: 'edit_account' },
    { name: 'create_item' },
  ]);
  expect((await say('不对')).status).toBe('completed');
  expect([await user.items(), (await user.tool('list_accounts')).accounts]).toEqual([[], []]);
  await say('这家店咖啡30，微信');
  await say('sure');
  expect(await user.items()).toMatchObject([{ amount: 30, account: '微信' }]);
});

it('does not correct an earlier entry in place of a draft', async () => {
  const { user, say } = await chat();
  for (const message of ['午饭35', '这家店咖啡30', '不对，是38']) await say(message);
  expect(await user.items()).toMatchObject([{ amount: 35 }]);
});

it('breaks down what was asked, and lists no transfer as a category', async () => {
  const { say } = await chat();
  for (const message of ['工资8000', '房租3000', '从招行转500到支付宝']) await say(message);
  const { reply } = await say('这个月收入按分类');
  expect([reply.includes('工资  +¥8,000'), reply.includes('住房')]).toEqual([true, false]);
  expect((await say('这个月支出按分类')).reply).not.toContain('转账  ');
});

it('says how to connect a model to a user whose toolsets have no stand-in', async () => {
  const user = await stack.signUp({ toolsets: ['tickets'], locale: 'en-US' });
  const { status, reply } = await user.run('lunch 12');
  expect([status, reply]).toEqual(['completed', expect.stringMatching(/^No model is connected.*OPENAI_BASE_URL/)]);
});

it("lets another toolset's stand-in take its own messages, ask first, and call only its own tools", async () => {
  await stack.addExecutor({ entry: 'test/stacks/toolsets/lamp.ts', tool: 'switch_lamp' });
  const { user, say } = await chat();
  expect((await say('lamp')).reply).toBe('Switched the lamp.');
  expect((await say('my lamp')).pendingApprovals).toMatchObject([{ doubt: { reason: 'I only read "lamp".' } }]);
  expect((await say('do it')).reply).toBe('Switched the lamp.');
  expect((await say('lamp, with the ledger')).error).toMatchObject({ code: 'model_unavailable' });
  await say('午饭35');
  expect(await user.items()).toMatchObject([{ amount: 35 }]);
});

it("records a bank's SMS once, however often it is pasted, and another of the same amount too", async () => {
  const { user, say } = await chat();
  const sms = (time: string) => `【招商银行】您账户6688于3月15日${time}在星巴克消费35.00元，余额8000.00元`;
  for (const message of [sms('09:31'), sms('09:31'), `${sms('09:31')}\n${sms('09:31')}`]) await say(message);
  expect(await user.items()).toMatchObject([{ amount: 35 }]);
  await say(sms('11:02'));
  expect(await user.items()).toHaveLength(2);
});

describe('a forwarded SMS', () => {
  const sms = (time: string, paid: string, balance: number) =>
    `【招商银行】您账户6688于3月15日${time}${paid}，余额${balance}.00元`;

  async function forwarder() {
    const user = await stack.signUp();
    const forward = async (text: string, sentAt = '2026-03-15T12:00:00Z') =>
      (await user.ok('POST', '/v1/capture', { text, sentAt })).status;
    return { user, forward, balance: async () => (await user.tool('list_accounts')).accounts[0].balance };
  }

  it('states the latest balance, in whatever order and however often they come', async () => {
    const { user, forward, balance } = await forwarder();
    expect(await forward(sms('11:02', '在盒马消费65.00元', 7900))).toBe('added');
    expect(await balance()).toBe(7900);
    await forward(sms('09:31', '在星巴克消费35.00元', 7965));
    expect(await balance()).toBe(7900);
    await forward(sms('18:00', '在全家消费10.00元', 7890));
    await forward(sms('11:02', '在盒马消费65.00元', 7900), '2026-03-15T13:00:00Z');
    expect([await balance(), (await user.items()).length]).toEqual([7890, 3]);
    await user.tool('undo');
    expect([await balance(), (await user.items()).length]).toEqual([7900, 2]);
  });

  it("goes to the book in its address and finds that book's card, whichever book is in use", async () => {
    const user = await stack.signUp();
    await user.tool('edit_account', { action: 'add', name: '工资卡', kind: 'bank', last4: '6688' });
    const [own] = (await user.tool('list_books')).books;
    await user.tool('edit_book', { action: 'add', name: '家' });
    await user.tool('edit_book', { action: 'use', book: '家' });
    const text = sms('09:31', '在星巴克消费35.00元', 7965);
    const sent = await user.ok('POST', `/v1/capture?book=${own.id}`, { text, sentAt: '2026-03-15T12:00:00Z' });
    expect([sent.status, await user.items({ book: '家' })]).toEqual(['added', []]);
    expect((await user.tool('list_accounts')).accounts).toMatchObject([{ name: '工资卡', balance: 7965 }]);
  });

  it('becomes a draft where a chat would ask which way the money went', async () => {
    const { user, forward, balance } = await forwarder();
    expect(await forward(sms('09:31', '转入500.00元', 8500))).toBe('waiting');
    const { approvals } = await user.ok('GET', '/v1/approvals');
    await user.ok('POST', `/v1/runs/${approvals[0].runId}/approvals`, { approve: true });
    expect([await user.items(), await balance()]).toMatchObject([[{ type: 'income', amount: 500 }], 8500]);
  });
});
