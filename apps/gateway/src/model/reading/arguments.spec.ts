import fc from 'fast-check';
import { call, message, say, toolCall } from '../testing/fake-provider.js';
import { after, askOnce, connect, ORDER, ran } from '../testing/harness.js';
import { readArguments } from './read-arguments.js';

const json = JSON.stringify;
const withArguments = (name: string, args: unknown) => call({ id: 'call_1', function: { name, arguments: args } });

test.each<[string, string, unknown, object]>([
  ['args-object', 'place_order', ORDER, ORDER],
  ['args-empty-string', 'get_stock', '', {}],
  ['args-empty-string, as null', 'get_stock', null, {}],
  ['args-empty-string, absent', 'get_stock', undefined, {}],
  ['args-double-encoded', 'place_order', json(json(ORDER)), ORDER],
  ['args-nested-stringified', 'get_stock', json({ skus: '["A1"]', sku: '["B2"]' }), { skus: ['A1'], sku: '["B2"]' }],
  [
    'args-scalars-as-strings',
    'place_order',
    json({ sku: '007', qty: '3', gift: 'true' }),
    { sku: '007', qty: 3, gift: true },
  ],
  ['args-null-for-optional', 'place_order', json({ ...ORDER, gift: null, day: '', note: '' }), { ...ORDER, note: '' }],
  ['args-concatenated, identical', 'place_order', json(ORDER) + json(ORDER), ORDER],
  ['args-empty-object-prefix', 'place_order', `{}${json(ORDER)}`, ORDER],
  ['args-markdown-fenced', 'place_order', `\`\`\`json\n${json(ORDER)}\n\`\`\``, ORDER],
])('%s is repaired, and replayed as plain JSON', async (_row, name, sent, meant) => {
  const { ask, requests } = await connect([withArguments(name, sent), say('Fine')]);
  const { calls, assistant } = await ask();
  expect(calls).toEqual([[name, meant]]);
  await ask(after(ran(assistant)));
  expect(requests[1].messages[2].tool_calls).toEqual([toolCall(name, meant)]);
});

test('args-concatenated: differing objects are two reads', async () => {
  const { calls, assistant } = await askOnce([withArguments('get_stock', '{"sku":"}{"} {"sku":"B2"}')]);
  expect(calls).toEqual([
    ['get_stock', { sku: '}{' }],
    ['get_stock', { sku: 'B2' }],
  ]);
  expect(new Set(assistant.calls.map(({ wireId }) => wireId)).size).toBe(2);
});

test.each([
  ['args-concatenated, differing writes', json(ORDER) + json({ ...ORDER, qty: 4 }), /several different/],
  ['args-invalid-json', `{"${json(ORDER)}`, /not valid JSON \(.*position/],
  ['args-invalid-json, prose', 'three of A1', /not valid JSON/],
  ['args-invalid-json, a list', '[1]', /not a JSON object/],
  ['nesting without end', `{"sku":${'['.repeat(50)}${']'.repeat(50)}}`, /too deeply/],
  ['args-truncated', '{"sku":"A1","qty":3', /cut off/],
  ['args-truncated, after a whole object', `${json(ORDER)}{"sku":"B`, /cut off/],
])('%s is not run, and the model is told why', async (_row, sent, problem) => {
  const { assistant } = await askOnce([withArguments('place_order', sent)]);
  expect(assistant.calls).toMatchObject([{ args: null, problem: expect.stringMatching(problem) }]);
});

test.each([
  ['its finish reason', 'length', 5],
  ['its token count', 'tool_calls', 3000],
])('args-truncated: a last call that parses is distrusted when %s shows the cap', async (_sign, reason, tokens) => {
  const tool_calls = [toolCall('place_order', ORDER, 'a'), toolCall('place_order', ORDER, 'b')];
  const { assistant } = await askOnce([
    message({ tool_calls }, reason, { prompt_tokens: 1, completion_tokens: tokens }),
  ]);
  expect(assistant.calls.map(({ args }) => args)).toEqual([ORDER, null]);
});

test('any object reads back whole, and no proper start of it reads at all', () => {
  const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 }), fc.nat(), (args, at) => {
    const text = json(args);
    expect(json(readArguments(text))).toBe(json({ sets: [args] }));
    expect(readArguments(text.slice(0, 1 + (at % (text.length - 1))))).toHaveProperty('problem');
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
