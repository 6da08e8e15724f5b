import { call, type User } from '../support/index.js';
import { aboutToDelete, amountsOf, chat, expectProblem, model, TAXI, together } from './fixtures.js';

const decide = (user: User, run: { id: string }, decision: object) =>
  user.ok('POST', `/v1/runs/${run.id}/approvals`, decision);

async function awaitingApproval() {
  const { user, item, script } = await aboutToDelete();
  return { user, item, script, run: await user.run(script.message) };
}

it('describes the deletion, and does it only once it is approved', async () => {
  const { user, run } = await awaitingApproval();
  expect(run.status).toBe('awaiting_approval');
  expect(run.pendingApprovals).toMatchObject([
    { toolCallId: run.toolCalls[0].id, name: 'delete_item', description: expect.stringMatching(/午饭.*35/) },
  ]);
  expect(await amountsOf(user)).toEqual([35]);

  const approved = await decide(user, run, { approve: true });
  expect(approved).toMatchObject({ status: 'completed', reply: 'Settled.', pendingApprovals: [] });
  expect(await amountsOf(user)).toEqual([]);
  expect(await decide(user, run, { approve: true })).toEqual(approved);
});

it('tells the model of a refusal, which a later approval does not overturn', async () => {
  const { user, run, script } = await awaitingApproval();
  const declined = await decide(user, run, { approve: false });
  expect(declined.toolCalls[0].result).toEqual({ success: false, code: 'declined', message: '已拒绝，没有执行。' });
  expect((await script.requests())[1].messages.at(-1)!.content).toContain('declined');
  expect(await decide(user, run, { approve: true })).toEqual(declined);
  expect(await amountsOf(user)).toEqual([35]);
});

it('takes a decision for each call', async () => {
  const { user, item: lunch } = await aboutToDelete();
  const { item: taxi } = await user.tool('create_item', TAXI);
  const both = together(call('delete_item', { id: lunch.id }), call('delete_item', { id: taxi.id }));
  const run = await user.run((await model.script('都删掉', [both, 'Settled.'])).message);
  const [first, second] = run.pendingApprovals.map((pending: any) => pending.toolCallId);

  expectProblem(await user.post(`/v1/runs/${run.id}/approvals`, { approve: true, toolCallId: 'x' }), 404, 'not_found');
  expect((await decide(user, run, { approve: true, toolCallId: second })).pendingApprovals).toHaveLength(1);
  expect((await decide(user, run, { approve: false, toolCallId: first })).status).toBe('completed');
  expect(await amountsOf(user)).toEqual([35]);
});

it('lets no late repeat of an approval answer the next request', async () => {
  const { user, item: lunch } = await aboutToDelete();
  const { item: taxi } = await user.tool('create_item', TAXI);
  const steps = [call('delete_item', { id: taxi.id }), call('delete_item', { id: lunch.id }), 'Settled.'];
  const run = await user.run((await model.script('一笔一笔删', steps)).message);
  const approve = () => user.ok('POST', `/v1/runs/${run.id}/approvals`, { approve: true }, { 'idempotency-key': 'k' });

  const askingAgain = await approve();
  expect(askingAgain.status).toBe('awaiting_approval');
  expect(await approve()).toEqual(askingAgain);
  expect(await amountsOf(user)).toEqual([35]);
});

it.each([
  ['确认', []],
  ['Yes.', []],
  ['不要', [35]],
  ['no', [35]],
])('takes the word %s as the decision', async (word, left) => {
  const { user, run } = await awaitingApproval();
  const answered = await user.run(word, { conversationId: run.conversationId });
  expect(answered).toMatchObject({ id: run.id, status: 'completed' });
  expect(await amountsOf(user)).toEqual(left);
});

it('takes any other message as moving on', async () => {
  const { user, run } = await awaitingApproval();
  const next = await chat(user, 'yes, but which one', { conversationId: run.conversationId });
  expect(next).toMatchObject({ status: 'completed', reply: 'About yes, but which one.' });
  expect((await decide(user, run, { approve: true })).toolCalls[0].result.code).toBe('declined');
  expect(await amountsOf(user)).toEqual([35]);
});

const secondsAgo = (seconds: number) => new Date(Date.now() - seconds * 1000).toISOString();

it.each([
  ['its time', () => ({ sentAt: secondsAgo(50) })],
  ['what its page had shown', () => ({ sentAt: secondsAgo(-20), seenApprovals: [] })],
])('lets a message that by %s is older than the question pass, and keeps the question open', async (_by, fields) => {
  const { user, script } = await aboutToDelete();
  const { id, conversationId } = await user.run(script.message, { sentAt: secondsAgo(90) });
  expect(await chat(user, 'the weather', { conversationId, ...fields() })).toMatchObject({ status: 'completed' });
  expect(await amountsOf(user)).toEqual([35]);
  expect(await user.run('yes', { conversationId })).toMatchObject({ id, status: 'completed' });
  expect(await amountsOf(user)).toEqual([]);
});

it('takes a queued yes as a message of its own', async () => {
  const { user, script } = await aboutToDelete();
  const run = await user.run(script.message, { sentAt: secondsAgo(90) });
  const yes = await user.run('yes', { conversationId: run.conversationId, sentAt: secondsAgo(80) });
  expect(yes).toMatchObject({ message: 'yes', toolCalls: [] });
  expect(await amountsOf(user)).toEqual([35]);
  expect((await decide(user, run, { approve: true })).status).toBe('completed');
  expect(await amountsOf(user)).toEqual([]);
});

it.each([20, -20])('takes a yes from a device whose clock is behind by %i s', async (seconds) => {
  const { user, script } = await aboutToDelete();
  const { id, conversationId } = await user.run(script.message, { sentAt: secondsAgo(seconds) });
  expect(await user.run('yes', { conversationId, sentAt: secondsAgo(seconds) })).toMatchObject({
    id,
    status: 'completed',
  });
});

it('does not delete an entry that has changed since it was described', async () => {
  const { user, run, item } = await awaitingApproval();
  await user.tool('update_item', { id: item.id, amount: 350 });
  expect((await decide(user, run, { approve: true })).toolCalls[0].result.code).toBe('changed_since_approval');
  expect(await amountsOf(user)).toEqual([350]);
});

it('refuses a decision that is not a boolean', async () => {
  const { user, run } = await awaitingApproval();
  expectProblem(
    await user.post(`/v1/runs/${run.id}/approvals`, { approve: 'false' }),
    422,
    'invalid_request',
    'approve',
  );
  expect(await amountsOf(user)).toEqual([35]);
});

it('announces the question on the stream, and drops it on a cancel', async () => {
  const { user, script } = await aboutToDelete();
  const events = await user.events('POST', '/v1/runs', { message: script.message });
  const run = events.at(-1)!.data;
  expect(events.find(({ event }) => event === 'approval_required')!.data).toEqual(run.pendingApprovals[0]);
  await user.ok('POST', `/v1/runs/${run.id}/cancel`);
  expect((await decide(user, run, { approve: true })).status).toBe('cancelled');
  expect(await amountsOf(user)).toEqual([35]);
});

it('is not asked of a direct call', async () => {
  const { user, item } = await aboutToDelete();
  await user.tool('delete_item', { id: item.id });
  expect(await amountsOf(user)).toEqual([]);
});
