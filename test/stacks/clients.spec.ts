import OpenAI from 'openai';
import { Api, call, sharedStores, Stack, type User, waitFor } from '../support/index.js';
import { connectMcp } from '../support/mcp.js';

const LUNCH = { category: '餐饮', amount: 35, title: '午饭' };

let stack: Stack;
beforeAll(async () => {
  const env = { CHAT_REPEAT_SECONDS: '3', APPROVAL_SECONDS: '1', DRAIN_SECONDS: '1', DAILY_TOKENS_PER_USER: '1000' };
  stack = await Stack.start({ stores: sharedStores(), gateways: 2, env });
});
afterAll(() => stack?.stop());

/** Stands for a load balancer: each request goes to the other gateway, beginning with the second. */
function takingTurns(): typeof fetch {
  let turn = 0;
  return (address, init) => fetch(new URL(new URL(String(address)).pathname, stack.gateways[++turn % 2]!.url), init);
}

function chatOf({ key }: User, send = takingTurns()) {
  const client = new OpenAI({ baseURL: `${stack.url}/v1`, apiKey: key, fetch: send });
  return (...texts: string[]) =>
    client.chat.completions.create({
      model: 'tallyline',
      messages: texts.map((content, n) => ({ role: n % 2 ? 'assistant' : 'user', content })),
    });
}

it('takes a token at a gateway that did not mint it', async () => {
  const { id } = await stack.signUp();
  const { token } = await stack.admin.ok('POST', `/v1/users/${id}/tokens`);
  expect((await new Api(stack.gateways[1]!.url, token).ok('GET', '/v1/me')).id).toBe(id);
});

it.each(['legacy', 'modern'] as const)('serves one %s MCP client from both gateways', async (era) => {
  const user = await stack.signUp();
  const client = await connectMcp(user, era, takingTurns());
  for (const amount of [1, 2]) await client.callTool({ name: 'create_item', arguments: { ...LUNCH, amount } });
  await client.close();
  expect(await user.items()).toHaveLength(2);
});

it('takes the same chat as a new one once the time for repeats is over', async () => {
  const user = await stack.signUp();
  const chat = chatOf(user);
  const { message } = await stack.model.script('午饭35', [call('create_item', LUNCH), '记好了']);
  const first = await chat(message);
  await waitFor('another run', async () => {
    const pair = await Promise.all([chat(message), chat(message)]);
    return pair.some(({ id }) => id !== first.id);
  });
  expect(await user.items()).toHaveLength(2);
});

it('does nothing for a yes that comes too late, and says so', async () => {
  const user = await stack.signUp();
  const chat = chatOf(user);
  const { item } = await user.tool('create_item', LUNCH);
  const { message } = await stack.model.script('删掉午饭', [call('delete_item', { id: item.id }), '删好了']);
  const question = await chat(message);
  const path = `/v1/runs/${question.id.replace('chatcmpl-', '')}`;
  await waitFor('the approval to expire', async () => {
    const [pending] = (await user.ok('GET', path)).pendingApprovals;
    return !pending || Date.parse(pending.expiresAt) < Date.now();
  });
  const answer = await chat(message, question.choices[0]!.message.content!, '确认');
  expect(answer.choices[0]!.message.content).toContain('已过期');
  expect(await user.items()).toHaveLength(1);
});

it("tells the client not to retry once the day's tokens are spent", async () => {
  const user = await stack.signUp();
  const { message } = await stack.model.script('你好', ['你好！']);
  for (let n = 0; n < 9; n++) await user.run(message);
  const send = jest.fn(takingTurns());
  await expect(chatOf(user, send)(message)).rejects.toMatchObject({ status: 429, code: 'quota_exceeded' });
  expect(send).toHaveBeenCalledTimes(1);
});

it("writes once when the chat's gateway is stopped and the client retries at another", async () => {
  const user = await stack.signUp();
  const script = await stack.model.script('午饭35', [call('create_item', LUNCH), { text: '记好了', hold: true }]);
  const answer = chatOf(user)(script.message);
  await script.asked(2);
  await stack.gateways[1]!.stop();
  await script.release();
  expect((await answer).choices[0]!.message.content).toBe('记好了');
  expect(await user.items()).toHaveLength(1);
});

it('tells an MCP client that a write is still to come while no executor runs', async () => {
  const user = await stack.signUp();
  const client = await connectMcp(user, 'modern');
  await stack.executors[0]!.stop();
  const { structuredContent: result }: any = await client.callTool({ name: 'create_item', arguments: LUNCH });
  await client.close();
  expect(result).toMatchObject({ success: false, code: 'outcome_unknown' });
  await stack.executors[0]!.start();
  await user.settled(result.runId);
  expect(await user.items()).toHaveLength(1);
});
