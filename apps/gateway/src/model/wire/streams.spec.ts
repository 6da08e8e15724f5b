import {
  call,
  callDelta,
  delta,
  event,
  finish,
  http,
  message,
  openStream,
  picky,
  type Responder,
  say,
  stream,
  toolCall,
} from '../testing/fake-provider.js';
import { askOnce, connect, ORDER } from '../testing/harness.js';

const OTHER = { sku: 'B2', qty: 1 };
const [first, second] = [toolCall('place_order', ORDER, 'k1'), toolCall('place_order', OTHER, 'k2')];
const ONE = [['place_order', ORDER]];
const BOTH = [...ONE, ['place_order', OTHER]];
const opens = (more: object, name = 'place_order') => ({ ...more, function: { name, arguments: '{"sku":' } });
const goesOn = (more: object, name?: string | null, args = '"A1","qty":3}') => ({
  ...more,
  function: { name, arguments: args },
});

test.each<[string, object[], unknown[]]>([
  ['delta-no-index', [opens({ id: 'k1' }), goesOn({}), second], BOTH],
  [
    'delta-no-index, and no ids',
    [
      { ...first, id: '' },
      { ...second, id: '' },
    ],
    BOTH,
  ],
  ...[
    (text: string) => JSON.stringify(text),
    (text: string) => `{}${text}`,
    (text: string) => `\`\`\`${text}\`\`\``,
  ].map((wrap): [string, object[], unknown[]] => [
    `delta-no-index, no ids, and arguments like ${wrap('{…}')}`,
    [ORDER, OTHER].map((args) => toolCall('place_order', wrap(JSON.stringify(args)), '')),
    BOTH,
  ]),
  [
    'delta-no-index, no ids, and a call with no arguments',
    [toolCall('get_stock', '', ''), { ...first, id: '' }],
    [['get_stock', {}], ...ONE],
  ],
  [
    'delta-all-index-zero',
    [
      { index: 0, ...first },
      { index: 0, ...second },
    ],
    BOTH,
  ],
  [
    'delta-all-index-zero, with twins',
    [
      { index: 0, ...first },
      { index: 0, ...first, id: 'k2' },
    ],
    [...ONE, ...ONE],
  ],
  [
    'delta-all-index-zero, and one id',
    [
      { index: 0, ...first },
      { index: 0, ...second, id: 'k1' },
    ],
    BOTH,
  ],
  [
    'delta-index-not-from-zero',
    [
      { index: 1, ...first },
      { index: 3, ...second },
    ],
    BOTH,
  ],
  ['delta-name-repeated', [opens({ index: 0, id: 'k1' }), goesOn({ index: 0 }, 'place_order')], ONE],
  ['delta-name-repeated, after the end', [first, goesOn({ id: 'k1' }, 'place_order', '')], ONE],
  [
    'delta-name-repeated, with the whole call',
    [
      { index: 0, ...first },
      { index: 0, ...first },
    ],
    ONE,
  ],
  ['delta-name-repeated, in fragments', [opens({ index: 0, id: 'k1' }, 'place_'), goesOn({ index: 0 }, 'order')], ONE],
  ['delta-blank-identity', [opens({ index: 0, id: 'k1' }), goesOn({ index: 0, id: '' }, '')], ONE],
  ['delta-blank-identity, as null', [opens({ index: 0, id: 'k1' }), goesOn({ index: 0, id: null }, null)], ONE],
  [
    'delta-interleaved',
    [opens({ index: 0 }), opens({ index: 1 }), goesOn({ index: 0 }), goesOn({ index: 1 }, null, '"B2","qty":1}')],
    BOTH,
  ],
  [
    'args-empty-object-prefix, as a delta',
    [
      { index: 0, ...toolCall('place_order', {}, 'k1') },
      { index: 0, ...first },
    ],
    ONE,
  ],
])('%s', async (_row, deltas, calls) => {
  expect((await askOnce([stream(...deltas.map(callDelta), finish('tool_calls'))])).calls).toEqual(calls);
});

test('chunk-empty-choices: is skipped, but its usage is read, and the finish reason stays', async () => {
  const end = event({ choices: [{ finish_reason: 'stop' }] });
  const usage = event({ choices: [], usage: { prompt_tokens: 7, completion_tokens: 2 } });
  const answer = await askOnce([
    stream(event({ id: '', choices: [] }), delta({ content: 'Hi' }), end, delta({}), usage),
  ]);
  expect([answer.shown, answer.usage]).toEqual(['Hi', { promptTokens: 7, completionTokens: 2 }]);
});

describe('sse-comment-lines', () => {
  const COMMENT = ': OPENROUTER PROCESSING\n\n';

  test('are ignored, as are CRLF and a character split between packets', async () => {
    const bytes = Buffer.from(`${COMMENT}${delta({ content: '好' })}${finish()}`.replaceAll('\n', '\r\n'));
    const at = bytes.indexOf('好') + 1;
    const split: Responder = (response) =>
      openStream(response).write(bytes.subarray(0, at), () => setTimeout(() => response.end(bytes.subarray(at)), 10));
    expect((await askOnce([split])).shown).toBe('好');
  });

  test('do not put off the overall deadline', async () => {
    const endless: Responder = (response) => {
      const timer = setInterval(() => response.write(COMMENT), 10);
      openStream(response).on('close', () => clearInterval(timer));
    };
    const { error } = await askOnce([endless], {}, { timeoutMs: 200 });
    expect(error).toEqual({ code: 'model_timeout', message: expect.stringContaining('MODEL_TIMEOUT_SECONDS') });
  });

  test('silence ends the request, which is tried again', async () => {
    const stalls: Responder = (response) => openStream(response).write(delta({ content: 'Hel' }));
    const { shown, outcomes } = await askOnce([stalls, say('Hi')], {}, { idleTimeoutMs: 500 });
    expect([shown, outcomes[0]]).toEqual(['Hi', 'silent']);
  });
});

describe('stream-ends-early', () => {
  const broken: Responder = (response) => openStream(response).write(callDelta(second), () => response.destroy());

  test.each([
    ['cleanly', stream(callDelta(second))],
    ['with [DONE]', stream(callDelta(second), 'data: [DONE]\n\n')],
    ['by a cut connection', broken],
    ['at a chunk that is not JSON', stream(callDelta(second), 'data: {"choi\n\n', finish())],
  ])('%s: nothing of it is used', async (_how, early) => {
    expect((await askOnce([early, call(first)])).calls).toEqual(ONE);
  });

  test('every time: the model is asked without streaming from then on', async () => {
    const { ask, requests } = await connect([picky((body) => body.stream, stream(callDelta(second)), call(first))]);
    expect([(await ask()).calls, (await ask()).calls]).toEqual([ONE, ONE]);
    expect(requests.map((body) => 'stream' in body)).toEqual([true, true, false, false]);
  });
});

test('finish-stop-with-calls', async () => {
  expect((await askOnce([message({ tool_calls: [first] }, 'stop')])).calls).toEqual(ONE);
});

test('finish-calls-without-calls: is no reply, unless the call is in the text', async () => {
  const asked = await askOnce([message({ content: 'One moment.' }, 'tool_calls'), call(first)]);
  expect([asked.calls, asked.shown]).toEqual([ONE, '']);
  const content = `<tool_call>${JSON.stringify(first.function)}</tool_call>`;
  expect((await askOnce([message({ content }, 'tool_calls')])).calls).toEqual(ONE);
});

test('empty-completion: is tried again, and then as a JSON plan', async () => {
  const empty = message({ content: '', tool_calls: [] }, 'MALFORMED_FUNCTION_CALL');
  const plan = say(JSON.stringify({ action: { name: 'place_order', args: ORDER } }));
  expect(await askOnce([empty, call(first)])).toMatchObject({ mode: 'native', calls: ONE });
  expect(await askOnce([empty, empty, plan])).toMatchObject({ mode: 'json_plan', calls: ONE });
});

test('content-is-array: streamed, or sent whole by a server that ignores `stream`', async () => {
  const content = [
    { type: 'thinking', thinking: [{ type: 'text', text: 'hm' }] },
    { type: 'text', text: '3 left' },
  ];
  for (const answer of [stream(delta({ content }), finish()), http(200, { choices: [{ message: { content } }] })]) {
    expect((await askOnce([answer])).deltas).toEqual(['3 left']);
  }
});
