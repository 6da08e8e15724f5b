import type { RunEvent, User } from '../support/index.js';
import { admin, amountsOf, expectProblem, model, recordLunch } from './fixtures.js';

const REPLY = 'Your lunch is recorded: 午饭 35 🍜\nAnything else?';

let user: User;
beforeEach(async () => void (user = await admin.signUp()));

/** What a client shows after these events. */
const textAfter = (events: RunEvent[]) =>
  events.reduce(
    (text, { event, data }) => (event === 'reply_reset' ? '' : text + (event === 'reply_delta' ? data.text : '')),
    '',
  );

describe('following a run', () => {
  it('streams it in order, and again from any event', async () => {
    const { message } = await model.script('午饭35', [recordLunch, REPLY]);
    const events = await user.events('POST', '/v1/runs', { message });
    const run = events.at(-1)!.data;
    expect(events.map(({ event }) => event).join(' ')).toMatch(
      /^run_created tool_call tool_result( reply_delta)+ run$/,
    );
    expect(events[0].data).toEqual({ id: run.id, conversationId: run.conversationId });
    expect(textAfter(events)).toBe(REPLY);
    expect(run).toEqual(await user.ok('GET', `/v1/runs/${run.id}`));

    const path = `/v1/runs/${run.id}/events`;
    expect(await user.events('GET', path)).toEqual(events);
    for (const [index, { id }] of events.slice(0, -1).entries()) {
      expect(await user.events('GET', path, undefined, { 'last-event-id': id! })).toEqual(events.slice(index + 1));
    }
  });

  it('sends text before the model has finished, and goes on after a dropped connection', async () => {
    const script = await model.script('午饭35', [recordLunch, { text: REPLY, hold: 'midway' }]);
    const before: RunEvent[] = [];
    for await (const event of user.stream('POST', '/v1/runs', { message: script.message })) {
      before.push(event);
      if (event.event === 'reply_delta') break;
    }
    await script.release();
    const resume = { 'last-event-id': before.at(-1)!.id! };
    const after = await user.events('GET', `/v1/runs/${before[0].data.id}/events`, undefined, resume);
    expect(textAfter([...before, ...after])).toBe(REPLY);
    expect(await amountsOf(user)).toEqual([35]);
  });

  it('withdraws text that turned out to come before a call', async () => {
    const { message } = await model.script('午饭35', [{ text: 'Let me write that down.', ...recordLunch }, REPLY]);
    expect(textAfter(await user.events('POST', '/v1/runs', { message }))).toBe(REPLY);
  });

  it('answers 202 at once when asked to, with where to look', async () => {
    const script = await model.script('hello', [{ text: 'Hello.', hold: true }]);
    const { status, headers, body } = await user.post(
      '/v1/runs',
      { message: script.message },
      { prefer: 'respond-async' },
    );
    expect([status, headers.get('location')]).toEqual([202, `/v1/runs/${body.id}`]);
    expectProblem(await user.get(`/v1/runs/${body.id}/events`, { 'last-event-id': 'x' }), 422, 'invalid_request');
    await script.release();
    expect((await user.settled(body.id)).reply).toBe('Hello.');
  });
});

describe('cancelling a run', () => {
  it('stops a call that the model had yet to make, and frees the conversation', async () => {
    const script = await model.script('午饭35', [{ ...recordLunch, hold: true }, '好。']);
    const { id, conversationId } = await user.begin(script.message);
    await script.asked();
    const following = user.events('GET', `/v1/runs/${id}/events`);
    expect((await user.ok('POST', `/v1/runs/${id}/cancel`)).status).toBe('cancelled');
    expect((await following).at(-1)!.data.status).toBe('cancelled');
    await script.release();

    const next = await model.script('hello', ['Hello.']);
    expect((await user.run(next.message, { conversationId })).reply).toBe('Hello.');
    expect((await next.requests())[0].messages.map(({ role }) => role).join(' ')).toBe('system user assistant user');
    expect(await amountsOf(user)).toEqual([]);
  });

  it('keeps what was written, and says so', async () => {
    const script = await model.script('午饭35', [recordLunch, { text: '好。', hold: true }]);
    const { id } = await user.begin(script.message);
    await script.asked(2);
    const run = await user.ok('POST', `/v1/runs/${id}/cancel`);
    expect(run).toMatchObject({ status: 'cancelled', toolCalls: [{ result: { success: true } }] });
    expect(run.reply).toContain(run.toolCalls[0].result.message);
    expect(await amountsOf(user)).toEqual([35]);
  });

  it('leaves a finished one as it is', async () => {
    const run = await user.run((await model.script('hello', ['Hello.'])).message);
    expect(await user.ok('POST', `/v1/runs/${run.id}/cancel`)).toEqual(run);
  });
});
