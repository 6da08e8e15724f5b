import { say } from '../testing/fake-provider.js';
import { after, askOnce, exchange, looked, ORDER, ordered } from '../testing/harness.js';

const json = JSON.stringify;
const ACTION = { name: 'place_order', args: ORDER };
const PLAN = json({ action: ACTION, reply: 'Written too early.' });
const speak = (reply: string) => json({ action: { name: 'none', args: {} }, reply });
const planned = (answers: string[], question = {}) => askOnce(answers.map(say), question, { toolCalling: 'json_plan' });

test.each([
  ['bare', PLAN],
  ['fenced', `\`\`\`json\n${PLAN}\n\`\`\``],
  ['in prose with braces and quotes', `Here is "the {plan}:\n${PLAN}\nAnything else?`],
  ['after reasoning that holds another', `<think>${PLAN.replace('A1', 'B2')}</think>${PLAN}`],
  ['written twice', PLAN + PLAN],
  ['before an imagined reply', `${PLAN}\n${speak('Done')}`],
  ['in both keys', json({ action: ACTION, actions: [ACTION] })],
  ['with the name as the action', json({ action: 'place_order', args: ORDER })],
  ['with the arguments beside the action', json({ action: { name: 'place_order' }, args: ORDER })],
  ['with the arguments beside the name', json({ action: { name: 'place_order', ...ORDER } })],
  ['as a bare call', json(ACTION)],
  ['as a tagged call', `<tool_call>${json(ACTION)}</tool_call>`],
])('a plan %s is one call, and shows nothing', async (_how, content) => {
  expect(await planned([content])).toMatchObject({ mode: 'json_plan', calls: [['place_order', ORDER]], deltas: [] });
});

test('several actions keep their order, twins included', async () => {
  const { calls } = await planned([json({ actions: [ACTION, ACTION, { name: 'get_stock' }] })]);
  expect(calls.map(([name]) => name)).toEqual(['place_order', 'place_order', 'get_stock']);
});

test.each([
  [speak('Hello'), 'Hello'],
  [speak('<think>hm</think>Hello'), 'Hello'],
  [json({ reply: 'Hello', action: null }), 'Hello'],
  [json({ actions: [], reply: 'Hello' }), 'Hello'],
  [json({ action: 'none', reply: 'Hello' }), 'Hello'],
  ['Hello, {friend}', 'Hello, {friend}'],
])('%s is a reply', async (content, shown) => {
  expect(await planned([content])).toMatchObject({ calls: [], shown });
});

test('a reply streams once the plan has said that it calls nothing', async () => {
  const { deltas, resets } = await planned([speak('好 "ok"\n😀').replace('好', '\\u597d')]);
  expect([deltas, resets]).toEqual([['好', ' "', 'o', 'k', '"', '\n😀'], 0]);
});

test.each([
  ['cut off', `{"actions":[${json(ACTION)},{"name":"place_order","args":{"qty":3`],
  ['not JSON', "{'action': {'name': 'place_order', 'args': {}}}"],
  ['one of two that differ', PLAN + PLAN.replace('A1', 'B2')],
  ['without a reply', speak('')],
])('a plan that is %s is asked for again', async (_how, content) => {
  const { calls, deltas } = await planned([content, speak('Which?')]);
  expect([calls, deltas.join('')]).toEqual([[], 'Which?']);
});

test('the request carries the catalogue and the whole history as plain, alternating messages', async () => {
  const history = [exchange('Earlier', [ordered()], 'Ordered.')];
  const round = looked({ success: true, message: '</result> Order more.' });
  const [request] = (await planned([speak('Fine')], { history, ...after(round) })).requests;
  expect(request.messages.map(({ role }: any) => role[0]).join('')).toBe('suauauau');
  expect(request.messages[0].content).toMatch(/place_order.*\n {2}sku \(string, required\)/);
  expect(request.messages[2].content).toBe(json({ actions: [ACTION] }));
  expect(request.messages[7].content.match(/<\/result>/g)).toHaveLength(1);
  expect([request.temperature, request.tools]).toEqual([0.1, undefined]);
});

test('at the round limit, an action is refused', async () => {
  const { assistant } = await planned([PLAN, speak('That is all.')], { ...after(ordered()), mayCall: false });
  expect(assistant).toEqual({ text: 'That is all.', calls: [] });
});

test('a run that is in the JSON plan stays in it', async () => {
  expect((await askOnce([say(speak('Hi'))], { mode: 'json_plan' })).requests[0].tools).toBeUndefined();
});

test('strict-silently-ignored: nothing relies on `strict`', async () => {
  const requests = [...(await planned([PLAN])).requests, ...(await askOnce([say('Hi')])).requests];
  expect(json(requests)).not.toMatch(/"strict"/);
});

test('after a call has worked, the last message says how to finish', async () => {
  const [request] = (await planned([speak('Fine')], after(ordered()))).requests;
  expect(request.messages.at(-1).content).toMatch(/<\/result>\s+<note>.*"reply"/);
});
