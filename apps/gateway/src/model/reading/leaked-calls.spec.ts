import { failure } from '#contracts';
import { call, message, picky, say, toolCall } from '../testing/fake-provider.js';
import { after, askOnce, looked, ORDER, ordered } from '../testing/harness.js';

const json = JSON.stringify;
const ARGS = json(ORDER);
const CALL = json({ name: 'place_order', arguments: ORDER });
const TAGGED = `<tool_call>\n${CALL}\n</tool_call>`;
const PAIRS = '<arg_key>sku</arg_key><arg_value>A1</arg_value>\n<arg_key>qty</arg_key><arg_value>3</arg_value>';
const dsml = (bar: string) =>
  `<${bar}function_calls>\n<${bar}invoke name="place_order"><${bar}parameter name="sku" string="true">A1</${bar}parameter>\n<${bar}parameter name="qty" string="false">3</${bar}parameter></${bar}invoke></${bar}function_calls>`;

test.each([
  ['text-tool-call-tags, JSON', TAGGED],
  [
    'text-tool-call-tags, Qwen XML',
    '<tool_call><function=place_order>\n<parameter=sku>\nA1\n</parameter><parameter=qty>3</parameter></function></tool_call>',
  ],
  ['text-tool-call-tags, Llama', `<function=place_order>${ARGS}</function>`],
  ['text-tool-call-tags, GLM', `<tool_call>place_order\n${PAIRS}</tool_call>`],
  ['text-tool-call-tags, GLM without the tag', `place_order${PAIRS}`],
  ['text-tool-call-tags, before an unclosed one', `${TAGGED}<tool_call>${CALL}`],
  ['text-dsml', dsml('｜DSML｜')],
  ['text-dsml, doubled bars', dsml('｜｜DSML｜｜ ')],
  ['text-mistral-markers', `[TOOL_CALLS]place_order[ARGS]${ARGS}`],
  ['text-mistral-markers, as a list', `[TOOL_CALLS][${CALL}]`],
  [
    'text-special-tokens, Kimi',
    `<|tool_calls_section_begin|><|tool_call_begin|>functions.place_order:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|>`,
  ],
  [
    'text-special-tokens, gpt-oss',
    `<|channel|>analysis<|message|>Order it.<|end|><|start|>assistant<|channel|>commentary to=functions.place_order <|constrain|>json<|message|>${ARGS}<|call|>`,
  ],
  [
    'text-special-tokens, DeepSeek',
    `<｜tool▁call▁begin｜>function<｜tool▁sep｜>place_order\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜>`,
  ],
  ['text-special-tokens, Granite', `<|tool_call|>[${CALL}]`],
  ['text-json-in-content', CALL],
  ['text-json-in-content, fenced', `\`\`\`json\n${CALL}\n\`\`\``],
  [
    'text-json-in-content, Llama',
    `<|python_tag|>${json({ type: 'function', name: 'place_order', parameters: ORDER })}`,
  ],
  ['think-in-content, before a call', `<think>or ${TAGGED.replace('A1', 'B2')}?</think>${TAGGED}`],
])('%s is recovered, and none of it is streamed', async (_row, content) => {
  const { calls, assistant, deltas } = await askOnce([say(content)]);
  expect([calls, assistant.text, deltas]).toEqual([[['place_order', ORDER]], '', []]);
});

test('several blocks are several calls, and the prose before them is withdrawn', async () => {
  const { calls, deltas, shown } = await askOnce([say(`One moment. ${TAGGED}\n${TAGGED}`)]);
  expect([calls.length, deltas.join(''), shown]).toEqual([2, 'One moment.', '']);
});

test.each([
  ['an unclosed block', say(`<tool_call>${CALL}`)],
  ['a block that names no tool', say(TAGGED.replace('place_order', 'pay'))],
  ['XML with a cut value', say('<function=place_order><parameter=sku>A1</parameter><parameter=qty>3</function>')],
  ['text-special-tokens, unknown', say('<|tool_call_start|>[place_order(sku="A1")]<|tool_call_end|>')],
  [
    'text-json-in-content that does not validate',
    say(json({ name: 'place_order', arguments: { sku: 'A1', qty: 'many' } })),
  ],
  ['call-inside-reasoning', message({ content: '', reasoning_content: `I will order. ${TAGGED}` })],
  ['call-inside-reasoning that never closes', say(`<think>I will order. ${TAGGED}`)],
])('%s is neither run nor shown, and the model is asked again', async (_row, answer) => {
  const { calls, deltas } = await askOnce([answer, say('Which one?')]);
  expect([calls, deltas.join('')]).toEqual([[], 'Which one?']);
});

test.each([
  json({ name: 'Alice', arguments: ['a', 'b'] }),
  json({ name: 'place_order', description: 'Orders things' }),
  `A call looks like ${CALL}, for example.`,
  'Some models write `<tool_call>` tags.',
  'If a < b and b <c, see [the docs].',
])('an ordinary answer stays one: %s', async (content) => {
  expect(await askOnce([say(content)])).toMatchObject({ calls: [], shown: content });
});

test('text-dsml: is not run where tools were forbidden', async () => {
  const { assistant } = await askOnce([say(dsml('｜DSML｜')), say('All done.')], {
    ...after(ordered()),
    mayCall: false,
  });
  expect(assistant).toEqual({ text: 'All done.', calls: [] });
});

test('text-mistral-markers: garbled deltas are asked for again without streaming', async () => {
  const answer = picky(
    (body) => body.stream,
    call(toolCall('place_order', `[ARGS]${ARGS}`)),
    call(toolCall('place_order', ORDER)),
  );
  expect((await askOnce([answer])).calls).toEqual([['place_order', ORDER]]);
});

test('markup that the model reads out of stored data is not run', async () => {
  const round = looked({ success: true, message: 'One item', note: TAGGED });
  expect((await askOnce([say(`Its note is: ${TAGGED}`), say('It has a note.')], after(round))).calls).toEqual([]);
});

test.each([
  ['call-inside-reasoning', message({ reasoning_content: `Now order. ${TAGGED}` })],
  ['call-inside-reasoning, in the text', say(`<think>Now order. ${TAGGED}</think>`)],
  ['finish-calls-without-calls', message({}, 'tool_calls')],
  ['empty-completion, with its own finish reason', message({}, 'MALFORMED_FUNCTION_CALL')],
])('%s in a later round does not cost the model its tools', async (_row, lost) => {
  const next = picky((body) => body.tools, call(toolCall('place_order', ORDER)), say('I cannot.'));
  const { calls } = await askOnce([lost, next], after(looked({ success: true, message: 'In stock' })));
  expect(calls).toEqual([['place_order', ORDER]]);
});

test('text-json-in-content: objects in a row are several calls', async () => {
  const { calls, deltas } = await askOnce([say(`${CALL}\n${CALL.replace('A1', 'B2')}`)]);
  expect([calls.length, deltas]).toEqual([2, []]);
});

test('empty-completion: after a failed call, tools are offered once more and then left out', async () => {
  const answer = picky((body) => body.tools, say(''), say('It failed.'));
  const { shown, requests } = await askOnce([answer], after(ordered(failure('invalid_arguments', 'No qty.'))));
  expect([shown, requests.map((body) => 'tools' in body)]).toEqual(['It failed.', [true, true, false]]);
});
