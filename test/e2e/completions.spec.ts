import OpenAI from 'openai';
import { call, plan, target, textOf, USAGE, type User } from '../support/index.js';

const { url, admin, model } = target();
const LUNCH = { category: '餐饮', amount: 35, title: '午饭' };

const clientOf = (user: User, options = {}) => new OpenAI({ baseURL: `${url}/v1`, apiKey: user.key, ...options });
const said = (content: any) => ({ role: 'user' as const, content });
const replied = (content: string) => ({ role: 'assistant' as const, content });
const runIdOf = ({ id }: { id: string }) => id.replace('chatcmpl-', '');

async function ask(user: User, messages: any[], fields = {}, options = {}) {
  const completion = await clientOf(user).chat.completions.create({ model: 'tallyline', messages, ...fields }, options);
  return { ...completion, text: completion.choices[0]!.message.content! };
}

let user: User;
beforeEach(async () => {
  user = await admin.signUp();
});

describe("a client's own tools", () => {
  const tools = [{ type: 'function' as const, function: { name: 'locate', parameters: { type: 'object' } } }];
  const result = (id: string, content = '{"city":"Paris"}') => ({ role: 'tool', tool_call_id: id, content });
  const mixed = {
    calls: [{ name: 'create_item', args: LUNCH }, { name: 'locate', args: { near: 1 } }, { name: 'locate' }],
  };

  it.each([false, true])("are run by the SDK's own loop, beside the team's (stream: %s)", async (stream) => {
    const script = await model.script('午饭35', [mixed, 'In Paris.']);
    const locate = jest.fn(async () => ({ city: 'Paris', items: (await user.items()).length }));
    const runnable = { ...tools[0]!.function, description: '', function: locate, parse: JSON.parse };
    const body: any = {
      model: 'tallyline',
      messages: [said(script.message)],
      tools: [{ type: 'function', function: runnable }],
      stream,
    };
    expect(await clientOf(user).chat.completions.runTools(body).finalContent()).toBe('In Paris.');
    expect(locate.mock.calls.map(([args]: any) => args)).toEqual([{ near: 1 }, {}]);
    expect(JSON.parse(textOf((await script.requests())[1]!.messages.at(-1)!)).output).toEqual({
      city: 'Paris',
      items: 1,
    });
  });

  it('take all results at once, from their own user, and only the first time', async () => {
    const script = await model.script('午饭35', [mixed, 'In Paris.']);
    const [{ message, finish_reason }] = (await ask(user, [said(script.message)], { tools })).choices as any;
    const [one, two] = message.tool_calls.map(({ id }: any) => id);
    expect([finish_reason, message.content]).toEqual(['tool_calls', null]);
    expect((await ask(user, [said(script.message)], { tools })).choices[0]!.message).toEqual(message);

    const send = (from: User, ...results: object[]) =>
      ask(from, [said(script.message), message, ...results], { tools });
    await expect(send(user, result(one))).rejects.toThrow(`missing for ${two}`);
    await expect(send(user, result(one.replace(/2$/, '1')))).rejects.toThrow('no call that you were handed');
    await expect(send(await admin.signUp(), result(one), result(two))).rejects.toThrow('no call that you were handed');
    for (const city of ['Paris', 'Rome'])
      expect((await send(user, result(one, city), result(two, city))).text).toBe('In Paris.');
    expect([(await script.requests()).length, (await user.items()).length]).toEqual([2, 1]);
  });

  it("stay in the history, which cannot claim a call of the team's", async () => {
    const script = await model.script('and now?', ['Still there.']);
    const tool_calls = ['locate', 'create_item'].map((name) => ({
      id: name,
      type: 'function',
      function: { name, arguments: '{}' },
    }));
    const history = [
      said('where?'),
      { role: 'assistant', tool_calls },
      result('locate'),
      result('create_item'),
      replied('Paris.'),
    ];
    await ask(user, [...history, said(script.message)], { tools });
    const { messages } = (await script.requests())[0]!;
    expect(messages.flatMap((each) => each.tool_calls ?? []).map((each) => each.function.name)).toEqual(['locate']);
    expect(textOf(messages[3]!)).toContain('"city":"Paris"');
  });

  it('are reached through a JSON plan', async () => {
    const refusal = { error: { status: 400, message: 'Bad request' } };
    const script = await model.script('where?', [refusal], { withoutTools: [plan('locate'), '{"reply":"In Paris."}'] });
    const { message } = (await ask(user, [said(script.message)], { tools })).choices[0]!;
    const done = await ask(user, [said(script.message), message, result(message.tool_calls![0]!.id)], { tools });
    expect([done.text, (await user.settled(runIdOf(done))).mode]).toEqual(['In Paris.', 'json_plan']);
  });

  it('are left out with tool_choice none', async () => {
    const script = await model.script('where?', ['No idea.']);
    await ask(user, [said(script.message)], { tools, tool_choice: 'none' });
    expect(JSON.stringify((await script.requests())[0]!.tools)).not.toContain('"locate"');
  });

  it.each([
    [[...tools, ...tools], 'tools.1.function'],
    [[{ type: 'custom', custom: { name: 'a' } }], 'tools.0.type'],
    [[{ type: 'function', function: { name: 'create_item' } }], 'tools'],
  ])('are refused by their field (%#)', async (tools, param) => {
    await expect(ask(user, [said('hi')], { tools })).rejects.toMatchObject({ status: 400, param });
  });
});

describe('models', () => {
  it('lists the agent, one without tools, and one for each configured model', async () => {
    // Agents come after them, and other suites make some.
    const data = (await clientOf(user).models.list()).data.filter(({ id }) => id.startsWith('tallyline'));
    expect(data.map(({ id }) => id)).toEqual([
      'tallyline',
      'tallyline-no-tools',
      'tallyline/scripted',
      'tallyline/scripted-other',
    ]);
    for (const listed of data) expect(await clientOf(user).models.retrieve(listed.id)).toEqual(listed);
  });

  it.each(['tallyline/scripted-other', 'scripted-other'])('takes %s for that model', async (name) => {
    const script = await model.script('你好', ['你好！']);
    expect(await ask(user, [said(script.message)], { model: name })).toMatchObject({ model: name, text: '你好！' });
    expect((await script.requests())[0]!.model).toBe('scripted-other');
  });

  it('offers no tools under the name for titles, and runs none', async () => {
    const script = await model.script('给这段对话起个标题：午饭35', [call('create_item', LUNCH)], {
      withoutTools: ['午饭记账'],
    });
    expect((await ask(user, [said(script.message)], { model: 'tallyline-no-tools' })).text).toBe('午饭记账');
    expect((await script.requests()).map(({ tools }) => tools)).toEqual([undefined]);
    expect(await user.items()).toEqual([]);
  });
});

describe('a reply', () => {
  it('comes whole, with the usage of every round', async () => {
    const script = await model.script('午饭35', [call('create_item', LUNCH), '记好了']);
    const completion = await ask(user, [said(script.message)], { temperature: 1, user: 'someone', max_tokens: 5 });
    expect(completion).toMatchObject({
      object: 'chat.completion',
      choices: [{ finish_reason: 'stop', message: { role: 'assistant', content: '记好了' } }],
      usage: { prompt_tokens: 2 * USAGE.prompt_tokens, total_tokens: 2 * USAGE.total_tokens },
    });
    const run = await user.ok('GET', `/v1/runs/${runIdOf(completion)}`);
    expect(run.toolCalls).toMatchObject([{ name: 'create_item', result: { success: true } }]);
    expect((await user.ok('GET', '/v1/conversations')).conversations).toEqual([]);
  });

  it('is streamed without the text that a tool call withdrew', async () => {
    const preamble = {
      ...call('create_item', LUNCH),
      text: '让我先想一想应该怎么处理这一条消息',
      hold: 'midway' as const,
    };
    const script = await model.script('午饭35', [preamble, '记好了']);
    const stream = clientOf(user).chat.completions.stream({
      model: 'tallyline',
      messages: [said(script.message)],
      stream_options: { include_usage: true },
    });
    const first = await stream.emitted('chunk');
    for await (const { event } of user.stream('GET', `/v1/runs/${runIdOf(first as any)}/events`)) {
      if (event === 'reply_delta') break;
    }
    await script.release();
    expect(await stream.finalChatCompletion()).toMatchObject({
      choices: [{ finish_reason: 'stop', message: { content: '记好了' } }],
      usage: { total_tokens: 2 * USAGE.total_tokens },
    });
  });

  it('is streamed as it is written where there are no tools', async () => {
    const text = 'A title, and then a good deal more of it.';
    const script = await model.script('起个标题', [{ text, hold: 'midway' }]);
    const stream = clientOf(user).chat.completions.stream({
      model: 'tallyline-no-tools',
      messages: [said(script.message)],
    });
    expect(await stream.emitted('content')).toContain('A title,');
    await script.release();
    expect(await stream.finalContent()).toBe(text);
  });

  it('says what was written when the model fails afterwards', async () => {
    const script = await model.script('午饭35', [
      call('create_item', LUNCH),
      { error: { status: 401, message: 'Incorrect API key' } },
    ]);
    expect((await ask(user, [said(script.message)])).text).toContain('午饭');
    expect(await user.items()).toHaveLength(1);
  });

  it.concurrent.each([false, true])('keeps a slow answer alive (stream: %s)', async (stream) => {
    const patient = await admin.signUp();
    const script = await model.script('你好', [{ text: '久等了', hold: true }]);
    const response = await patient.fetch('POST', '/v1/chat/completions', { messages: [said(script.message)], stream });
    let body = '';
    for await (const text of response.body!.pipeThrough(new TextDecoderStream())) {
      body += text;
      if (stream ? /^:/m.test(body) : body === '\n') await script.release();
    }
    if (stream) expect(body).toMatch(/^:[^]*久等了[^]*data: \[DONE\]\n\n$/m);
    else expect(JSON.parse(body).choices[0].message.content).toBe('久等了');
  });
});

describe('response_format', () => {
  const schema = { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] };
  const response_format = { type: 'json_schema', json_schema: { name: 'sum', strict: true, schema } } as const;
  const parse = async (message: string, name = 'tallyline') =>
    (await clientOf(user).chat.completions.parse({ model: name, messages: [said(message)], response_format }))
      .choices[0]!.message;

  it('is asked for once the tools have run, and again where the answer misses it', async () => {
    const script = await model.script('午饭35', [call('create_item', LUNCH), '记好了'], {
      withoutTools: [['{"total":"35"}', '```json\n{"total":35}\n```']],
    });
    expect(await parse(script.message)).toMatchObject({ parsed: { total: 35 }, refusal: null });
    const requests = await script.requests();
    expect(requests.map((request) => request.response_format)).toEqual([
      undefined,
      undefined,
      response_format,
      response_format,
    ]);
    expect(textOf(requests[3]!.messages.at(-1)!)).toContain('/total must be number');
    expect(await user.items()).toHaveLength(1);
  });

  it('takes one request where there are no tools', async () => {
    const script = await model.script('你好', ['{"total":0}']);
    expect((await parse(script.message, 'tallyline-no-tools')).parsed).toEqual({ total: 0 });
    expect(await script.requests()).toHaveLength(1);
  });

  it('that the model cannot meet is an error, or after a write a refusal that says what was done', async () => {
    await expect(parse((await model.script('你好', ['你好！'])).message)).rejects.toMatchObject({
      code: 'model_bad_answer',
    });
    const script = await model.script('午饭35', [call('create_item', LUNCH), '记好了']);
    expect(await parse(script.message)).toMatchObject({ parsed: null, refusal: expect.stringContaining('午饭') });
  });
});

describe("the client's messages", () => {
  it('are the history, with their parts and system messages', async () => {
    const script = await model.script('那上周呢', ['上周 20 元']);
    await ask(user, [
      { role: 'system', content: 'Speak like a pirate.' },
      said([
        { type: 'text', text: '这周' },
        { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } },
        { type: 'text', text: '花了多少' },
      ]),
      { role: 'assistant', content: null, tool_calls: [{ id: 'a', type: 'function', function: { name: 'search' } }] },
      { role: 'tool', tool_call_id: 'a', content: 'nothing' },
      { role: 'assistant', content: [{ type: 'text', text: '10 元' }] },
      said([{ type: 'text', text: script.message }]),
      { role: 'developer', content: 'Be brief.' },
    ]);
    const [system, ...rest] = (await script.requests())[0]!.messages;
    expect(textOf(system!)).toMatch(/Speak like a pirate\.\n\nBe brief\.$/);
    expect(rest.map((message) => [message.role, textOf(message)])).toEqual([
      ['user', '这周\n花了多少'],
      ['assistant', '10 元'],
      ['user', expect.stringContaining(script.message)],
    ]);
  });

  it('may attach an upload', async () => {
    const script = await model.script('导入', ['好的']);
    const file_id = await user.upload('bill.csv', 'date,amount\n');
    await ask(user, [
      said([
        { type: 'text', text: script.message },
        { type: 'file', file: { file_id } },
      ]),
    ]);
    expect(textOf((await script.requests())[0]!.messages.at(-1)!)).toContain(file_id);
  });
});

describe('the same chat again', () => {
  const lunch = () => model.script('午饭35', [call('create_item', LUNCH), '记好了']);

  it('gives the same run, at once or later, whole or streamed, and with another model', async () => {
    const messages = [said((await lunch()).message)];
    const answers = await Promise.all([ask(user, messages), ask(user, messages), ask(user, messages)]);
    const later = await ask(user, messages, { model: 'tallyline/scripted-other' });
    const stream = clientOf(user).chat.completions.stream({ model: 'tallyline', messages });
    const ids = [...answers, later, await stream.finalChatCompletion()].map(({ id }) => id);
    expect(new Set(ids).size).toBe(1);
    expect(await user.items()).toHaveLength(1);
  });

  it('gives the same run though the clock in the system message has moved, or the message was sent anew', async () => {
    const message = said((await lunch()).message);
    const at = (time: string) => ({ role: 'system', content: `It is now ${time}.` });
    const first = await ask(user, [at('12:00:01'), message]);
    expect((await ask(user, [at('12:00:09'), message])).id).toBe(first.id);
    expect((await ask(user, [at('12:00:20'), message, replied(''), message])).id).toBe(first.id);
  });

  it('is another run for another user, further on in the chat, or under keys of its own', async () => {
    const message = said((await lunch()).message);
    const keyed = (key: string) => ask(user, [message], {}, { headers: { 'idempotency-key': key } });
    const other = await admin.signUp();
    await ask(user, [message]);
    await ask(other, [message]);
    await ask(user, [message, replied('记好了'), message]);
    for (const key of ['a', 'b', 'a']) await keyed(key);
    expect([(await user.items()).length, (await other.items()).length]).toEqual([4, 1]);
  });

  it("writes once when the client's connection drops and it retries by itself", async () => {
    const script = await model.script('午饭35', [call('create_item', LUNCH), { text: '记好了', hold: true }]);
    let tries = 0;
    const dropsOnce: typeof fetch = async (address, init) => {
      if (++tries > 1) return script.release().then(() => fetch(address, init));
      const cut = new AbortController();
      void script.asked(2).then(() => cut.abort(new TypeError('The connection dropped')));
      return fetch(address, { ...init, signal: cut.signal });
    };
    const completion = await clientOf(user, { fetch: dropsOnce }).chat.completions.create({
      model: 'tallyline',
      messages: [said(script.message)],
    });
    expect([tries, completion.choices[0]!.message.content]).toEqual([2, '记好了']);
    expect(await user.items()).toHaveLength(1);
  });

  it('finishes a run whose stream was dropped', async () => {
    const script = await model.script('午饭35', [{ ...call('create_item', LUNCH), hold: true }, '记好了']);
    const messages = [said(script.message)];
    const stream = await clientOf(user).chat.completions.create({ model: 'tallyline', messages, stream: true });
    const { value: first } = await stream[Symbol.asyncIterator]().next();
    stream.controller.abort();
    await script.release();
    expect((await user.settled(runIdOf(first))).status).toBe('completed');
    expect(await ask(user, messages)).toMatchObject({ id: first.id, text: '记好了' });
    expect(await user.items()).toHaveLength(1);
  });

  it('gets a fresh answer where the run only read', async () => {
    const script = await model.script('花了多少', [call('list_items'), '看过了']);
    await ask(user, [said(script.message)]);
    await user.tool('create_item', LUNCH);
    const again = await user.ok('GET', `/v1/runs/${runIdOf(await ask(user, [said(script.message)]))}`);
    expect(again.toolCalls[0].result.total).toBe(1);
  });

  it('is tried afresh after a run that failed', async () => {
    const script = await model.script('你好', [[{ error: { status: 401, message: 'Incorrect API key' } }, '你好！']]);
    await expect(ask(user, [said(script.message)])).rejects.toMatchObject({ status: 502, code: 'model_auth' });
    expect((await ask(user, [said(script.message)])).text).toBe('你好！');
  });
});

describe('an approval', () => {
  async function askToDelete(count = 1) {
    const deletes = [];
    for (let n = 0; n < count; n++) {
      const { item } = await user.tool('create_item', LUNCH);
      deletes.push(call('delete_item', { id: item.id }));
    }
    const script = await model.script('删掉午饭', [...deletes, '删好了']);
    const question = await ask(user, [said(script.message)]);
    const code = /确认码 (\w+)/.exec(question.text)![1]!;
    return { question, code, chat: [said(script.message), replied(question.text)] };
  }

  it('is asked in words, and a yes goes on with the same run, however often it is sent', async () => {
    const { question, chat } = await askToDelete();
    expect(question.text).toContain('午饭');
    expect(await user.items()).toHaveLength(1);
    expect((await ask(user, chat.slice(0, 1))).text).toBe(question.text);
    for (let sent = 0; sent < 2; sent++) {
      expect(await ask(user, [...chat, said('确认')])).toMatchObject({ id: question.id, text: '删好了' });
    }
    expect(await user.items()).toEqual([]);
  });

  it('is declined by a no', async () => {
    const { question, chat } = await askToDelete();
    await ask(user, [...chat, said('不要')]);
    const run = await user.ok('GET', `/v1/runs/${runIdOf(question)}`);
    expect(run).toMatchObject({ status: 'completed', toolCalls: [{ result: { code: 'declined' } }] });
    expect(await user.items()).toHaveLength(1);
  });

  it('is declined by any other message, whose model never sees the code', async () => {
    const { question, chat, code } = await askToDelete();
    const next = await model.script('先看看这个月', ['这个月 35 元']);
    expect((await ask(user, [...chat, said(next.message)])).text).toBe('这个月 35 元');
    expect(JSON.stringify(await next.requests())).not.toContain(code);
    expect((await ask(user, [...chat, said('确认')])).id).toBe(question.id);
    expect(await user.items()).toHaveLength(1);
  });

  it('is left open by a request for a title', async () => {
    const { chat } = await askToDelete();
    const title = await model.script('起个标题', ['午饭']);
    await ask(user, [...chat, said(title.message)], { model: 'tallyline-no-tools' });
    expect((await ask(user, [...chat, said('yes')])).text).toBe('删好了');
    expect(await user.items()).toEqual([]);
  });

  it('is tied by its code to one of two open questions, also with no history', async () => {
    const [first, second] = [await askToDelete(), await askToDelete()];
    expect((await ask(user, [said(`确认 ${first.code.toLowerCase()}`)])).id).toBe(first.question.id);
    expect((await user.ok('GET', `/v1/runs/${runIdOf(second.question)}`)).status).toBe('awaiting_approval');
    expect(await user.items()).toHaveLength(1);
  });

  it("does not let a repeated yes answer the run's next question", async () => {
    const { chat, code } = await askToDelete(2);
    const next = await ask(user, [...chat, said('确认')]);
    expect(next.text).toContain('确认码');
    expect(next.text).not.toContain(code);
    expect((await ask(user, [...chat, said('确认')])).text).toBe(next.text);
    expect(await user.items()).toHaveLength(1);
    await ask(user, [...chat, said('确认'), replied(next.text), said('确认')]);
    expect(await user.items()).toEqual([]);
  });

  it('cannot be given by another user', async () => {
    const { chat } = await askToDelete();
    await expect(ask(await admin.signUp(), [...chat, said('确认')])).rejects.toBeInstanceOf(OpenAI.NotFoundError);
    expect(await user.items()).toHaveLength(1);
  });
});

describe('an error', () => {
  it.each([
    ['no messages', { messages: [] }, 'messages'],
    ['an unknown role', { messages: [{ role: 'robot', content: 'hi' }] }, 'messages.0.role'],
    ['a last message that is a reply', { messages: [said('hi'), replied('hello')] }, 'messages'],
    ['an empty message', { messages: [said(' ')] }, 'messages'],
    ['a message too long', { messages: [said('a'.repeat(32_001))] }, 'messages'],
    ['a picture', { messages: [said([{ type: 'text', text: 'hi' }, { type: 'image_url' }])] }, 'messages'],
    [
      'a schema that is none',
      { response_format: { type: 'json_schema', json_schema: { schema: { type: 'thing' } } } },
      'response_format',
    ],
    ['several choices', { n: 2 }, 'n'],
    ['a forced tool', { tool_choice: 'required' }, 'tool_choice'],
  ])('for %s names the field', async (_name, fields, param) => {
    await expect(ask(user, [said('hi')], fields)).rejects.toMatchObject({
      status: 400,
      type: 'invalid_request_error',
      param,
    });
  });

  it("has OpenAI's shape for a wrong key, a wrong model and a body that is not JSON", async () => {
    await expect(clientOf(user, { apiKey: 'wrong' }).models.list()).rejects.toMatchObject({
      status: 401,
      code: 'unauthorized',
    });
    await expect(ask(user, [said('hi')], { model: 'nope' })).rejects.toMatchObject({
      status: 404,
      code: 'model_not_found',
      message: expect.stringContaining('tallyline-no-tools'),
    });
    const headers = { authorization: `Bearer ${user.key}`, 'content-type': 'application/json' };
    const broken = await fetch(`${url}/v1/chat/completions`, { method: 'POST', headers, body: '{' });
    expect([broken.status, await broken.json()]).toMatchObject([400, { error: { code: 'bad_request' } }]);
  });

  it('ends a stream so that the client throws it', async () => {
    const script = await model.script('你好', [{ error: { status: 401, message: 'Incorrect API key' } }]);
    const stream = clientOf(user).chat.completions.stream({ model: 'tallyline', messages: [said(script.message)] });
    await expect(stream.finalChatCompletion()).rejects.toMatchObject({ code: 'model_auth' });
  });
});
