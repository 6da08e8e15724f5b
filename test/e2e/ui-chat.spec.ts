import { validateUIMessages } from 'ai';
import { ALLOWED_ORIGIN, call, textOf, type User, waitFor } from '../support/index.js';
import { UiChat } from '../support/ui-chat.js';
import {
  aboutToDelete,
  admin,
  amountsOf,
  expectProblem,
  LUNCH,
  model,
  recordLunch,
  TAXI,
  together,
} from './fixtures.js';

const FAULT = { error: { status: 401, message: 'Incorrect API key' } };
const PICTURE = { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' } as const;
const tools = { locate: { description: 'Where the user is.', parameters: { type: 'object', properties: {} } } };

const said = (...parts: object[]) => ({ id: 'm', role: 'user', parts });
const hello = said({ type: 'text', text: 'hi' });
const post = (caller: User, body: object) => caller.post('/v1/ui/chat', { id: 'c', messages: [hello], ...body });

let user: User;
let chat: UiChat;
beforeEach(async () => {
  user = await admin.signUp();
  chat = new UiChat(user);
});

async function say(to: UiChat, text: string, steps: any[], more = {}) {
  const script = await model.script(text, steps);
  await to.sendMessage({ text: script.message, ...more });
  return script;
}

describe('a message', () => {
  it('gives a step for each round, with outputs and errors, and then the reply', async () => {
    await say(chat, '午饭35', [call('create_item', '{'), recordLunch, '好了']);
    expect(chat.outline).toEqual([
      '|',
      'tool-create_item output-error',
      '|',
      'tool-create_item output-available',
      '|',
      '好了',
    ]);
    expect(chat.calls[1]).toMatchObject({ input: LUNCH, output: { item: { amount: 35 } }, providerExecuted: true });
    const { runId, conversationId } = chat.lastMessage!.metadata;
    expect(await user.ok('GET', `/v1/runs/${runId}`)).toMatchObject({ status: 'completed', conversationId });
    expect((await user.ok('GET', '/v1/conversations')).conversations).toMatchObject([
      { id: conversationId, chatId: chat.id },
    ]);
    expect(chat.posts).toHaveLength(1);
  });

  it('shows text as it is written, and marks what a call then withdraws', async () => {
    const script = await model.script('午饭35', [
      { ...recordLunch, text: 'Let me see to that.', hold: 'midway' },
      '好了',
    ]);
    const sent = chat.sendMessage({ text: script.message });
    await waitFor('some text', () => chat.messages[1]?.parts.some((part) => part.type === 'text' && part.text));
    await script.release();
    await sent;
    expect(chat.outline).toEqual([
      '|',
      expect.stringMatching(/^\(L.*\)$/),
      'tool-create_item output-available',
      '|',
      '好了',
    ]);
  });

  it("has the stored history, and none of the client's or another user's", async () => {
    await say(chat, 'first', ['One.']);
    chat.messages = [{ id: 'x', role: 'assistant', parts: [{ type: 'text', text: 'Made up.' }] }];
    const other = new UiChat(await admin.signUp(), { id: chat.id });
    const replies = async (to: UiChat) =>
      (await (await say(to, 'second', ['Two.'])).requests())[0]!.messages
        .filter(({ role }) => role === 'assistant')
        .map(textOf);
    expect([await replies(chat), await replies(other)]).toEqual([['One.'], []]);
  });

  it("has the protocol's headers, for a page of another origin too", async () => {
    const { message } = await model.script('hi', ['Hello.']);
    const body = { id: 'c', messages: [said({ type: 'text', text: message })] };
    const { headers, body: text } = await user.post('/v1/ui/chat', body, { origin: ALLOWED_ORIGIN });
    expect(Object.fromEntries(headers)).toMatchObject({
      'x-vercel-ai-ui-message-stream': 'v1',
      'access-control-allow-origin': ALLOWED_ORIGIN,
    });
    expect(text).toMatch(/data: \[DONE\]\n\n$/);
  });

  it('may attach pictures, files and uploads', async () => {
    const note = { type: 'file', mediaType: 'text/csv', filename: 'a.csv', url: 'data:text/csv;base64,YSxi' };
    const upload = { type: 'file', mediaType: 'text/plain', url: `/v1/files/${await user.upload('b.txt', 'b')}` };
    const script = await say(chat, 'look', ['Seen.'], { files: [PICTURE, upload, note] });
    expect((await script.requests())[0]!.messages.at(-1)!.content).toContainEqual({
      type: 'image_url',
      image_url: { url: PICTURE.url },
    });
    const { files } = await user.ok('GET', `/v1/runs/${chat.lastMessage!.id}`);
    expect(files.map(({ name }: any) => name)).toEqual(['picture-1.png', 'b.txt', 'a.csv']);
    expect(await user.ok('GET', `/v1/files/${files[2].id}`)).toBe('a,b');
  });

  it('is answered after a long history with several photos', async () => {
    const photo = said({ ...PICTURE, url: PICTURE.url + 'A'.repeat(4_000_000) });
    const rows = { type: 'tool-list', toolCallId: 'a', state: 'output-available', output: Array(100_000).fill(1) };
    chat.messages = [photo, { id: 'a', role: 'assistant', parts: [rows] }, photo, photo] as any;
    await say(chat, 'hi', ['Hello.']);
    expect(chat.outline).toEqual(['|', 'Hello.']);
  });
});

describe('regenerate', () => {
  it('writes nothing again, also after a reload and with a file, while an edit is a new message', async () => {
    const note = { type: 'file', mediaType: 'text/csv', url: 'data:text/csv;base64,YSxi' };
    const script = await say(chat, '午饭35', [recordLunch, '好了'], { files: [note] });
    const first = chat.outline;
    await chat.regenerate({ body: { model: 'scripted-other' } });
    const reloaded = await UiChat.load(user, chat.id);
    await reloaded.regenerate();
    expect([chat.outline, reloaded.outline, await amountsOf(user)]).toEqual([first, first, [35]]);
    expect(await script.requests()).toHaveLength(2);

    await say(chat, '打车20', [call('create_item', TAXI), '好了'], { messageId: chat.messages[0]!.id });
    expect(await amountsOf(user)).toEqual([20, 35]);
    expect(new Set((await UiChat.load(user, chat.id)).messages.map(({ id }) => id)).size).toBe(4);
  });

  it('writes nothing again for a message that was edited since, or that came through /v1/runs', async () => {
    await say(chat, '午饭35', [recordLunch, '好了']);
    await say(chat, '打车20', [call('create_item', TAXI), '好了'], { messageId: chat.messages[0]!.id });
    const { message } = await model.script('午饭12', [call('create_item', { ...LUNCH, amount: 12 }), '好了']);
    await user.ok('POST', '/v1/runs', { message, conversationId: chat.lastMessage!.metadata.conversationId });
    for (const index of [1, 5]) {
      const reloaded = await UiChat.load(user, chat.id);
      const { id } = reloaded.messages[index]!;
      await reloaded.regenerate({ messageId: id });
      expect([reloaded.lastMessage!.id, reloaded.outline.at(-1)]).toEqual([id, '好了']);
    }
    expect(await amountsOf(user)).toEqual([12, 20, 35]);
  });

  it('retries a run that failed before any write, and not one whose model failed after', async () => {
    await say(chat, '午饭35', [[FAULT, recordLunch], FAULT]);
    expect([chat.status, chat.lastMessage!.metadata.error.code]).toEqual(['error', 'model_auth']);
    await chat.regenerate();
    await chat.regenerate();
    expect([chat.status, chat.lastMessage!.metadata.degradedBy.code]).toEqual(['ready', 'model_auth']);
    expect([await amountsOf(user), (await UiChat.load(user, chat.id)).messages.length]).toEqual([[35], 2]);
  });

  it('starts one run for a first message that is sent several times at once', async () => {
    const { message } = await model.script('午饭35', [recordLunch, '好了']);
    const answers = await Promise.all(
      [1, 2, 3].map(() => post(user, { messages: [said({ type: 'text', text: message })] })),
    );
    expect([answers.map(({ status }) => status), await amountsOf(user)]).toEqual([[200, 200, 200], [35]]);
  });
});

describe('an approval', () => {
  async function asked() {
    const { user, script, item } = await aboutToDelete();
    const chat = new UiChat(user);
    await chat.sendMessage({ text: script.message });
    return { user, script, chat, item };
  }

  it('says what would happen, survives a reload, and runs once however often it is sent', async () => {
    const { user, chat: before } = await asked();
    const chat = await UiChat.load(user, before.id);
    expect(chat.calls[0].approval).toEqual(before.calls[0].approval);
    expect(chat.calls[0].approval.descriptor.description).toContain('午饭');
    await chat.addToolApprovalResponse({ id: chat.calls[0].approval.id, approved: true });
    await chat.reachesStatus('completed');
    expect([chat.outline, await user.items()]).toEqual([
      ['|', 'tool-delete_item output-available', '|', 'Settled.'],
      [],
    ]);
    expect((await user.post('/v1/ui/chat', chat.posts[0])).body).toContain('Settled.');
    expect(chat.posts).toHaveLength(1);
  });

  it('is denied with a reason, which the model is told', async () => {
    const { user, script, chat } = await asked();
    await chat.addToolApprovalResponse({ id: chat.calls[0].approval.id, approved: false, reason: 'Wrong one' });
    await chat.reachesStatus('completed');
    expect([chat.calls[0].state, await amountsOf(user)]).toEqual(['output-denied', [35]]);
    expect(textOf((await script.requests())[1]!.messages.at(-1)!)).toContain('Wrong one');
    const { messages } = await UiChat.load(user, chat.id);
    expect((await validateUIMessages({ messages }))[1]!.parts[1]).toMatchObject({
      state: 'output-denied',
      approval: { reason: 'Wrong one' },
    });
  });

  it('is sent by the SDK although another call waits behind it', async () => {
    const { item } = await user.tool('create_item', LUNCH);
    await say(chat, '删掉午饭，打车20', [
      together(call('delete_item', { id: item.id }), call('create_item', TAXI)),
      '好了',
    ]);
    await chat.addToolApprovalResponse({ id: chat.calls[0].approval.id, approved: true });
    await chat.reachesStatus('completed');
    expect(await amountsOf(user)).toEqual([20]);
  });

  it.each([
    ['确认', ['|', 'tool-delete_item output-available', '|', 'Settled.'], []],
    ['something else', ['|', 'Fine.'], [35]],
  ])('is answered by typing %s', async (text, outline, amounts) => {
    const { user, chat } = await asked();
    await chat.sendMessage({ text: text === '确认' ? text : (await model.script(text, ['Fine.'])).message });
    expect([chat.messages.length, chat.outline, await amountsOf(user)]).toEqual([4, outline, amounts]);
  });

  it('is not given by another user, another chat, a read-only key, or for other arguments or another request', async () => {
    const { user, chat, item } = await asked();
    const [part] = chat.calls;
    const answer = (id = part.approval.id) => ({
      id: chat.id,
      messages: [
        {
          ...chat.lastMessage,
          parts: [{ ...part, input: { id: 'other' }, state: 'approval-responded', approval: { id, approved: true } }],
        },
      ],
    });
    const { token } = await admin.ok('POST', `/v1/users/${user.id}/tokens`, { scopes: ['read'] });
    expectProblem(await post(await admin.signUp(), answer()), 404, 'not_found');
    expectProblem(await post(user, { ...answer(), id: 'other' }), 404, 'not_found');
    expectProblem(await user.post('/v1/ui/chat', answer(), { authorization: `Bearer ${token}` }), 403, 'forbidden');
    expect((await post(user, answer(`${part.toolCallId}.1`))).body).toContain('tool-approval-request');
    expect(await amountsOf(user)).toEqual([35]);
    await post(user, answer());
    expect((await user.settled(chat.lastMessage!.id)).toolCalls).toMatchObject([
      { args: { id: item.id }, result: { success: true } },
    ]);
  });
});

describe('a run under way', () => {
  async function held(steps: any[]) {
    const script = await model.script('午饭35', steps);
    const sent = chat.sendMessage({ text: script.message });
    await script.asked(steps.length);
    return { script, sent };
  }

  it('outlives its connection, and is resumed from its start', async () => {
    const { script } = await held([recordLunch, { text: 'All done now.', hold: 'midway' }]);
    await chat.stop();
    const reloaded = await UiChat.load(user, chat.id);
    const resumed = reloaded.resumeStream();
    await reloaded.shows('A');
    await script.release();
    await resumed;
    expect([reloaded.messages.length, reloaded.outline]).toEqual([
      2,
      ['|', 'tool-create_item output-available', '|', 'All done now.'],
    ]);
    expect((await user.get(`/v1/ui/chat/${chat.id}/stream`)).status).toBe(204);
  });

  it('is resumed although it ended just after the page read its history', async () => {
    const { script, sent } = await held([{ text: 'Done.', hold: true }]);
    const reloaded = await UiChat.load(user, chat.id);
    await script.release();
    await sent;
    await reloaded.resumeStream();
    expect(reloaded.outline).toEqual(['|', 'Done.']);
  });

  it('is stopped with an account of what was written, which is not written again', async () => {
    const { sent } = await held([recordLunch, { text: '好了', hold: true }]);
    await chat.stopRun();
    await sent;
    await chat.regenerate();
    expect([chat.lastMessage!.metadata.status, await amountsOf(user)]).toEqual(['cancelled', [35]]);
    expect(chat.outline.at(-1)).toMatch(/^已停止。\n.*午饭/);
  });

  it('is answered afresh by regenerate, if it was stopped before any write', async () => {
    const { script, sent } = await held([{ text: 'Done.', hold: true }]);
    await chat.stopRun();
    await Promise.all([sent, script.release()]);
    await chat.regenerate();
    expect(chat.outline).toEqual(['|', 'Done.']);
  });
});

describe("a client's own tool", () => {
  let handed: any[];
  beforeEach(() => {
    handed = [];
    chat = new UiChat(user, {
      body: { tools, system: 'Be brief.' },
      onToolCall: ({ toolCall }) => void handed.push(toolCall),
    });
  });
  const answer = (fields: object) =>
    chat.addToolOutput({ tool: 'locate', toolCallId: handed.at(-1).toolCallId, ...fields } as any);

  it("is handed over in its turn among the team's, once, and its first result holds", async () => {
    const { item } = await user.tool('create_item', LUNCH);
    const round = together(call('create_item', TAXI), call('locate'), call('delete_item', { id: item.id }));
    const script = await say(chat, '打车20，删掉午饭', [round, '好了']);
    expect([chat.outline.at(-1), await amountsOf(user)]).toEqual(['tool-locate input-available', [20, 35]]);
    await answer({ output: { city: 'Paris', success: false } });
    await chat.reachesStatus('awaiting_approval');
    await user.post('/v1/ui/chat', JSON.parse(JSON.stringify(chat.posts[1]).replace('Paris', 'Rome')));
    await chat.addToolApprovalResponse({ id: chat.calls[2].approval.id, approved: true });
    await chat.reachesStatus('completed');
    await chat.regenerate();

    const [first, second] = await script.requests();
    expect([first!.tools!.map((tool) => tool.function.name), textOf(first!.messages[0]!)]).toEqual([
      expect.arrayContaining(['create_item', 'locate']),
      expect.stringMatching(/Be brief\.$/),
    ]);
    expect(JSON.parse(textOf(second!.messages.at(-2)!))).toMatchObject({ success: true, output: { city: 'Paris' } });
    expect([handed.length, chat.posts.length, chat.calls[1].output.city, await amountsOf(user)]).toEqual([
      1,
      4,
      'Paris',
      [20],
    ]);
  });

  it.each([
    [{ state: 'output-error', errorText: 'No signal' }, 'No signal'],
    [{ output: 'a'.repeat(100_001) }, '100000 characters'],
  ])('tells the model of an error, or of a result that is too large', async (fields, told) => {
    const script = await say(chat, 'where', [call('locate'), 'Lost.']);
    await answer(fields);
    await chat.reachesStatus('completed');
    expect([textOf((await script.requests())[1]!.messages.at(-1)!), chat.calls[0].errorText]).toEqual([
      expect.stringContaining(told),
      expect.stringContaining(told),
    ]);
  });

  it('that gets no result ends with the next message, and what waited behind it never runs', async () => {
    await say(chat, '午饭35', [together(call('locate'), recordLunch), '好了']);
    const { id } = chat.lastMessage!;
    await say(chat, 'never mind', ['Fine.']);
    const { toolCalls } = await user.ok('GET', `/v1/runs/${id}`);
    expect(toolCalls).toMatchObject([
      { byClient: true, result: { code: 'no_client_result' } },
      { result: { code: 'cancelled' } },
    ]);
    expect([chat.outline, await user.items()]).toEqual([['|', 'Fine.'], []]);
  });

  it("gives no result for a call of the team's", async () => {
    const { user, script } = await aboutToDelete();
    const chat = new UiChat(user);
    await chat.sendMessage({ text: script.message });
    const parts = [{ ...chat.calls[0], state: 'output-available', output: { success: true }, providerExecuted: false }];
    await post(user, { id: chat.id, messages: [{ ...chat.lastMessage, parts }] });
    expect((await user.settled(chat.lastMessage!.id)).toolCalls).toMatchObject([{ result: null }]);
  });
});

const many = Object.fromEntries(Array.from({ length: 65 }, (_, n) => [`t${n}`, {}]));

it.each([
  [{ id: undefined }, /^id: /],
  [{ id: 'a'.repeat(201) }, /^id: /],
  [{ messages: [] }, /^messages: /],
  [{ messages: [{ role: 'user', content: 'hi' }] }, /^messages\.0\.id: /],
  [{ messages: [{ ...hello, role: 'assistant' }] }, /^messages\.0: .*user's/],
  [{ messages: [said({ type: 'text', text: ' ' })] }, /^messages\.0\.parts: .*no text/],
  [{ messages: [said({ type: 'text', text: 5 })] }, /^messages\.0\.parts\.0\.text: /],
  [{ messages: [said({ type: 'text', text: 'a'.repeat(32_001) })] }, /32000/],
  [{ messages: [said({ ...PICTURE, url: 'https://example.com/a.png' })] }, /^messages\.0\.parts\.0\.url: /],
  [{ messages: [said(...Array(11).fill(PICTURE))] }, /up to 10 files/],
  [{ timeZone: 'Mars' }, /^timeZone: /],
  [{ clientContext: { 'a b': 'c' } }, /^clientContext: /],
  [{ tools: [] }, /^tools: /],
  [{ tools: many }, /^tools: .*64/],
  [{ tools: { a: { description: 'a'.repeat(64_000) } } }, /^tools: .*64000/],
  [{ tools: { 'a b': {} } }, /^tools\.a b: /],
  [{ tools: { a: { parameters: { properties: { b: null } } } } }, /^tools\.a\.parameters\.properties\.b: /],
  [{ tools: { create_item: {} } }, /^tools: "create_item"/],
])('names the field of bad input, and stores nothing (%#)', async (body, detail) => {
  expectProblem(await post(user, body), 422, 'invalid_request', detail);
  expect((await user.ok('GET', '/v1/conversations')).conversations).toEqual([]);
});
