// The phrasebook before a scripted model that answers with JSON plans, as under --local-model.
import { plan, sharedStores, Stack, type Step } from '../support/index.js';

const env = { STAND_IN_FIRST: 'true', TOOL_CALLING: 'json_plan', REPLY_FROM_RESULTS: 'true' };
const says = (text: string) => plan('none', {}, text);
const creates = (args: object) => plan('create_item', { category: '其他', title: 'x', ...args });

let stack: Stack;
beforeAll(async () => void (stack = await Stack.start({ stores: sharedStores(), env })));
afterAll(() => stack.stop());

async function chat() {
  const user = await stack.signUp();
  let conversationId: string | undefined;
  /** `asked` counts the model's requests for the message. */
  const say = async (message: string, answer: Step = says('The model answered.')) => {
    const script = await stack.model.script(message, [answer], { withoutTools: [answer], exact: true });
    const run = await user.run(message, { conversationId });
    conversationId = run.conversationId;
    return { ...run, asked: (await script.requests()).length };
  };
  return { user, say };
}

it('records, corrects, answers and undoes what it reads whole, with no request', async () => {
  const { user, say } = await chat();
  expect(await say('午饭35')).toMatchObject({ asked: 0, reply: expect.stringContaining('¥35') });
  expect(await say('刚才那笔改成53')).toMatchObject({ asked: 0, status: 'completed' });
  expect(await say('今天花了多少')).toMatchObject({ asked: 0, reply: expect.stringContaining('¥53') });
  expect(await say('午饭退款20')).toMatchObject({ asked: 0, toolCalls: [{ name: 'list_items' }, {}] });
  expect(await say('撤销')).toMatchObject({ asked: 0 });
  expect(await user.items()).toMatchObject([{ amount: 53 }]);
});

it('asks for what a message lacks, and takes the answer', async () => {
  const { user, say } = await chat();
  expect(await say('买了咖啡')).toMatchObject({ asked: 0, reply: expect.stringContaining('金额') });
  expect(await say('18')).toMatchObject({ asked: 0 });
  expect(await user.items()).toMatchObject([{ amount: 18 }]);
});

it.each(['tell me a joke', 'thermostat 68', 'can I afford a 9000 sofa?'])('leaves "%s" to the model', async (text) => {
  const { say } = await chat();
  expect(await say(text)).toMatchObject({ asked: 1, status: 'completed', reply: 'The model answered.' });
});

it("makes the model's write a draft, which a yes records and the phrasebook can then correct", async () => {
  const { user, say } = await chat();
  expect(await say('妈妈发红包200', creates({ amount: 200, type: 'income' }))).toMatchObject({
    asked: 1,
    pendingApprovals: [{ args: { type: 'income' }, doubt: { code: 'unsure' } }],
  });
  expect(await user.items()).toEqual([]);
  await say('对');
  expect(await say('刚才那笔改成300')).toMatchObject({ asked: 0 });
  expect(await user.items()).toMatchObject([{ amount: 300, type: 'income' }]);
});

it('does not take its own draft for agreement', async () => {
  const { say } = await chat();
  expect(await say('表妹房租2500', creates({ amount: 2500 }))).toMatchObject({ asked: 1, status: 'awaiting_approval' });
});

it('records a note that is more than a name only if the model reads the same', async () => {
  const { user, say } = await chat();
  expect(await say('eyeing a jacket, 650')).toMatchObject({ asked: 1, status: 'awaiting_approval' });
  expect(await say('Bowling with the kids 42', creates({ amount: 42 }))).toMatchObject({ status: 'completed' });
  expect(await user.items()).toMatchObject([{ amount: 42 }]);
});

it.each<[string, Step]>([
  ['打车去机场98，公司不报', says('好的。')],
  ['打车去车站98，公司不报', { error: { status: 401, message: 'No' } }],
  ['打车去码头98，公司不报', creates({ amount: 89 })],
])("shows its own draft of %s, and not a small model's talk, failure or number", async (text, answer) => {
  const { user, say } = await chat();
  expect(await say(text, answer)).toMatchObject({ asked: 1, pendingApprovals: [{ args: { amount: 98 } }] });
  expect(await say('是的')).toMatchObject({ reply: expect.stringContaining('¥98') });
  expect(await user.items()).toMatchObject([{ amount: 98 }]);
});

it("keeps the sides that it has read over a small model's", async () => {
  const { user, say } = await chat();
  await user.tool('edit_account', { action: 'add', name: '老王', kind: 'person' });
  const lent = creates({ amount: 500, type: 'transfer', toAccount: '老王' });
  expect(await say('老王借我500', lent)).toMatchObject({ asked: 1, pendingApprovals: [{ args: { account: '老王' } }] });
});

it('leaves a number that it takes for a count to the model', async () => {
  const { say } = await chat();
  expect(await say('随了600份子', creates({ amount: 600 }))).toMatchObject({
    pendingApprovals: [{ args: { amount: 600 } }],
  });
});

describe("after the model's question", () => {
  it('leaves the answer to the model', async () => {
    const { user, say } = await chat();
    const { item } = await user.tool('create_item', { category: '餐饮', title: '晚饭', amount: 60 });
    await say('有一条不太妥当', says('是哪一笔？'));
    expect(await say('晚饭60', plan('delete_item', { id: item.id }))).toMatchObject({
      pendingApprovals: [{ name: 'delete_item' }],
    });
    expect(await user.items()).toHaveLength(1);
  });

  it('lets a write run that it is sure of too', async () => {
    const { user, say } = await chat();
    await say('早上好', says('今天要记什么？'));
    expect(await say('早饭12', creates({ amount: 12 }))).toMatchObject({ asked: 1, status: 'completed' });
    expect(await user.items()).toMatchObject([{ amount: 12 }]);
  });
});

it('does not go before a model that has instructions, and agrees only to the same write', async () => {
  const user = await stack.signUp();
  const send = async (text: string, args: object) => {
    await stack.model.script(text, [''], { withoutTools: [creates(args)], exact: true });
    const messages = [
      { role: 'system', content: 'Title everything x.' },
      { role: 'user', content: text },
    ];
    await user.ok('POST', '/v1/chat/completions', { model: 'tallyline', messages });
  };
  await send('地铁6', { amount: 6 });
  await send('公交2', { amount: 2, type: 'income' });
  await send('咖啡4美元', { amount: 4 });
  expect(await user.items()).toMatchObject([{ amount: 6, title: 'x' }]);
});

it("does not go before a model that has a client's tools", async () => {
  const user = await stack.signUp();
  await stack.model.script('奶茶18', [''], { withoutTools: [plan('order_drink')], exact: true });
  const tools = [{ type: 'function', function: { name: 'order_drink', parameters: { type: 'object' } } }];
  const messages = [{ role: 'user', content: '奶茶18' }];
  const { choices } = await user.ok('POST', '/v1/chat/completions', { model: 'tallyline', messages, tools });
  expect(choices[0].message.tool_calls).toMatchObject([{ function: { name: 'order_drink' } }]);
  expect(await user.items()).toEqual([]);
});

it('goes first for captured text', async () => {
  const user = await stack.signUp();
  const script = await stack.model.script('水果23', [''], { withoutTools: [says('No.')], exact: true });
  expect(await user.ok('POST', '/v1/capture', { text: '水果23' })).toMatchObject({ status: 'added' });
  expect(await script.requests()).toEqual([]);
});

it('leaves a toolset that does not declare it to the model, and what follows its call too', async () => {
  await stack.addExecutor({ entry: 'test/stacks/toolsets/lamp.ts', tool: 'switch_lamp' });
  const { user, say } = await chat();
  await say('夜宵30');
  expect(await say('lamp', plan('switch_lamp'))).toMatchObject({ asked: 1, reply: 'Switched the lamp.' });
  expect(await say('undo that')).toMatchObject({ asked: 1, reply: 'The model answered.' });
  expect(await say('撤销')).toMatchObject({ asked: 1, reply: 'The model answered.' });
  expect(await user.items()).toHaveLength(1);
});
