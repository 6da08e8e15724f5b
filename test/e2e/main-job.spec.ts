import { call, type ChatRequest, MODELS, plan, textOf, USAGE, type User } from '../support/index.js';
import { admin, amountsOf, chat, LUNCH, model, recordLunch, TAXI, together } from './fixtures.js';

let user: User;
beforeEach(async () => void (user = await admin.signUp()));

const resultsIn = ({ messages }: ChatRequest) =>
  messages.filter(({ role }) => role === 'tool').map((message) => JSON.parse(textOf(message)));

describe('one message', () => {
  it('records an entry, and hands the result back under the id of its call', async () => {
    const calls = [{ name: 'create_item', args: LUNCH, id: 'call_lunch' }];
    const script = await model.script('帮我记一笔，午饭35', [{ calls }, '记好了。']);
    const run = await user.run(script.message);

    expect(run).toMatchObject({ status: 'completed', reply: '记好了。', mode: 'native', degraded: false, error: null });
    expect(run.toolCalls).toMatchObject([{ round: 1, name: 'create_item', args: LUNCH, result: { success: true } }]);
    expect(run.usage).toEqual({ promptTokens: 2 * USAGE.prompt_tokens, completionTokens: 2 * USAGE.completion_tokens });
    expect(await user.items()).toMatchObject([{ ...LUNCH, currency: 'CNY' }]);
    expect(await user.ok('GET', `/v1/runs/${run.id}`)).toEqual(run);

    const [first, second] = await script.requests();
    expect(first.tools!.map((tool) => tool.function.name)).toEqual(
      expect.arrayContaining(['create_item', 'get_summary']),
    );
    expect(second.messages.at(-1)).toMatchObject({ role: 'tool', tool_call_id: 'call_lunch' });
    expect(resultsIn(second)).toMatchObject([{ success: true, item: { amount: 35 } }]);
  });

  it("dates 昨天 and 上个月 in the user's zone, as of when the message was sent", async () => {
    // In Shanghai it is already the first of March.
    const sentAt = '2026-02-28T17:00:00Z';
    const recorded = await user.run((await model.script('昨天午饭35', [recordLunch, '好。'])).message, { sentAt });
    expect(recorded.toolCalls[0].adjustments).toEqual([
      { field: 'date', from: null, to: '2026-02-28', phrase: '昨天' },
    ]);

    await user.tool('create_item', { ...TAXI, date: '2026-03-01' });
    const summed = await user.run((await model.script('上个月的汇总', [call('get_summary'), '好。'])).message, {
      sentAt,
    });
    expect(summed.toolCalls[0].result).toMatchObject({ startDate: '2026-02-01', totals: [{ spent: 35 }] });
  });

  it("lets a message's own zone decide what today is", async () => {
    const script = await model.script('午饭35', [recordLunch, '好。']);
    await user.run(script.message, { sentAt: '2026-02-28T17:00:00Z', timeZone: 'America/New_York' });
    expect(await user.items()).toMatchObject([{ date: '2026-02-28' }]);
  });

  it('asks the model that the request names', async () => {
    const script = await model.script('hello', ['Hello.']);
    expect((await user.run(script.message)).model).toBe(MODELS[0]);
    expect((await user.run(script.message, { model: MODELS[1] })).model).toBe(MODELS[1]);
    expect((await script.requests()).map((request) => request.model)).toEqual(MODELS);
  });
});

describe('rounds', () => {
  it("runs calls in the model's order, within a round and over several", async () => {
    const sum = call('get_summary');
    const script = await model.script('午饭35，打车20', [
      together(sum, recordLunch, sum),
      call('create_item', TAXI),
      sum,
      '好。',
    ]);
    const { toolCalls } = await user.run(script.message);
    expect(toolCalls.map((each: any) => each.round)).toEqual([1, 1, 1, 2, 3]);
    expect(toolCalls.flatMap((each: any) => each.result.count ?? [])).toEqual([0, 1, 2]);
  });

  it('asks for the reply without tools at the round limit', async () => {
    const script = await model.script('查账', [call('list_items')], { withoutTools: ['就这些。'] });
    const run = await user.run(script.message);
    expect(run).toMatchObject({
      status: 'completed',
      reply: '就这些。',
      degraded: true,
      degradedBy: { code: 'round_limit' },
    });
    expect(run.toolCalls).toHaveLength(20);
    expect((await script.requests()).map(({ tools }) => Boolean(tools))).toEqual([...Array(20).fill(true), false]);
  });

  it('runs twins within a round, but not a write repeated in a later one', async () => {
    const script = await model.script('两份午饭，各35', [together(recordLunch, recordLunch), recordLunch, '好。']);
    expect((await user.run(script.message)).toolCalls).toHaveLength(3);
    expect(await amountsOf(user)).toEqual([35, 35]);
  });

  it.each([
    ['an unknown tool', call('add_expense', LUNCH), 'unknown_tool', 'create_item'],
    ['arguments that end early', call('create_item', '{"amount": 3'), 'invalid_arguments', 'cut off'],
    ['unreadable arguments', call('create_item', 'lunch for 35'), 'invalid_arguments', 'JSON'],
    ['an amount that is no number', call('create_item', { ...LUNCH, amount: 'lots' }), 'invalid_arguments', 'amount'],
  ])('tells the model of %s, and lets it try again', async (_what, mistake, code, hint) => {
    const script = await model.script('午饭35', [mistake, recordLunch, '好。']);
    await user.run(script.message);
    const [, second] = await script.requests();
    expect(resultsIn(second)).toMatchObject([{ success: false, code, message: expect.stringContaining(hint) }]);
    expect(await amountsOf(user)).toEqual([35]);
  });
});

describe('a model that falters', () => {
  const badKey = { error: { status: 401, message: 'Incorrect API key provided.', code: 'invalid_api_key' } };

  it('is asked again after a passing error', async () => {
    const script = await model.script('午饭35', [[{ error: { status: 503, message: 'Busy' } }, recordLunch], '好。']);
    expect(await user.run(script.message)).toMatchObject({ status: 'completed', mode: 'native' });
    expect(await amountsOf(user)).toEqual([35]);
  });

  it('fails the run when nothing was done', async () => {
    const run = await user.run((await model.script('午饭35', [badKey])).message);
    expect(run).toMatchObject({ status: 'failed', error: { code: 'model_auth' }, toolCalls: [] });
  });

  it('completes the run after a write, and says what was done', async () => {
    const run = await user.run((await model.script('午饭35', [recordLunch, badKey])).message);
    expect(run).toMatchObject({ status: 'completed', degraded: true, error: null });
    expect(run.reply).toContain(run.toolCalls[0].result.message);
  });

  it('goes on with the JSON plan when native answers stay empty', async () => {
    const withoutTools = [plan('create_item', LUNCH, 'Written too early.'), plan('none', {}, '记好了。')];
    const script = await model.script('午饭35', [''], { withoutTools });
    expect(await user.run(script.message)).toMatchObject({ status: 'completed', mode: 'json_plan', reply: '记好了。' });
    expect(await amountsOf(user)).toEqual([35]);
  });

  it('repeats no write when it turns to the JSON plan midway', async () => {
    const broken = { error: { status: 500, message: 'The template failed.' } };
    const withoutTools = ['', plan('create_item', LUNCH), plan('none', {}, '记好了。')];
    const script = await model.script('午饭35', [recordLunch, broken], { withoutTools });
    const run = await user.settled((await user.begin(script.message)).id);
    expect(run).toMatchObject({ status: 'completed', mode: 'json_plan', reply: '记好了。' });
    expect(await amountsOf(user)).toEqual([35]);
  });
});

describe('history', () => {
  it('carries earlier messages, calls and results, within their conversation only', async () => {
    const { conversationId } = await user.run((await model.script('午饭35', [recordLunch, '记好了。'])).message);
    const script = await model.script('刚才记了什么', ['午饭。']);
    await user.run(script.message, { conversationId });
    await user.run(script.message);

    const [within, elsewhere] = await script.requests();
    expect(within.messages.map(({ role }) => role).join(' ')).toBe('system user assistant tool assistant user');
    expect(resultsIn(within)).toMatchObject([{ item: LUNCH }]);
    expect(elsewhere.messages.map(({ role }) => role)).toEqual(['system', 'user']);
  });

  it('drops the oldest exchanges of a long conversation, whole', async () => {
    const { conversationId } = await chat(user, 'the very first');
    for (let count = 0; count < 10; count++) {
      const script = await model.script('and so on '.repeat(350), [call('get_summary'), 'Noted.']);
      expect((await user.run(script.message, { conversationId })).status).toBe('completed');
    }
    const script = await model.script('the last', ['Done.']);
    await user.run(script.message, { conversationId });
    const [request] = await script.requests();
    expect(JSON.stringify(request)).not.toContain('the very first');
    expect(request.messages.map(({ role }) => role).join(' ')).toMatch(
      /^system( user assistant tool assistant)+ user$/,
    );
  });

  it("takes a conversation's messages one at a time, in order", async () => {
    const slow = await model.script('午饭35', [{ ...recordLunch, hold: true }, '好。']);
    const { conversationId } = await user.begin(slow.message);
    const next = await user.begin((await model.script('汇总', [call('get_summary'), '好。'])).message, {
      conversationId,
    });
    expect(next.status).toBe('queued');
    await slow.release();
    expect((await user.settled(next.id)).toolCalls[0].result.count).toBe(1);
  });
});
