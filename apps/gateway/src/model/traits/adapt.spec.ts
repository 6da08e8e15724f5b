import {
  call,
  callDelta,
  delta,
  finish,
  http,
  message,
  picky,
  refuse,
  type Responder,
  say,
  stream,
  toolCall,
} from '../testing/fake-provider.js';
import { after, askOnce, connect, exchange, ORDER, ordered, ran } from '../testing/harness.js';

const json = JSON.stringify;
const turnIn = (body: any) => body.messages.find((each: any) => each.tool_calls);
const order = toolCall('place_order', ORDER);
const SIGNATURE = { extra_content: { vertex: { thought_signature: 'c2ln' } } };
const forbidden = (...loc: unknown[]) =>
  http(422, {
    object: 'error',
    message: {
      detail: [{ type: 'extra_forbidden', loc, msg: 'Extra inputs are not permitted', input: 'temperature' }],
    },
  });

const ROWS: [string, (body: any) => unknown, Responder][] = [
  [
    'reasoning-echo-required, of a assistant that has none',
    (body) => !turnIn(body).reasoning_content,
    refuse(400, 'thinking is enabled but reasoning_content is missing in assistant tool call message'),
  ],
  [
    'thought-signature, of a assistant that has none',
    (body) => !turnIn(body).tool_calls[0].extra_content,
    http(400, [{ error: { message: 'Function call is missing a thought_signature in functionCall parts' } }]),
  ],
  [
    'content-null-rejected',
    (body) => turnIn(body).content === null,
    refuse(400, 'invalid message content type: <nil>'),
  ],
  [
    'tools-with-reasoning-rejected',
    (body) => body.reasoning_effort !== 'none',
    refuse(
      400,
      "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. To use function tools, set reasoning_effort to 'none'.",
    ),
  ],
  [
    'max-tokens-name',
    (body) => body.max_completion_tokens !== 3000 || body.max_tokens,
    refuse(
      400,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ),
  ],
  [
    'temperature-rejected',
    (body) => 'temperature' in body,
    refuse(400, "Unsupported value: 'temperature' does not support 0.5 with this model"),
  ],
  [
    'schema-keywords-rejected',
    (body) => /additionalProperties|exclusiveMinimum/.test(json(body.tools)),
    refuse(400, 'Invalid JSON payload received. Unknown name "additionalProperties"'),
  ],
  [
    'args-null-for-optional, validated by the server',
    (body) => !json(body.tools).includes('{"type":"null"}'),
    refuse(
      400,
      'tool call validation failed: parameters for tool place_order did not match schema: errors: [`/note`: expected string, but got null]',
      { code: 'tool_use_failed' },
    ),
  ],
  ['stream_options refused', (body) => body.stream_options, forbidden('body', 'stream_options')],
];

test.each<(typeof ROWS)[number]>([
  ...ROWS,
  [
    "another model's ids refused",
    (body) => turnIn(body).tool_calls[0].id.includes('_'),
    refuse(400, "messages.1.content.0.tool_use.id: String should match pattern '^[a-zA-Z0-9]+$'"),
  ],
  [
    "Moonshot's schemas",
    (body) => /additionalProperties/.test(json(body.tools)),
    refuse(400, "tools.function.parameters is not a valid moonshot flavored json schema, details: <At path 'root'>"),
  ],
  ['streaming refused', (body) => body.stream, refuse(500, 'Cannot use tools with stream')],
  ['the system role refused', (body) => body.messages[0].role === 'system', refuse(400, 'System role not supported')],
  [
    'a token limit too high',
    (body) => body.max_tokens,
    refuse(400, 'Invalid max_tokens value, the valid range is [1, 2048]'),
  ],
])('%s is learned from one error, reported and remembered', async (_row, when, refusal) => {
  const { ask, outcomes, warnings } = await connect([picky(when, refusal, say('Fine'))]);
  expect([await ask(after(ordered())), await ask(after(ordered()))]).toMatchObject(
    Array(2).fill({ mode: 'native', shown: 'Fine' }),
  );
  expect(outcomes.slice(1)).toEqual(['ok', 'ok']);
  expect(warnings).toEqual([expect.stringContaining('adapted')]);
});

test('all of those at once, from a model that also garbles its call', async () => {
  const messy = stream(
    delta({ content: '<think>hm</think>' }),
    callDelta({ id: '', function: { name: 'functions.place_order', arguments: '{}' } }),
    callDelta({ function: { name: '', arguments: json({ sku: 'B2', qty: '4', note: null }) } }),
    finish('stop'),
  );
  const strict = ROWS.reduce((next, [, when, refusal]) => picky(when, refusal, next), messy);
  const { calls, mode, deltas } = await askOnce([refuse(503, 'busy'), strict], after(ordered()));
  expect([calls, mode, deltas]).toEqual([[['place_order', { sku: 'B2', qty: 4 }]], 'native', []]);
});

test.each<[string, (body: any) => unknown, Responder, Responder]>([
  [
    'content-empty-rejected',
    (body) => turnIn(body).content === '',
    refuse(400, 'invalid message content type: <nil>'),
    refuse(400, 'text content blocks must be non-empty'),
  ],
  [
    'max-tokens-name, the other way',
    (body) => !body.max_tokens,
    refuse(400, "Use 'max_completion_tokens' instead."),
    forbidden('body', 'max_completion_tokens'),
  ],
])('%s flips back what was learned before', async (_row, when, earlier, refusal) => {
  const { ask, outcomes } = await connect([earlier, say('Fine'), picky(when, refusal, say('Fine'))]);
  for (let n = 0; n < 3; n++) await ask(after(ordered()));
  expect(outcomes).toEqual(['rejected', 'ok', 'rejected', 'ok', 'ok']);
});

test('errors that undo each other end', async () => {
  const never = picky(
    (body) => turnIn(body)?.content === null,
    refuse(400, 'content type: <nil>'),
    refuse(400, 'text content is empty'),
  );
  const { error, requests } = await askOnce([never], after(ordered()));
  expect([error?.code, requests.length]).toEqual(['model_rejected', 12]);
});

describe('replay', () => {
  test('reasoning-echo-required: on every later request, and only to the model that wrote it', async () => {
    const thinks = stream(
      delta({ reasoning_content: 'First ' }),
      delta({ reasoning_content: 'order.' }),
      callDelta(order),
      finish(),
    );
    const { ask, requests } = await connect([thinks, message({ content: 'Fine', reasoning_content: 'Done.' })]);
    const round = ran((await ask()).assistant);
    const { assistant } = await ask(after(round));
    const history = [{ ...exchange('Earlier', [round], assistant.text), replay: assistant.replay }];
    await ask({ history });
    await ask({ history, model: 'other' });
    const echoed = requests.map((body) => body.messages.flatMap((each: any) => each.reasoning_content ?? []));
    expect(echoed).toEqual([[], ['First order.'], ['First order.', 'Done.'], []]);
  });

  test.each([
    refuse(400, "property 'messages.1.assistant.reasoning_content' is unsupported"),
    forbidden('body', 'messages', 2, 'assistant', 'reasoning_content'),
  ])('reasoning-echo-rejected: only the refused field goes', async (refusal) => {
    const thinks = message({ reasoning_content: 'a', reasoning: 'b', tool_calls: [order] });
    const { ask, requests } = await connect([thinks, refusal, say('Fine')]);
    await ask(after(ran((await ask()).assistant)));
    expect(turnIn(requests[2])).toEqual({ role: 'assistant', content: null, tool_calls: [order], reasoning: 'b' });
    expect(requests[2].temperature).toBe(0.5);
  });

  test('thought-signature: stays in place, with parallel calls in one message', async () => {
    const calls = [{ ...order, ...SIGNATURE }, toolCall('get_stock', {}, 'b')];
    const piece = (more: object) => delta({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] });
    const signed = stream(
      piece({ text: 'a' }),
      piece({ text: 'b', signature: 's' }),
      ...calls.map(callDelta),
      finish(),
    );
    const { ask, requests } = await connect([signed, say('Fine')]);
    await ask(after(ran((await ask()).assistant)));
    expect(turnIn(requests[1])).toMatchObject({
      tool_calls: calls,
      reasoning_details: [{ text: 'ab', signature: 's' }],
    });
  });

  test('bad-args-poison-history: the raw text is kept, and valid JSON is sent', async () => {
    const { ask, requests } = await connect([call(toolCall('place_order', '{"sku":')), say('Sorry')]);
    const { assistant } = await ask();
    await ask(
      after(ran(assistant, { success: false, code: 'invalid_arguments', message: assistant.calls[0]!.problem! })),
    );
    expect(JSON.parse(assistant.replay!).unread).toEqual(['{"sku":']);
    expect(turnIn(requests[1]).tool_calls[0].function.arguments).toBe('{}');
  });

  test('every-call-needs-result: a call whose result is missing gets one that says so', async () => {
    const { requests } = await askOnce([say('Hi')], {
      history: [exchange('Earlier', [{ ...ordered(), outcomes: [] }])],
    });
    expect(requests[0].messages[3]).toMatchObject({
      tool_call_id: 'call_1',
      content: expect.stringContaining('outcome_unknown'),
    });
  });

  test('user-after-tool-rejected: an assistant turn bridges, and hints ride in the result', async () => {
    const question = { history: [exchange('Earlier', [ordered()], null)], ...after(ordered()), mayCall: false };
    const { messages } = (await askOnce([say('Fine')], question)).requests[0];
    expect(messages.map(({ role }: any) => role[0]).join('')).toBe('suatauat');
    expect(JSON.parse(messages.at(-1).content)).toMatchObject({ success: true, systemNote: expect.any(String) });
  });

  test.each([
    'The toolConfig field must be defined when using toolUse and toolResult content blocks',
    "Anthropic doesn't support tool calling without `tools=` param specified",
  ])('tools-omitted-with-history: %s', async (text) => {
    const answer = await askOnce([picky(turnIn, refuse(400, text), say('Fine'))], {
      ...after(ordered()),
      mayCall: false,
    });
    expect(answer).toMatchObject({ mode: 'native', shown: 'Fine' });
    expect(answer.requests[1].messages.at(-1).content).toContain('Ordered 3 of A1.');
  });
});

describe('tools-unsupported', () => {
  const plan = say(json({ action: { name: 'place_order', args: ORDER } }));

  test.each([
    [400, 'gemma2:2b does not support tools'],
    [404, 'No endpoints found that support tool use'],
    [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
    [500, 'tools param requires --jinja flag'],
    [500, 'Unsupported param: tools'],
  ])('%i %s leads to the JSON plan, for that model alone', async (status, text) => {
    const { ask, requests } = await connect([picky((body) => body.tools, refuse(status, text), plan)]);
    expect([await ask(), await ask()]).toMatchObject(
      Array(2).fill({ mode: 'json_plan', calls: [['place_order', ORDER]] }),
    );
    await ask({ model: 'other' });
    expect(requests.map((body) => 'tools' in body)).toEqual([true, false, false, true, false]);
  });

  test('with TOOL_CALLING=native is an error that names the setting', async () => {
    const { error } = await askOnce([refuse(400, 'm does not support tools')], {}, { toolCalling: 'native' });
    expect(error?.message).toContain('TOOL_CALLING');
  });
});

test('tools-empty-array, tool-choice-rejected: neither is ever sent', async () => {
  const { ask, requests } = await connect([say('Hi')]);
  for (const question of [{ tools: [] }, { mayCall: false }, {}]) await ask(question);
  expect(requests.map((body) => Object.keys(body).filter((key) => key.startsWith('tool')))).toEqual([
    [],
    [],
    ['tools'],
  ]);
});
