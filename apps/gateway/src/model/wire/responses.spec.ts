import { event, http, picky, refuse, type Responder, say, stream } from '../testing/fake-provider.js';
import { after, askOnce, connect, exchange, memoryStore, ORDER, ordered, ran } from '../testing/harness.js';

const RESPONSES = { api: 'responses' } as const;
const USAGE = { input_tokens: 10, input_tokens_details: { cached_tokens: 8 }, output_tokens: 5, total_tokens: 15 };
const THOUGHT = { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'c2VjcmV0' };
const CALL = {
  type: 'function_call',
  id: 'fc_1',
  call_id: 'call_1',
  name: 'place_order',
  arguments: JSON.stringify(ORDER),
};
const said = (text: string, phase?: string) => ({
  type: 'message',
  id: `msg_${text.length}`,
  role: 'assistant',
  status: 'completed',
  phase,
  content: [{ type: 'output_text', text, annotations: [] }],
});

const named = (type: string, data: object) => `event: ${type}\n${event({ type, ...data })}`;
const eventsOf = (item: any) => [
  ...[...(item.content?.[0]?.text ?? '')].map((delta) => named('response.output_text.delta', { delta })),
  named('response.output_item.done', { item }),
];
const respond =
  (output: object[], more = {}): Responder =>
  (response, body) => {
    const whole = { object: 'response', status: 'completed', error: null, output, usage: USAGE, ...more };
    const created = named('response.created', { response: { status: 'in_progress', output: [] } });
    const last = named(`response.${whole.status}`, { response: whole });
    return (body.stream ? stream(created, ...output.flatMap(eventsOf), last) : http(200, whole))(response, body);
  };
const incomplete = (reason: string) => ({ status: 'incomplete', incomplete_details: { reason } });
const hi = respond([said('Hi')]);

describe('choosing the API', () => {
  const useResponses = refuse(
    400,
    "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
  );
  const noTemperature = refuse(400, "Unsupported parameter: 'temperature' is not supported with this model.");

  test.each([
    useResponses,
    refuse(404, 'This model is only supported in v1/responses and not in v1/chat/completions.'),
  ])('it is learned from a refusal, by every gateway, and native calls work', async (refusal) => {
    const store = memoryStore();
    const script = [
      picky(
        (body) => body.messages,
        refusal,
        picky((body) => body.temperature, noTemperature, respond([CALL])),
      ),
    ];
    const { ask, paths, url } = await connect(script, { toolCalling: 'native' }, store);
    const other = await connect([], { baseUrl: url, toolCalling: 'native' }, store);
    expect([await ask(), await other.ask()]).toMatchObject(Array(2).fill({ calls: [['place_order', ORDER]] }));
    expect(paths).toEqual(['/v1/chat/completions', ...Array(3).fill('/v1/responses')]);
  });

  test('where a proxy does not serve it, reasoning is turned off instead', async () => {
    const chat = picky((body) => body.reasoning_effort !== 'none', useResponses, say('Hi'));
    const { ask, outcomes } = await connect([picky((body) => body.input, http(404, 'Not found'), chat)]);
    expect([await ask(), await ask()]).toMatchObject(Array(2).fill({ mode: 'native', shown: 'Hi' }));
    expect(outcomes).toEqual(['rejected', 'wrong_url', 'rejected', 'ok', 'ok']);
  });

  test('held to chat completions, a model that must reason gets the JSON plan from then on', async () => {
    const mustReason = refuse(400, "Unsupported value: 'reasoning_effort' does not support 'none' with this model.");
    const chat = picky(
      (body) => body.reasoning_effort,
      mustReason,
      picky((body) => body.tools, useResponses, say('Hi')),
    );
    const { ask, outcomes, paths } = await connect([chat], { api: 'chat' });
    expect([await ask(), await ask()]).toMatchObject(Array(2).fill({ mode: 'json_plan', shown: 'Hi' }));
    expect([outcomes.slice(3), paths.includes('/v1/responses')]).toEqual([['ok', 'ok'], false]);
  });
});

test('a request carries the prompt, pictures, calls, results and tools, and stores nothing', async () => {
  const picture = 'data:image/png;base64,AAAA';
  const answer = await askOnce([hi], { ...after(ordered()), pictures: [picture] }, RESPONSES);
  const tool = { type: 'function', description: expect.any(String), parameters: expect.any(Object), strict: false };
  expect(answer.requests).toEqual([
    {
      model: 'm',
      input: [
        { role: 'system', content: expect.any(String) },
        {
          role: 'user',
          content: [
            { type: 'input_text', text: expect.stringContaining('Order three A1') },
            { type: 'input_image', image_url: picture, detail: 'auto' },
          ],
        },
        { ...CALL, id: undefined },
        { type: 'function_call_output', call_id: 'call_1', output: expect.stringContaining('Ordered 3') },
      ],
      tools: ['get_stock', 'place_order'].map((name) => ({ ...tool, name })),
      stream: true,
      temperature: 0.5,
      max_output_tokens: 3000,
      store: false,
      include: ['reasoning.encrypted_content'],
    },
  ]);
  expect([answer.shown, answer.usage]).toEqual(['Hi', { promptTokens: 10, cachedTokens: 8, completionTokens: 5 }]);
});

test('text is streamed, and commentary is no part of the reply', async () => {
  const script = [respond([said('Let me see. ', 'commentary'), said('Three are left.', 'final_answer')])];
  const { assistant, shown, deltas } = await askOnce(script, {}, RESPONSES);
  expect([assistant.text, shown]).toEqual(['Three are left.', 'Three are left.']);
  expect(deltas.length).toBeGreaterThan(2);
});

test('a reply format goes in `text`', async () => {
  const format = { type: 'json_schema', json_schema: { name: 'n', schema: { type: 'object' } } } as const;
  const { assistant, requests } = await askOnce([respond([said('{"a":1}')])], { tools: [], format }, RESPONSES);
  expect(assistant.text).toBe('{"a":1}');
  expect(requests[0].text).toEqual({ format: { type: 'json_schema', ...format.json_schema, strict: false } });
});

test.each<[string, (body: any) => unknown, string]>([
  ['streaming', (body) => body.stream, 'Your organization must be verified to stream this model.'],
  ['include', (body) => body.include, "Encrypted content is not supported with this model. Unsupported: 'include'"],
  ['the token limit', (body) => body.max_output_tokens, "Invalid 'max_output_tokens': integer above maximum value."],
])('a refusal of %s is adapted to', async (_what, when, words) => {
  const { calls, outcomes } = await askOnce([picky(when, refuse(400, words), respond([CALL]))], {}, RESPONSES);
  expect([calls, outcomes]).toEqual([[['place_order', ORDER]], ['rejected', 'ok']]);
});

describe('reasoning', () => {
  test('goes back in place, and only to the model that wrote it', async () => {
    const first = [THOUGHT, said('One moment.', 'commentary'), CALL];
    const second = [{ ...THOUGHT, id: 'rs_2' }, said('Fine', 'final_answer')];
    const { ask, requests } = await connect([respond(first), respond(second)], RESPONSES);
    const round = ran((await ask()).assistant);
    const { assistant } = await ask(after(round));
    const history = [{ ...exchange('Earlier', [round], assistant.text), replay: assistant.replay }];
    await ask({ history });
    await ask({ history, model: 'other' });
    const result = expect.objectContaining({ type: 'function_call_output' });
    expect(requests[2].input.slice(2, -1)).toEqual([...first, result, ...second]);
    expect(JSON.stringify(requests[3])).not.toMatch(/rs_|fc_|msg_/);
  });

  test('that is only an id is left out, with the ids that are tied to it', async () => {
    const { ask, requests } = await connect([respond([{ ...THOUGHT, encrypted_content: null }, CALL]), hi], RESPONSES);
    await ask(after(ran((await ask()).assistant)));
    expect(requests[1].input.slice(2, -1)).toEqual([{ ...CALL, id: undefined }]);
  });

  test('that the provider can no longer read is left out', async () => {
    const unreadable = refuse(400, 'It could not be verified.', { code: 'invalid_encrypted_content' });
    const { ask, requests } = await connect([respond([THOUGHT, CALL]), unreadable, hi], RESPONSES);
    expect((await ask(after(ran((await ask()).assistant)))).shown).toBe('Hi');
    expect(requests[2].input.slice(2, -1)).toEqual([{ ...CALL, id: undefined }]);
  });

  test('is not sent to chat completions', async () => {
    const { ask, url, requests } = await connect([respond([THOUGHT, CALL]), say('Hi')], RESPONSES);
    const chat = await connect([], { baseUrl: url });
    await chat.ask(after(ran((await ask()).assistant)));
    expect(Object.keys(requests[1].messages[2])).toEqual(['role', 'content', 'tool_calls']);
  });

  test('that uses up the tokens gets more', async () => {
    const { shown, requests } = await askOnce([respond([THOUGHT], incomplete('max_output_tokens')), hi], {}, RESPONSES);
    expect([shown, requests.map((body) => body.max_output_tokens)]).toEqual(['Hi', [3000, 19_000]]);
  });
});

test.each<[string, Responder, string]>([
  ['ends early', stream(...eventsOf(CALL)), 'unavailable'],
  ['fails', respond([CALL], { status: 'failed', error: { code: 'server_error', message: 'Oops' } }), 'unavailable'],
  ['is throttled', respond([], { status: 'failed', error: { code: 'rate_limit_exceeded' } }), 'rate_limit'],
  ['sends an error', stream(...eventsOf(CALL), named('error', { message: 'Oops' })), 'unavailable'],
  ['is filtered', respond([CALL], incomplete('content_filter')), 'ok'],
])('nothing is run from a response that %s', async (_how, broken, outcome) => {
  const { calls, shown, outcomes } = await askOnce([broken, hi], {}, RESPONSES);
  expect([calls, shown, outcomes]).toEqual([[], 'Hi', [outcome, 'ok']]);
});

test('a call that hit the token limit has no arguments', async () => {
  const { calls } = await askOnce([respond([CALL], incomplete('max_output_tokens'))], {}, RESPONSES);
  expect(calls).toEqual([['place_order', null]]);
});

describe("a provider's own fields", () => {
  const extraBody = { thinking: { type: 'disabled' }, reasoning_effort: 'low', parallel_tool_calls: false };

  test('are sent as they are, and under the names of the Responses API there', async () => {
    const [chat] = (await askOnce([say('Hi')], {}, { extraBody })).requests;
    const [responses] = (await askOnce([hi], { tools: [] }, { extraBody, ...RESPONSES })).requests;
    expect(chat).toMatchObject(extraBody);
    expect(responses).toMatchObject({ thinking: extraBody.thinking, reasoning: { effort: 'low' } });
    expect(Object.keys(responses).join()).not.toMatch(/reasoning_effort|parallel/);
  });

  test('are never dropped unsaid', async () => {
    const script = [picky((body) => body.thinking, refuse(400, "Unknown parameter: 'thinking'."), say('Hi'))];
    expect((await askOnce(script, {}, { extraBody })).error?.message).toContain("Unknown parameter: 'thinking'");
  });
});
