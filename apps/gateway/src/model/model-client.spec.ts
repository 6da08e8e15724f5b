import { call, delta, finish, openStream, refuse, say, stream, toolCall } from './testing/fake-provider.js';
import { after, askOnce, connect, exchange, KEY, looked, ORDER, ordered, ran } from './testing/harness.js';

describe('a well-behaved provider', () => {
  test('a call, its result and the reply take two requests with the same front', async () => {
    const { ask, requests, outcomes } = await connect([call(toolCall('place_order', ORDER)), say('Ordered.')]);
    const first = await ask();
    const second = await ask(after(ran(first.assistant)));

    expect(first.assistant).toEqual({ text: '', calls: [{ wireId: 'call_1', name: 'place_order', args: ORDER }] });
    expect(second).toMatchObject({
      mode: 'native',
      shown: 'Ordered.',
      usage: { promptTokens: 10, completionTokens: 5 },
    });
    expect(requests[1].messages).toEqual([
      ...requests[0].messages,
      { role: 'assistant', content: null, tool_calls: [toolCall('place_order', ORDER)] },
      { role: 'tool', tool_call_id: 'call_1', content: '{"success":true,"message":"Ordered 3 of A1."}' },
    ]);
    expect(outcomes).toEqual(['ok', 'ok']);
  });

  test('the system prompt holds guidance and instructions, and is the same for every user and day', async () => {
    const { ask, requests } = await connect([say('Hi')]);
    const given = {
      briefs: [{ tools: ['get_stock'], guidance: 'Stock is counted in boxes.', examples: [] }],
      instructions: 'Be formal.',
    };
    await ask(given);
    await ask({ ...given, current: exchange('你好', [], null, 'zh-CN') });
    expect(requests[0].messages[0].content).toMatch(/counted in boxes[^]*Be formal/);
    expect(requests[1].messages[0]).toEqual(requests[0].messages[0]);
  });

  test('an unknown tool is passed on as a call', async () => {
    expect((await askOnce([call(toolCall('wire.money', {}))])).calls).toEqual([['wire_money', {}]]);
  });

  test('the key is sent as a bearer token, and a server that needs none gets none', async () => {
    expect((await askOnce([say('Hi')])).headers[0]?.authorization).toBe(`Bearer ${KEY}`);
    expect((await askOnce([say('Hi')], {}, { apiKey: undefined })).headers[0]).not.toHaveProperty('authorization');
  });
});

describe('the request without tools', () => {
  test('follows an empty answer after a tool has run', async () => {
    const { assistant, requests, mode } = await askOnce([say(''), say('Ordered.')], after(ordered()));
    expect([assistant.text, mode, requests.map((body) => 'tools' in body)]).toEqual([
      'Ordered.',
      'native',
      [true, false],
    ]);
  });

  test('never yields a call', async () => {
    const script = [call(toolCall('place_order', ORDER)), say('That is all.')];
    expect((await askOnce(script, { ...after(ordered()), mayCall: false })).assistant).toEqual({
      text: 'That is all.',
      calls: [],
    });
    expect((await askOnce(script.slice(0, 1), { tools: [] })).error?.code).toBe('model_bad_answer');
  });

  test('with alwaysSummarize, replaces a draft that is never streamed', async () => {
    const { deltas, requests } = await askOnce([say('Draft'), say('Final')], after(ordered()), {
      alwaysSummarize: true,
    });
    expect([deltas.join(''), requests[1].tools]).toEqual(['Final', undefined]);
  });

  test('with alwaysSummarize, falls back on the draft, and is not made when no tool ran', async () => {
    const script = [say('Draft'), refuse(401, 'revoked')];
    expect((await askOnce(script, after(ordered()), { alwaysSummarize: true })).shown).toBe('Draft');
    expect((await askOnce(script, {}, { alwaysSummarize: true })).requests).toHaveLength(1);
  });
});

describe('bounds', () => {
  test('history is cut by whole exchanges, newest kept, and its front moves seldom', async () => {
    const { ask, requests } = await connect([say('Hi')], { historyChars: 6000 });
    const history = Array.from({ length: 60 }, (_, n) => exchange(`message ${n}`, [ordered()], `reply ${n}`));
    for (let length = 40; length <= 60; length++) await ask({ history: history.slice(0, length) });

    const { messages } = requests.at(-1);
    expect(messages.map(({ role }: any) => role[0]).join('')).toMatch(/^s(uata){10,25}u$/);
    expect(messages.at(-2).content).toBe('reply 59');
    expect(new Set(requests.map((body) => body.messages[1].content)).size).toBeLessThan(12);
  });

  test('a large result stays JSON, and says that it was cut', async () => {
    const items = Array.from({ length: 2000 }, (_, n) => ({ sku: `sku-${n}`, note: 'x'.repeat(50) }));
    const { requests } = await askOnce(
      [say('Many')],
      after(looked({ success: true, message: 'ok', total: 2000, items })),
    );
    const { content } = requests[0].messages.at(-1);
    expect(content.length).toBeLessThanOrEqual(16_000);
    const sent = JSON.parse(content);
    expect(sent).toMatchObject({ total: 2000, items: items.slice(0, sent.items.length) });
    expect(sent.truncated).toContain(`first ${sent.items.length} items`);
  });

  test('a model that loops on calls has none of them run', async () => {
    const calls = Array.from({ length: 65 }, (_, n) => toolCall('place_order', ORDER, `c${n}`));
    expect((await askOnce([call(...calls), say('Sorry')])).calls).toEqual([]);
  });
});

describe('aborting', () => {
  const reason = new Error('cancelled');

  test('mid-stream rejects with the reason and closes the connection', async () => {
    const controller = new AbortController();
    let closed: Promise<unknown> | undefined;
    const { ask } = await connect([
      (response) => {
        closed = new Promise((resolve) => response.on('close', resolve));
        openStream(response).write(delta({ content: 'Hello' }));
      },
    ]);
    await expect(ask({}, controller.signal, () => controller.abort(reason))).rejects.toBe(reason);
    await closed;
  });

  test('during a wait rejects with the reason', async () => {
    const controller = new AbortController();
    const { ask, requests } = await connect([
      (response, body) => {
        refuse(429, 'slow down', {}, { 'retry-after': '30' })(response, body);
        setTimeout(() => controller.abort(reason), 50);
      },
    ]);
    await expect(ask({}, controller.signal)).rejects.toBe(reason);
    expect(requests).toHaveLength(1);
  });

  test('beforehand sends nothing', async () => {
    const { ask, requests } = await connect([say('Hi')]);
    await expect(ask({}, AbortSignal.abort(reason))).rejects.toBe(reason);
    expect(requests).toEqual([]);
  });
});

test('a provider that reports no usage is counted by estimate', async () => {
  const { usage } = await askOnce([
    (response) => openStream(response).end(delta({ content: 'Hello!' }) + finish('stop', null as any)),
  ]);
  expect(usage.completionTokens).toBe(2);
  expect(usage.promptTokens).toBeGreaterThan(100);
});

test('an answer that breaks the reader is an error, and no rejection', async () => {
  const abyss = `{"action":{"name":"get_stock","args":${'['.repeat(100_000)}${']'.repeat(100_000)}}}`;
  const { error } = await askOnce([stream(delta({ content: abyss }), finish())]);
  expect(error?.code).toBe('model_bad_answer');
});
