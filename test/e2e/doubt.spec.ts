import { call, plan, textOf } from '../support/index.js';
import { admin, amountsOf, LUNCH, model } from './fixtures.js';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const PICTURE = { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG.toString('base64')}` } };
const contextOf = (messages: any[]) => JSON.parse(/<context>(.*)<\/context>/.exec(textOf(messages[1]))![1]!);

it('shows a doubted entry in full, and writes it on a yes', async () => {
  const user = await admin.signUp();
  const misread = call('create_item', { amount: 122, title: '晚饭' });
  const script = await model.script('晚饭一百二', [misread, misread, '好。']);
  const { conversationId, pendingApprovals } = await user.run(script.message);
  expect(pendingApprovals).toMatchObject([
    {
      args: { amount: 122 },
      doubt: { code: 'unsupported_amount' },
      description: expect.stringMatching(/晚饭 ¥122.*餐饮.*\n.*122/),
    },
  ]);
  expect(await amountsOf(user)).toEqual([]);
  await user.run('确认', { conversationId });
  expect(await amountsOf(user)).toEqual([122]);
});

describe('a JSON plan that the phrasebook reads otherwise', () => {
  const SALARY = { amount: 8765, title: '工资', type: 'income' };
  const planning = async (text: string, ...calls: object[]) => {
    const user = await admin.signUp();
    const withoutTools = [...calls.map((args) => plan('create_item', args)), plan('none', {}, '好。')];
    const script = await model.script(text, [''], { withoutTools, exact: true });
    return { user, run: await user.run(script.message) };
  };

  it('is handed back, and runs once the two agree', async () => {
    const { user, run } = await planning('发工资8765', { ...SALARY, type: 'refund' }, SALARY);
    expect(run.toolCalls[0].result).toMatchObject({
      code: 'doubted',
      message: expect.stringContaining('"type":"income"'),
    });
    expect(await user.items()).toMatchObject([SALARY]);
  });

  it('is put to the user where they still differ', async () => {
    const spent = { amount: 8765, title: '工资' };
    const { user, run } = await planning('工资到账8765', spent, spent);
    expect(run.pendingApprovals).toMatchObject([{ args: spent, doubt: { code: 'other_reading' } }]);
    expect(await user.items()).toEqual([]);
  });
});

it('names the entry that a mere question would change', async () => {
  const user = await admin.signUp();
  const { item } = await user.tool('create_item', LUNCH);
  const script = await model.script('我一共花了多少', [call('update_item', { id: item.id, type: 'transfer' })]);
  const { pendingApprovals } = await user.run(script.message);
  expect(pendingApprovals[0].description).toMatch(/午饭 ¥35.*→ 类型 转账\n.*提问/);
});

it("tells the model the user's own names, in a small first request", async () => {
  const user = await admin.signUp();
  await user.tool('edit_account', { action: 'add', name: '工资卡', kind: 'bank', last4: '6688' });
  await user.tool('create_item', { ...LUNCH, category: '钓鱼' });
  const script = await model.script('午饭35', ['好。']);
  await user.run(script.message);
  const [{ messages, tools }] = (await script.requests()) as [any];
  expect(contextOf(messages).names).toEqual({
    accounts: [{ name: '工资卡', kind: 'bank', last4: '6688' }],
    categories: ['钓鱼'],
  });
  const ownTools = tools.filter((tool: any) => /^(create_item|get_summary|load_more_tools)$/.test(tool.function.name));
  expect(JSON.stringify([messages, ownTools]).length).toBeLessThanOrEqual(8000);
  expect(tools.map((tool: any) => tool.function.name)).not.toContain('edit_schedule');
});

it('tells the model of a name that was added since the last message', async () => {
  const user = await admin.signUp();
  const script = await model.script('你好', ['好。']);
  await user.run(script.message);
  await user.tool('edit_account', { action: 'add', name: '零钱', kind: 'wallet' });
  await user.run(script.message);
  const told = (await script.requests()).map(({ messages }) => contextOf(messages).names);
  expect(told).toEqual([undefined, { accounts: [{ name: '零钱', kind: 'wallet' }] }]);
});

describe('a picture in a chat completion', () => {
  const chat = (...messages: object[]) => ({ model: 'tallyline', messages });

  it('reaches the model, and its entry waits for a yes and keeps it', async () => {
    const user = await admin.signUp();
    const script = await model.script('记一下', [call('create_item', LUNCH), '好。']);
    const first = { role: 'user', content: [{ type: 'text', text: script.message }, PICTURE] };
    const { choices } = await user.ok('POST', '/v1/chat/completions', chat(first));
    expect((await script.requests())[0]!.messages[1]!.content).toContainEqual(PICTURE);
    expect(await amountsOf(user)).toEqual([]);

    await user.ok('POST', '/v1/chat/completions', chat(first, choices[0].message, { role: 'user', content: '确认' }));
    expect(await user.items()).toMatchObject([{ amount: 35, receipt: { contentType: 'image/png', size: PNG.length } }]);
  });

  it.each([
    ['a link', [{ type: 'image_url', image_url: { url: 'https://example.com/a.png' } }], /data URL/],
    ['five', Array(5).fill(PICTURE), /up to 4 pictures/],
    [
      'one too large',
      [{ ...PICTURE, image_url: { url: `data:image/png;base64,${'A'.repeat(7_200_000)}` } }],
      /over 5 MB/,
    ],
  ])('is refused as %s', async (_what, content, why) => {
    const { status, body } = await (await admin.signUp()).post('/v1/chat/completions', chat({ role: 'user', content }));
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(why)]);
  });
});
