import { randomUUID } from 'node:crypto';
import { Receiver } from '../../examples/tickets/src/testing/receiver.js';
import { call, sharedStores, Stack, User, waitFor } from '../support/index.js';
import { connectMcp } from '../support/mcp.js';
import { Inspector } from './support/inspector.js';

let stack: Stack;
let receiver: Receiver;
let user: User;
let manager: User;

beforeAll(async () => {
  receiver = await Receiver.start();
  const { TICKETS_WEBHOOK_URL: RUN_WEBHOOK_URL, TICKETS_WEBHOOK_SECRET: RUN_WEBHOOK_SECRET } = receiver.env;
  const env = { RUN_WEBHOOK_URL, RUN_WEBHOOK_SECRET, KEEP_MODEL_REQUESTS_SECONDS: '600' };
  stack = await Stack.start({ stores: sharedStores(), executors: 0, env });
  await stack.addExecutor({ entry: 'test/stacks/toolsets/desk.ts', tool: 'refund' });
  manager = await stack.signUp({ roles: ['manager'] });
});
// The caller has the role too, which must not help them.
beforeEach(async () => void (user = await stack.signUp({ roles: ['manager'], locale: 'en' })));
afterAll(() => stack.stop().finally(() => receiver.close()));

const said = (content: string) => ({ role: 'user', content });
const done = async () => (await user.tool('list_done')).done;
const runOf = (id: string) => user.ok('GET', `/v1/runs/${id}`);
const answer = (who: User, id: string, approve = true, more = {}, headers = {}) =>
  who.post(`/v1/runs/${id}/approvals`, { approve, ...more }, headers);
const openTo = async (who: User) =>
  (await who.ok('GET', '/v1/approvals')).approvals.filter(({ userId }: any) => userId === user.id);
const scripted = (tool: string, order = 'A1') =>
  stack.model.script('Please see to it', [call(tool, { order }), 'Over.']);

async function chat(who: User, messages: object[]) {
  const { id, choices } = await who.ok('POST', '/v1/chat/completions', { messages });
  return { id: id.replace('chatcmpl-', ''), text: choices[0].message.content };
}

async function overMcp(who: User, name: string): Promise<any> {
  const client = await connectMcp(who, 'modern');
  return (await client.callTool({ name, arguments: { order: 'A1' } }).finally(() => client.close())).structuredContent;
}

/** Each has a tool called, and gives the run's id. */
const WAYS_IN: Record<string, (who: User, tool: string) => Promise<string>> = {
  'a run': async (who, tool) => (await who.run((await scripted(tool)).message)).id,
  'a direct call': async (who, tool) => (await who.tool(tool, { order: 'A1' })).id,
  'a chat completion': async (who, tool) => (await chat(who, [said((await scripted(tool)).message)])).id,
  MCP: async (who, tool) => (await overMcp(who, tool)).runId,
};

async function readerOf({ id }: User, kind = 'keys') {
  const { apiKey, token } = await stack.admin.ok('POST', `/v1/users/${id}/${kind}`, { scopes: ['read'] });
  return new User(stack.url, apiKey ?? token, id);
}

// It comes first, so that no other test's notice takes the receiver's refusal.
it('tells the webhook, signed and until it is heard, that a run awaits approval and that it has ended', async () => {
  receiver.answers = [500];
  await done();
  const { id } = await user.tool('refund', { order: 'A1' });
  const told = (count: number) => waitFor(`${count} notices`, () => receiver.deliveries.length >= count, 60_000);
  await told(2);
  await answer(manager, id);
  await told(3);
  const [first, again, last] = receiver.deliveries;
  expect(again).toEqual(first);
  const data = { runId: id, userId: user.id, approvals: [{ name: 'refund', approver: 'manager' }] };
  expect(first).toMatchObject({ isSigned: true, payload: { type: 'run.awaiting_approval', data } });
  expect(last).toMatchObject({
    isSigned: true,
    payload: { type: 'run.completed', data: { runId: id, approvals: [] } },
  });
  expect(last!.id).not.toBe(first!.id);
});

it('tells the webhook again, under the same id, when the gateway is killed while telling it', async () => {
  receiver.answers = ['never'];
  const { id } = await user.tool('refund', { order: 'A1' });
  const notices = () => receiver.deliveries.filter(({ payload }) => payload.data.runId === id);
  await waitFor('the first try', () => notices().length > 0, 60_000);
  await stack.gateways[0]!.kill();
  await stack.gateways[0]!.start();
  await waitFor('another try', () => notices().length > 1, 120_000);
  expect(notices()[1]).toEqual(notices()[0]);
  expect(notices()[0]).toMatchObject({ isSigned: true, payload: { type: 'run.awaiting_approval' } });
});

it('shows the admin what the model was sent and answered, beside the timings of the calls', async () => {
  const busy = { error: { status: 500, message: 'Busy' } };
  const script = await stack.model.script('What was done?', [[busy, call('list_done')], 'Nothing.']);
  const { id } = await user.run(script.message);
  const { run, modelRequests, callTimings } = await stack.admin.ok('GET', `/v1/runs/${id}/inspection`);
  expect(modelRequests.map(({ body }: any) => body)).toEqual(await script.requests());
  expect(modelRequests).toMatchObject([
    { round: 1, outcome: 'unavailable', error: expect.stringContaining('Busy') },
    { round: 1, outcome: 'ok', answer: { calls: [{ name: 'list_done' }] } },
    { round: 2, answer: { content: 'Nothing.' } },
  ]);
  expect(callTimings).toMatchObject([{ toolCallId: run.toolCalls[0].id, ms: expect.any(Number) }]);
  expect((await user.get(`/v1/runs/${id}/inspection`)).status).toBe(401);

  await user.ok('DELETE', `/v1/conversations/${run.conversationId}`);
  const inspector = new Inspector(stack);
  const left = inspector.collection('gateway', 'model_requests').countDocuments({ runId: id });
  expect(await left.finally(() => inspector.close())).toBe(0);
});

it('ends a streamed chat with an error where text that was sent turns out to be void', async () => {
  await stack.admin.ok('PUT', '/v1/agents/plain', { instructions: '', tools: [], model: 'scripted-other' });
  const script = await stack.model.script('Hello', [{ text: 'Thinking it over.</think>Hello!', hold: 'midway' }]);
  const body = { model: 'plain', stream: true, messages: [said(script.message)] };
  const chunks = [];
  for await (const { data } of user.stream('POST', '/v1/chat/completions', body)) {
    if (chunks.push(data) === 2) await script.release();
  }
  expect(chunks[1].choices[0].delta.content).toBe('Thinking');
  expect(chunks.at(-1)).toMatchObject({ error: { code: 'model_bad_answer' } });
});

describe('a tool with an approver', () => {
  it.each(Object.keys(WAYS_IN))('waits for another user with that role, through %s', async (way) => {
    const id = await WAYS_IN[way]!(user, 'refund');
    expect(await runOf(id)).toMatchObject({ status: 'awaiting_approval', pendingApprovals: [{ approver: 'manager' }] });
    const [clerk, reader] = [await stack.signUp({ roles: ['clerk'] }), await readerOf(manager)];
    const refused = await Promise.all([user, clerk, reader].map(async (who) => (await answer(who, id)).status));
    expect([refused, await done()]).toEqual([[403, 404, 403], []]);
    expect(await Promise.all([user, clerk, reader].map(openTo))).toEqual([[], [], []]);
    expect(await openTo(manager)).toMatchObject([
      { runId: id, name: 'refund', description: expect.stringMatching(/^Refund \d+ for A1$/) },
    ]);

    const recorded = { userId: manager.id, approved: true, at: expect.any(String) };
    expect((await answer(manager, id)).body).toEqual({
      runId: id,
      approvals: [{ toolCallId: expect.any(String), name: 'refund', state: 'approved', answer: recorded }],
    });
    expect((await user.settled(id)).toolCalls).toMatchObject([
      { answer: recorded, result: { approvedBy: manager.id } },
    ]);
    expect([await done(), await openTo(manager)]).toEqual([['refund A1'], []]);
    expect((await manager.get(`/v1/runs/${id}`)).status).toBe(404);
  });

  it('answers a direct call with 202, and its repeat with the outcome, which the first answer decides', async () => {
    const send = () => user.post('/v1/tools/refund', { order: 'tiny' }, { 'idempotency-key': 'one' });
    const { status, body } = await send();
    expect([status, body.pendingApprovals[0].description]).toEqual([202, 'refund: order "tiny"']);
    await answer(manager, body.id, false);
    const late = await answer(await stack.signUp({ roles: ['manager'] }), body.id);
    expect(late.body.approvals).toMatchObject([{ state: 'declined', answer: { userId: manager.id } }]);
    expect([(await send()).body.code, await done()]).toEqual(['declined', []]);
  });

  it('lists and takes answers for the rest of a round while its first call is running', async () => {
    const calls = [
      { name: 'refund', args: { order: 'A1' } },
      { name: 'refund', args: { order: 'B2' } },
      { name: 'close_order', args: { order: 'C3' } },
    ];
    const { id, conversationId, pendingApprovals } = await user.run(
      (await stack.model.script('All', [{ calls }, 'Over.'])).message,
    );
    const ordersOpenTo = async (who: User) => (await openTo(who)).map(({ args }: any) => args.order);
    const desk = stack.executors[0]!;
    desk.pause();
    try {
      await answer(manager, id, true, { toolCallId: pendingApprovals[0].toolCallId });
      expect((await runOf(id)).status).toBe('running');
      expect([await ordersOpenTo(manager), await ordersOpenTo(user)]).toEqual([['B2'], ['C3']]);
      await answer(manager, id, false);
      const yes = await user.post('/v1/runs', { message: 'yes', conversationId }, { prefer: 'respond-async' });
      expect(yes.body.id).toBe(id);
    } finally {
      desk.resume();
    }
    await waitFor('the run to end', async () => (await runOf(id)).status === 'completed', 60_000);
    expect(await done()).toEqual(['refund A1', 'close C3']);
  });

  it('joins a request that is made again while it waits, and runs once', async () => {
    const first = await user.run((await scripted('refund')).message);
    const again = await user.run((await scripted('refund')).message, { conversationId: first.conversationId });
    expect(again.toolCalls[0].result).toMatchObject({ code: 'awaiting_approval', joined: first.toolCalls[0].id });
    expect(await openTo(manager)).toHaveLength(1);
    await answer(manager, first.id);
    await user.settled(first.id);
    expect(await done()).toEqual(['refund A1']);
  });

  it('troubles no approver with bad arguments, and lets the caller withdraw', async () => {
    expect((await user.post('/v1/tools/refund', {})).body.code).toBe('invalid_arguments');
    const { id } = await user.tool('refund', { order: 'A1' });
    expect((await answer(user, id, false)).body.toolCalls[0].result.code).toBe('declined');
    expect(await openTo(manager)).toEqual([]);
  });

  it('does only what the approver was shown', async () => {
    const { id } = await user.tool('refund', { order: 'A1' });
    await manager.tool('raise_price');
    await answer(manager, id);
    expect([(await user.settled(id)).toolCalls[0].result.code, await done()]).toEqual(['changed_since_approval', []]);
  });

  it('is not answered by one who has lost the role', async () => {
    const former = await stack.signUp({ roles: ['manager'] });
    const { id } = await user.tool('refund', { order: 'A1' });
    expect(await openTo(former)).toHaveLength(1);
    await stack.admin.ok('PATCH', `/v1/users/${former.id}`, { roles: [] });
    expect((await answer(former, id)).status).toBe(404);
    expect((await former.post('/v1/tools/raise_price')).body).toMatchObject({ status: 403, code: 'forbidden' });
  });

  it.each(['yes', 'no', 'and another thing'])(
    'goes on waiting after the message "%s", which is answered',
    async (text) => {
      const script = await scripted('refund');
      const { id, conversationId, reply } = await user.run(script.message);
      expect(reply).toMatch(/awaits approval by "manager"\.$/);
      const next = await user.run(text, { conversationId });
      expect([next.id === id, next.status, (await runOf(id)).status]).toEqual([
        false,
        'completed',
        'awaiting_approval',
      ]);

      const history = [said(script.message)];
      const asked = await chat(user, history);
      await chat(user, [...history, { role: 'assistant', content: asked.text }, said(text)]);
      expect((await openTo(manager)).map(({ runId }: any) => runId)).toEqual([id, asked.id]);
      await answer(manager, id);
      expect([(await user.settled(id)).status, await done()]).toEqual(['completed', ['refund A1']]);
    },
  );

  it.each([
    ['yes', ['close A1', 'refund A1']],
    ['never mind that', ['refund A1']],
  ])("leaves the user's own question in the same round to the user, who says %s", async (text, expected) => {
    const both = { calls: ['close_order', 'refund'].map((name) => ({ name, args: { order: 'A1' } })) };
    const script = await stack.model.script('Please see to it', [both, 'Over.']);
    const { id, conversationId, pendingApprovals } = await user.run(script.message);
    expect((await openTo(user)).map(({ name }: any) => name)).toEqual(['close_order']);
    expect((await answer(manager, id, true, { toolCallId: pendingApprovals[0].toolCallId })).status).toBe(404);
    await user.run(text, { conversationId });
    expect((await runOf(id)).pendingApprovals).toMatchObject([{ name: 'refund' }]);
    expect((await answer(manager, id)).body.approvals).toMatchObject([{ name: 'refund' }]);
    await user.settled(id);
    expect(await done()).toEqual(expected);
  });

  it("does not let an approver's Idempotency-Key fetch the run", async () => {
    const { id } = await user.tool('refund', { order: 'A1' });
    const headers = { 'idempotency-key': id };
    await answer(manager, id, true, {}, headers);
    expect((await answer(manager, id, true, {}, headers)).body.toolCalls).toBeUndefined();
    expect((await manager.post(`/v1/tools/${id}`, { approve: true }, headers)).status).toBe(404);
  });
});

describe.each(['keys', 'tokens'])('one of the %s that may only read', (kind) => {
  it('reads, and writes through no way in', async () => {
    const reader = await readerOf(user, kind);
    expect((await reader.ok('GET', '/v1/me')).scopes).toEqual(['read']);
    expect((await reader.ok('GET', '/v1/tools')).tools.map(({ name }: any) => name)).toEqual([
      'who_calls',
      'list_done',
    ]);
    expect((await reader.post('/v1/tools/close_order', { order: 'A1' })).status).toBe(403);
    expect(await overMcp(reader, 'close_order')).toMatchObject({ code: 'forbidden' });
    for (const way of ['a run', 'a chat completion']) {
      const { toolCalls } = await runOf(await WAYS_IN[way]!(reader, 'close_order'));
      expect(toolCalls).toMatchObject([{ result: { code: 'forbidden' } }]);
    }
    expect((await reader.tool('list_done')).done).toEqual([]);
  });

  it("neither answers nor stops its user's other runs, and changes nothing else", async () => {
    const reader = await readerOf(user, kind);
    const { message } = await scripted('close_order');
    const { id, conversationId } = await user.run(message);
    const asked = await chat(user, [said(message)]);
    const tries = await Promise.all([
      answer(reader, id),
      reader.post('/v1/runs', { message: 'yes', conversationId }),
      reader.post('/v1/chat/completions', {
        messages: [said(message), { role: 'assistant', content: asked.text }, said('yes')],
      }),
      reader.post(`/v1/runs/${id}/cancel`),
      reader.send('DELETE', `/v1/conversations/${conversationId}`),
      reader.send('PATCH', '/v1/me', { currency: 'USD' }),
      reader.post('/v1/files', new FormData()),
    ]);
    expect(tries.map(({ status }) => status)).toEqual(tries.map(() => 403));
    expect(await openTo(user)).toHaveLength(2);
  });
});

describe('a key', () => {
  it('keeps its scopes when it is rotated', async () => {
    const { id } = await stack.admin.ok('POST', `/v1/users/${user.id}/keys`, { scopes: ['read'] });
    expect((await stack.admin.ok('POST', `/v1/users/${user.id}/keys/${id}/rotate`)).scopes).toEqual(['read']);
  });

  it.each([{ scope: ['read'] }, { scopes: [] }, { scopes: 'read' }, { scopes: ['read', 'all'] }, { scopes: null }])(
    'is not made from %j',
    async (body) => expect((await stack.admin.post(`/v1/users/${user.id}/keys`, body)).status).toBe(422),
  );

  it.each(['keys', 'tokens'])('ends its stream when it is revoked (%s), and the run goes on', async (kind) => {
    const { id: keyId, apiKey, token } = await stack.admin.ok('POST', `/v1/users/${user.id}/${kind}`);
    const script = await stack.model.script('Hello', [{ text: 'A secret.', hold: true }]);
    const { id } = await user.begin(script.message);
    const seen = [];
    for await (const { event } of new User(stack.url, apiKey ?? token, user.id).stream(
      'GET',
      `/v1/runs/${id}/events`,
    )) {
      if (seen.push(event) === 1) await stack.admin.ok('DELETE', `/v1/users/${user.id}/${kind}/${keyId ?? ''}`);
    }
    await script.release();
    expect([seen, (await user.settled(id)).reply]).toEqual([['run_created'], 'A secret.']);
  });
});

describe("a team's plain tools", () => {
  beforeAll(() => stack.addExecutor({ entry: 'test/stacks/toolsets/team.ts', tool: 'pay_back' }));
  const resultOf = async (id: string) => (await user.settled(id)).toolCalls[0].result;

  it.each(Object.keys(WAYS_IN))('wait for the approver that their arguments choose, in %s', async (way) => {
    const id = await WAYS_IN[way]!(user, 'pay_back');
    expect((await runOf(id)).pendingApprovals).toMatchObject([{ approver: 'manager' }]);
    expect((await answer(user, id)).status).toBe(403);
    await answer(manager, id);
    expect(await resultOf(id)).toMatchObject({ success: true });
  });

  it('wait for nobody where the arguments choose none', async () => {
    const run = await user.run((await scripted('pay_back', 'tiny')).message);
    expect([run.toolCalls[0].result, await user.tool('pay_back', { order: 'tiny' })]).toMatchObject([
      { success: true },
      { success: true },
    ]);
  });

  it("tell the model a decline's reason", async () => {
    const script = await scripted('pay_back');
    const { id } = await user.run(script.message);
    expect((await answer(manager, id, false, { reason: 'x'.repeat(1001) })).body.detail).toContain('reason');
    await answer(manager, id, false, { reason: 'It is too old.' });
    expect(await resultOf(id)).toMatchObject({ code: 'declined', reason: 'It is too old.' });
    expect((await script.requests()).at(-1)!.messages.at(-1)!.content).toContain('It is too old.');
  });

  it('may be kept from REST and MCP, and still reach a model', async () => {
    const client = await connectMcp(user, 'modern');
    const lists = [await user.ok('GET', '/v1/tools'), await client.listTools().finally(() => client.close())];
    expect(lists.flatMap(({ tools }) => tools.map(({ name }: any) => name))).not.toContain('chat_only');
    expect((await user.post('/v1/tools/chat_only')).status).toBe(404);
    await expect(overMcp(user, 'chat_only')).rejects.toThrow('no such tool');
    expect(await resultOf(await WAYS_IN['a run']!(user, 'chat_only'))).toMatchObject({ success: true });
  });

  it("keep a Nest exception's status and message", async () => {
    expect(await user.post('/v1/tools/find_old')).toMatchObject({
      status: 410,
      body: { code: 'gone', detail: 'It was archived.' },
    });
  });
});

describe('tenants', () => {
  let ours: User, theirs: User;
  beforeAll(async () => {
    ours = await stack.signUp({ roles: ['manager'], tenant: 'acme' });
    theirs = await stack.signUp({ roles: ['manager'], tenant: 'globex' });
  });
  beforeEach(async () => void (user = await stack.signUp({ tenant: 'acme', locale: 'en' })));

  it.each(Object.keys(WAYS_IN))(
    'keep an approval from the managers of other tenants and of none, through %s',
    async (way) => {
      const id = await WAYS_IN[way]!(user, 'refund');
      for (const stranger of [theirs, manager])
        expect([await openTo(stranger), (await answer(stranger, id)).status]).toEqual([[], 404]);
      expect(await openTo(ours)).toMatchObject([{ runId: id }]);
      await answer(ours, id);
      await user.settled(id);
      expect(await done()).toEqual(['refund A1']);
    },
  );

  it("keep the approvals of users with none from a tenant's manager", async () => {
    user = await stack.signUp();
    const { id } = await user.tool('refund', { order: 'A1' });
    expect([await openTo(ours), (await answer(ours, id)).status]).toEqual([[], 404]);
  });

  it("cancel a user's open runs when they move, and only then", async () => {
    const { id } = await user.tool('refund', { order: 'A1' });
    await stack.admin.ok('PATCH', `/v1/users/${user.id}`, { tenant: 'acme', name: 'Stays' });
    expect((await runOf(id)).status).toBe('awaiting_approval');
    await stack.admin.ok('PATCH', `/v1/users/${user.id}`, { tenant: 'globex' });
    await answer(ours, id);
    expect([(await runOf(id)).status, await done()]).toEqual(['cancelled', []]);
    expect((await user.tool('who_calls')).who).toEqual({ tenant: 'globex' });
  });

  it('count open calls under the version that they were made for', async () => {
    const counted = async () => (await stack.admin.ok('GET', '/v1/toolsets')).toolsets[0].openCalls[0]?.calls ?? 0;
    const before = await counted();
    const { id } = await user.tool('refund', { order: 'A1' });
    expect((await stack.admin.ok('GET', '/v1/toolsets')).toolsets[0].openCalls).toEqual([
      { version: '0', calls: before + 1 },
    ]);
    await user.ok('POST', `/v1/runs/${id}/cancel`);
    expect(await counted()).toBe(before);
  });
});

describe('a bound key', () => {
  const GOLD = { plan: 'gold', 'a.$b': [1] };
  const bind = async (who: User, context: object = GOLD) => {
    const { token } = await stack.admin.ok('POST', `/v1/users/${who.id}/tokens`, { agent: 'support', context });
    return new User(stack.url, token, who.id);
  };
  const asking = async (args: object = {}) =>
    (await stack.model.script('Who am I?', [call('who_calls', args), 'Over.'])).message;

  beforeAll(() => stack.admin.ok('PUT', '/v1/agents/support', { instructions: '', tools: ['who_calls', 'refund'] }));
  beforeEach(async () => void (user = await stack.signUp({ tenant: 'acme', externalId: randomUUID() })));

  it('gives tools its context, whatever the model or the client sends', async () => {
    const [held, forged] = [await bind(user), { context: { plan: 'free' }, tenant: 'globex' }];
    const ran = await held.run(await asking(forged));
    const chatted = await runOf((await chat(held, [said(await asking(forged))])).id);
    for (const run of [ran, chatted]) expect(run.toolCalls[0].result.who).toEqual({ tenant: 'acme', context: GOLD });
    for (const who of [held, user])
      expect(await who.post('/v1/runs', { message: 'Hi', context: {} })).toMatchObject({ status: 422 });
  });

  it('lets tools read only its own files, and alone fetches those that they save', async () => {
    const [held, other] = [await bind(user), await bind(user, { plan: 'free' })];
    const resultFor = async (fileId: string) => (await held.run(await asking({ fileId }))).toolCalls[0].result;
    const [own, foreign] = [
      await resultFor(await held.upload('a.txt', 'a')),
      await resultFor(await user.upload('b.txt', 'b')),
    ];
    expect([own.found, foreign.found]).toEqual([true, false]);
    expect([
      (await held.get(`/v1/files/${own.saved}`)).status,
      (await other.get(`/v1/files/${own.saved}`)).status,
    ]).toEqual([200, 404]);
  });

  it("answers, as an approver's, only requests of the same agent and context", async () => {
    const boss = await stack.signUp({ roles: ['manager'], tenant: 'acme' });
    const { id } = await (await bind(user)).run((await scripted('refund')).message);
    const elsewhere = await bind(boss, { plan: 'free' });
    expect([await openTo(elsewhere), (await answer(elsewhere, id)).status]).toEqual([[], 404]);
    expect([await openTo(boss), await openTo(await bind(boss))]).toMatchObject([[{ runId: id }], [{ runId: id }]]);
  });

  it('reaches a run that the backend began for it, of which the webhook is told whose it is', async () => {
    const { externalId } = await user.ok('GET', '/v1/me');
    const body = { message: await asking(), agent: 'support', context: GOLD };
    const { id } = await stack.admin.ok('POST', '/v1/runs', body, { 'on-behalf-of': externalId, tenant: 'acme' });
    const run = await (await bind(user)).ok('GET', `/v1/runs/${id}`);
    expect(run.toolCalls[0].result.who).toEqual({ tenant: 'acme', context: GOLD });
    const notice = await waitFor('the notice', () =>
      receiver.deliveries.find(({ payload }) => payload.data.runId === id),
    );
    expect(notice.payload.data).toMatchObject({ externalId, tenant: 'acme', agent: 'support' });
    expect(JSON.stringify(notice.payload)).not.toContain('gold');
  });
});
