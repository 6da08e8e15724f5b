// UI chats on the runtime alone: approvers, tenants, bound keys, and more than one gateway.
import { Api, call, sharedStores, Stack, textOf, User, waitFor } from '../support/index.js';
import { UiChat } from '../support/ui-chat.js';

const order = { order: 'A1' };
const PICTURE = { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' } as const;

let stack: Stack;
let user: User;
beforeAll(async () => {
  stack = await Stack.start({ stores: sharedStores(), gateways: 2, executors: 0 });
  await stack.addExecutor({ entry: 'test/stacks/toolsets/desk.ts', tool: 'refund' });
  await stack.admin.ok('PUT', '/v1/agents/support', { instructions: 'Help.', tools: ['close_order'] });
  const probe = elsewhere(await stack.signUp());
  await waitFor('the toolset on the second gateway', () => probe.tool('list_done'));
});
beforeEach(async () => void (user = await stack.signUp({ locale: 'en', tenant: 'acme' })));
afterAll(() => stack.stop());

const elsewhere = (who: User) => who.at(stack.gateways[1]!.url);
const done = async () => (await user.tool('list_done')).done;
const together = (...names: string[]) => ({ calls: names.map((name) => ({ name, args: order })) });
const approveLast = (chat: UiChat) =>
  chat.addToolApprovalResponse({ id: chat.calls.at(-1).approval.id, approved: true });

async function say(chat: UiChat, steps: any[], more = {}) {
  const script = await stack.model.script('Please see to it', steps);
  await chat.sendMessage({ text: script.message, ...more });
  return script;
}

async function bound(context: object) {
  const { token } = await stack.admin.ok('POST', `/v1/users/${user.id}/tokens`, { agent: 'support', context });
  return new User(stack.url, token, user.id);
}

/** The request with which the chat's page would approve its last call. */
function approvalOf(chat: UiChat) {
  const part = chat.calls.at(-1);
  const parts = [{ ...part, state: 'approval-responded', approval: { id: part.approval.id, approved: true } }];
  return { id: chat.id, messages: [{ ...chat.lastMessage, parts }] };
}

describe("a call that waits for another user's approval", () => {
  it("says so, leaves the user's own question answerable, and is answered only in its tenant", async () => {
    const chat = new UiChat(user);
    await say(chat, [together('refund', 'close_order'), 'Over.']);
    const notice = 'Refund 10 for A1\nNot done yet: it awaits approval by "manager".';
    const asked = ['|', 'tool-refund input-available', '|', notice, '|', 'tool-close_order approval-requested'];
    expect([chat.outline, (await UiChat.load(user, chat.id)).outline]).toEqual([asked, asked]);
    await approveLast(chat);
    await waitFor('the answer to be taken', () => chat.status === 'ready' && chat.outline.at(-1) === notice);
    await chat.stopRun();

    const { id } = chat.lastMessage!;
    const managers = await Promise.all(
      ['globex', 'acme'].map((tenant) => stack.signUp({ tenant, roles: ['manager'] })),
    );
    expect([(await managers[0]!.post(`/v1/runs/${id}/approvals`, { approve: true })).status, await done()]).toEqual([
      404,
      [],
    ]);
    await managers[1]!.ok('POST', `/v1/runs/${id}/approvals`, { approve: true });
    await user.settled(id);
    expect((await UiChat.load(user, chat.id)).outline).toEqual([
      '|',
      'tool-refund output-available',
      'tool-close_order output-available',
      '|',
      'Over.',
    ]);
    expect([await done(), chat.posts.length]).toEqual([['refund A1', 'close A1'], 2]);
  });

  it('is not approved from the chat, though its user has the role', async () => {
    await stack.admin.ok('PATCH', `/v1/users/${user.id}`, { roles: ['manager'] });
    const chat = new UiChat(user);
    await say(chat, [together('refund', 'close_order'), 'Over.']);
    // Both were asked in the same instant, so this is the id that the refund's request would have.
    await user.post('/v1/ui/chat', JSON.parse(JSON.stringify(approvalOf(chat)).replaceAll('-1-2', '-1-1')));
    expect((await user.settled(chat.lastMessage!.id)).pendingApprovals).toHaveLength(2);
  });
});

it('runs nothing on the answer of a user who has left the tenant', async () => {
  const chat = new UiChat(user);
  await say(chat, [call('close_order', order), 'Over.']);
  await stack.admin.ok('PATCH', `/v1/users/${user.id}`, { tenant: 'globex' });
  await approveLast(chat);
  await chat.reachesStatus('cancelled');
  expect([chat.calls[0].state, await done()]).toEqual(['output-error', []]);
});

describe('a bound key', () => {
  it("gets its agent whatever the body says, and a tool of its own stands in for none of the team's", async () => {
    const body = { agent: 'other', context: { plan: 'free' }, tools: { refund: {} } };
    const chat = new UiChat(await bound({ plan: 'gold' }), { body });
    const script = await say(chat, [together('list_done', 'refund'), 'Over.']);
    const [{ tools, messages }] = (await script.requests()) as any;
    expect([tools.map((tool: any) => tool.function.name), textOf(messages[0])]).toEqual([
      ['close_order', 'refund'],
      expect.stringContaining('Help.'),
    ]);
    await chat.addToolOutput({ tool: 'refund', toolCallId: chat.calls[1].toolCallId, output: 'ok' });
    await chat.reachesStatus('completed');
    const { toolCalls } = await user.settled(chat.lastMessage!.id);
    expect([toolCalls, await done()]).toMatchObject([[{ result: { code: 'unknown_tool' } }, { byClient: true }], []]);

    await chat.sendMessage({ text: 'Again' }, { body: { tools: { close_order: {} } } });
    expect(JSON.parse(chat.error!.message)).toMatchObject({ status: 422, param: 'tools' });
  });

  it("reaches no chat, approval or file of another context or of its user's own key", async () => {
    const [gold, free] = [await bound({ plan: 'gold' }), await bound({ plan: 'free' })];
    for (const owner of [user, gold]) {
      const chat = new UiChat(owner);
      await say(chat, [call('close_order', order), 'Over.'], { files: [PICTURE] });
      const path = `/v1/ui/chat/${chat.id}`;
      const [file] = (await owner.ok('GET', `${path}/messages`)).messages[0].parts;
      const borrowing = { id: 'c', messages: [{ id: 'm', role: 'user', parts: [file] }] };
      const tries = [
        free.post('/v1/ui/chat', approvalOf(chat)),
        free.post('/v1/ui/chat', borrowing),
        free.get(file.url),
      ];
      expect((await Promise.all(tries)).map(({ status }) => status)).toEqual([404, 404, 404]);
      expect([(await free.ok('GET', `${path}/messages`)).messages, (await owner.get(file.url)).status]).toEqual([
        [],
        200,
      ]);
    }
    expect(await done()).toEqual([]);
  });

  it("neither resumes nor stops another context's run, while a new token of its own does", async () => {
    const [chat, free] = [new UiChat(await bound({ plan: 'gold' })), await bound({ plan: 'free' })];
    const script = await stack.model.script('Hello', [{ text: 'Hi.', hold: true }]);
    const sent = chat.sendMessage({ text: script.message });
    await script.asked();
    await free.ok('POST', `/v1/ui/chat/${chat.id}/stop`);
    expect((await free.get(`/v1/ui/chat/${chat.id}/stream`)).status).toBe(204);
    const resumed = await (await bound({ plan: 'gold' })).fetch('GET', `/v1/ui/chat/${chat.id}/stream`);
    await Promise.all([script.release(), sent]);
    expect([chat.outline, await resumed.text()]).toEqual([['|', 'Hi.'], expect.stringContaining('Hi.')]);
  });
});

it('refuses every route without a key', async () => {
  const anyone = new Api(stack.url);
  const tries = [
    anyone.post('/v1/ui/chat', {}),
    anyone.post('/v1/ui/chat/c/stop'),
    anyone.get('/v1/ui/chat/c/stream'),
    anyone.get('/v1/ui/chat/c/messages'),
  ];
  expect((await Promise.all(tries)).map(({ status }) => status)).toEqual([401, 401, 401, 401]);
});

// It comes last, since it ends the first gateway.
it("takes a client's result, and resumes an answer, on another gateway after the first has died", async () => {
  const waiting = new UiChat(user, { body: { tools: { locate: {} } } });
  await say(waiting, [call('locate'), 'In Paris.']);
  const writing = new UiChat(user);
  const script = await stack.model.script('Hello', [[{ text: 'A first try.', hold: 'midway' }, 'Second try.']]);
  const sent = writing.sendMessage({ text: script.message });
  await waitFor('some text', () => writing.messages[1]?.parts.some((part) => part.type === 'text' && part.text));
  await Promise.all([stack.gateways[0]!.kill(), sent]);

  const resumed = await UiChat.load(elsewhere(user), writing.id);
  await resumed.resumeStream();
  expect(resumed.outline.filter((line) => !line.startsWith('('))).toEqual(['|', 'Second try.']);
  const answering = await UiChat.load(elsewhere(user), waiting.id);
  await answering.addToolOutput({ tool: 'locate', toolCallId: answering.calls[0].toolCallId, output: 'Paris' });
  await answering.reachesStatus('completed');
  expect(answering.outline).toEqual(['|', 'tool-locate output-available', '|', 'In Paris.']);
});
