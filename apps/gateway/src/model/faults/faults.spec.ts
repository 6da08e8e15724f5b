import {
  call,
  delta,
  event,
  http,
  message,
  picky,
  refuse,
  type Responder,
  say,
  serve,
  stream,
  toolCall,
} from '../testing/fake-provider.js';
import { after, askOnce, clientOf, connect, exchange, KEY, looked, ORDER, ordered } from '../testing/harness.js';

const upstream = (code: number) => ({ error: { code, message: 'upstream said no' } });
const page: Responder = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html></html>');

test('server-side-call-validation: is tried again, with the error as a hint', async () => {
  const refusal = refuse(400, 'Failed to call a function', {
    code: 'tool_use_failed',
    failed_generation: 'does not support tools',
  });
  const { mode, calls, requests } = await askOnce([refusal, call(toolCall('place_order', ORDER))]);
  expect([mode, calls]).toEqual(['native', [['place_order', ORDER]]]);
  expect(requests[1].messages.at(-1).content).toContain('Failed to call a function');
});

test("a number in an error's prose is not read as its code", async () => {
  const { outcomes } = await askOnce([refuse(503, 'Busy: 1113 requests are queued'), say('Hi')]);
  expect(outcomes).toEqual(['unavailable', 'ok']);
});

test('http-200-error-body: is classified by its inner code', async () => {
  expect((await askOnce([http(200, upstream(502)), say('Hi')])).outcomes).toEqual(['unavailable', 'ok']);
  expect((await askOnce([http(200, upstream(402))])).outcomes).toEqual(['quota']);
});

test.each([
  event(upstream(502)),
  event({ choices: [{ delta: {}, finish_reason: 'error' }] }),
  `event: error\n${event({ message: 'overloaded' })}`,
])('mid-stream-error: what was streamed is withdrawn', async (error) => {
  const { deltas, resets, shown } = await askOnce([stream(delta({ content: 'Wrong' }), error), say('Hi')]);
  expect([deltas[0], resets, shown]).toEqual(['Wrong', 1, 'Hi']);
});

test.each([
  [[{ error: { code: 400, message: 'the cause' } }]],
  [{ object: 'error', message: 'the cause' }],
  [{ code: '1210', message: 'the cause' }],
  [{ error: 'the cause' }],
  [{ error: { message: 'Provider returned error', metadata: { raw: '{"error":{"message":"the cause"}}' } } }],
])('error-envelope-varies: %j', async (body) => {
  const { error } = await askOnce([http(400, body)]);
  expect(error).toEqual({ code: 'model_rejected', message: expect.stringContaining('HTTP 400: the cause') });
});

describe('429-quota-not-rate', () => {
  test.each([
    refuse(429, 'You exceeded your current quota.', { code: 'insufficient_quota' }),
    http(429, { error: { type: 'exceeded_current_quota_error' } }),
    http(429, { error: { code: '1113', message: '' } }),
    refuse(402, 'Payment required'),
    refuse(403, 'The free tier of the model has been exhausted.', { code: 'AllocationQuota.FreeTierOnly' }),
    refuse(429, 'Free allocated quota exceeded.', { code: 'Throttling.AllocationQuota' }),
  ])('a spent quota fails at once', async (refusal) => {
    const { error, requests } = await askOnce([refusal]);
    expect([error?.code, requests.length]).toEqual(['model_quota', 1]);
  });

  test.each([
    ['You exceeded your current quota. See https://help.aliyun.com/zh/model-studio/error-code#token-limit', {}],
    ['Allocated quota exceeded, please increase your quota limit.', {}],
    ['You exceeded your current quota.', { 'retry-after': '0' }],
  ])('a throttle with the code of a spent quota is tried again: %s %j', async (said, headers) => {
    const { outcomes } = await askOnce([refuse(429, said, { code: 'insufficient_quota' }, headers), say('Hi')]);
    expect(outcomes).toEqual(['rate_limit', 'ok']);
  });

  test('a rate limit is waited out for as long as Retry-After says', async () => {
    const began = Date.now();
    const { shown } = await askOnce([refuse(429, 'Rate limit', { code: '1302' }, { 'retry-after': '1.2' }), say('Hi')]);
    expect(shown).toBe('Hi');
    expect(Date.now() - began).toBeGreaterThanOrEqual(1190);
  });

  test.each(['30', '3600', new Date(2100, 0).toUTCString()])(
    'Retry-After: %s, past the deadline, fails at once',
    async (wait) => {
      const { error, requests } = await askOnce(
        [refuse(429, 'Rate limit', {}, { 'retry-after': wait })],
        {},
        { timeoutMs: 20_000 },
      );
      expect([error?.code, requests.length]).toEqual(['model_rate_limited', 1]);
    },
  );
});

describe('context-overflow-wording', () => {
  const history = Array.from({ length: 30 }, (_, n) => exchange(`message ${n}`, [ordered()], 'Ordered.'));
  const isLong = (body: any) => JSON.stringify(body.messages).length > 6000;

  test.each([
    http(400, { code: '1261', message: 'Prompt too long' }),
    refuse(400, 'Reduce the messages or max_tokens, which is too large.', { code: 'context_length_exceeded' }),
    http(400, { error: { type: 'exceed_context_size_error' } }),
  ])('each retry is shorter, and keeps calls with their results', async (refusal) => {
    const { shown, requests } = await askOnce([picky(isLong, refusal, say('Hi'))], { history });
    const lengths = requests.map((body) => body.messages.length);
    expect([shown, lengths]).toEqual(['Hi', [...new Set(lengths)].sort((a, b) => b - a)]);
    expect(
      requests
        .at(-1)
        .messages.map(({ role }: any) => role[0])
        .join(''),
    ).toMatch(/^s(uata)+u$/);
  });

  test("this run's results shrink too", async () => {
    const round = looked({ success: true, message: 'ok', text: 'x'.repeat(12_000) });
    expect((await askOnce([picky(isLong, refuse(400, 'prompt is too long'), say('Hi'))], after(round))).shown).toBe(
      'Hi',
    );
  });

  test('with nothing to cut, the request is not sent again', async () => {
    const { error, requests } = await askOnce([refuse(400, 'Prompt too long')]);
    expect([error?.code, requests.length]).toEqual(['model_context_exceeded', 1]);
  });
});

test('context-silently-truncated: is warned of', async () => {
  const counted = (prompt_tokens: number) => [
    message({ content: 'Hi' }, 'stop', { prompt_tokens, completion_tokens: 1 }),
  ];
  const question = { current: exchange('word '.repeat(8000)) };
  expect((await askOnce(counted(2050), question)).warnings).toEqual([expect.stringContaining('truncated')]);
  expect((await askOnce(counted(8300), question)).warnings).toEqual([]);
});

test.each<[string, Responder, string, string]>([
  ['a wrong key', refuse(401, `Incorrect API key provided: ${KEY.slice(0, 12)}***`), 'model_auth', 'OPENAI_API_KEY'],
  ['a wrong key, as 400', refuse(400, 'API key not valid.'), 'model_auth', 'OPENAI_API_KEY'],
  ['a wrong model', refuse(404, 'model "m" not found, try pulling it first'), 'model_not_found', 'Check OPENAI_MODEL'],
  ['a wrong path', http(404, '404 page not found'), 'model_not_found', 'OPENAI_BASE_URL'],
  ['a web page', page, 'model_not_found', 'OPENAI_BASE_URL'],
  ['a redirect', http(301, ''), 'model_not_found', 'OPENAI_BASE_URL'],
  ['an echo of the key', refuse(400, `Bad header: Bearer ${KEY}`), 'model_rejected', '[key]'],
  ['reasoning past the token limit', message({ reasoning_content: 'hm' }, 'length'), 'model_bad_answer', 'MAX_TOKENS'],
])('%s gives an error that says what to mend, without the key', async (_what, answer, code, setting) => {
  const { error, warnings } = await askOnce([answer]);
  expect(error).toEqual({ code, message: expect.stringContaining(setting) });
  expect([error?.message, ...warnings].join()).not.toContain(KEY.slice(0, 12));
});

describe('a model that spends its tokens on thinking', () => {
  const limits = (requests: any[]) => requests.map((body) => body.max_tokens);

  test.each([
    { reasoning_content: 'Let me see' },
    { content: '<think>Let me see' },
    { content: '' },
    { reasoning_content: 'Let me see what the user wants', content: 'You' },
  ])('is asked again with more, and has them from then on: %j', async (cut) => {
    const { ask, requests } = await connect([message(cut, 'length'), say('Hi')]);
    expect([await ask(), await ask()]).toMatchObject(Array(2).fill({ mode: 'native', shown: 'Hi' }));
    expect(limits(requests)).toEqual([3000, 19_000, 19_000]);
  });

  test('is not paid for a third time, and the error names what to set', async () => {
    const { error, requests } = await askOnce([message({ reasoning_content: 'Hm' }, 'length')]);
    expect([error?.message, requests.length]).toEqual([expect.stringContaining('MODEL_EXTRA_BODY'), 2]);
  });

  test('keeps its limit where more would not fit its context', async () => {
    const full = refuse(400, "This model's maximum context length is 8192 tokens.");
    const { shown, requests } = await askOnce([message({ content: '' }, 'length'), full, say('Hi')]);
    expect([shown, limits(requests)]).toEqual(['Hi', [3000, 19_000, 3000]]);
  });

  test('gets no more where the operator allows none', async () => {
    const { requests } = await askOnce([message({ content: '' }, 'length'), say('Hi')], {}, { thinkingTokens: 0 });
    expect(limits(requests)).toEqual([3000, 3000]);
  });
});

test('a server that is down is tried three times', async () => {
  const { url, close } = await serve([]);
  close();
  const { ask, outcomes } = clientOf({ baseUrl: url, toolCalling: 'native' });
  expect((await ask()).error?.message).toMatch(/OPENAI_BASE_URL.*ECONNREFUSED/);
  expect(outcomes).toHaveLength(3);
});

test('native calling that keeps failing gives way to the JSON plan, for this run only', async () => {
  const { mode, shown, outcomes, warnings } = await askOnce([
    picky((body) => body.tools, refuse(500, 'oops'), say('Hi')),
  ]);
  expect([mode, shown, outcomes.length]).toEqual(['json_plan', 'Hi', 4]);
  expect(warnings).toEqual([expect.stringContaining('JSON plan')]);
});
