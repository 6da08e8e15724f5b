import { call, picky, refuse, say, toolCall } from '../testing/fake-provider.js';
import { after, askOnce, connect, ORDER, ran } from '../testing/harness.js';

const OWN_ID = expect.stringMatching(/^[a-z\d]{9}$/i);
const order = (id: string) => toolCall('place_order', ORDER, id);
const idsIn = ({ messages }: any) =>
  messages.flatMap((each: any) => each.tool_calls?.map(({ id }: any) => id) ?? each.tool_call_id ?? []);

test.each([
  ['id-missing-or-empty', ['', ''], [OWN_ID, OWN_ID]],
  ['id-duplicate-in-turn', ['call_0', 'call_0'], ['call_0', OWN_ID]],
  ['id-must-be-preserved', ['functions.place_order:2'], ['functions.place_order:2']],
])('%s: each call keeps one id, in the call and in its result', async (_row, sent, kept) => {
  const { ask, requests } = await connect([call(...sent.map(order)), say('Fine')]);
  const { assistant } = await ask();
  await ask(after(ran(assistant)));
  const ids = assistant.calls.map(({ wireId }) => wireId);
  expect([ids, new Set(ids).size, idsIn(requests[1])]).toEqual([kept, sent.length, [...ids, ...ids]]);
});

test('id-reused-across-turns: both calls count, and keep their id', async () => {
  const { ask, requests } = await connect([call(order('x:0')), call(toolCall('get_stock', {}, 'x:0')), say('Fine')]);
  const first = ran((await ask()).assistant);
  const second = await ask(after(first));
  await ask(after(first, ran(second.assistant)));
  expect([second.calls, idsIn(requests[2])]).toEqual([[['get_stock', {}]], ['x:0', 'x:0', 'x:0', 'x:0']]);
});

test('id-nine-chars: foreign ids are mapped, the same way each time', async () => {
  const refusal = refuse(400, 'Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.', {
    code: '3280',
  });
  const hasLongId = (body: any) => idsIn(body).some((id: string) => id.length !== 9);
  const { ask, requests } = await connect([call(order('call_1')), picky(hasLongId, refusal, say('Fine'))]);
  const round = ran((await ask()).assistant);
  await ask(after(round));
  await ask(after(round));
  const [id] = idsIn(requests[2]);
  expect([id, requests.slice(2).flatMap(idsIn)]).toEqual([OWN_ID, [id, id, id, id]]);
});

test.each([
  ['name-functions-prefix', 'functions.place_order', 'place_order'],
  ['name-functions-prefix, on no tool', 'functions.pay', 'functions_pay'],
  ['name-control-tokens', 'place_order<|channel|>commentary', 'place_order'],
])('%s', async (_row, sent, name) => {
  expect((await askOnce([call(toolCall(sent, ORDER))])).calls).toEqual([[name, ORDER]]);
});

test('name-multi-tool-use: is unwrapped, or else renamed', async () => {
  const tool_uses = [
    { recipient_name: 'functions.get_stock', parameters: {} },
    { recipient_name: 'functions.place_order', parameters: ORDER },
  ];
  expect((await askOnce([call(toolCall('multi_tool_use.parallel', { tool_uses }))])).calls).toEqual([
    ['get_stock', {}],
    ['place_order', ORDER],
  ]);
  expect((await askOnce([call(toolCall('multi_tool_use.parallel', {}))])).calls).toEqual([
    ['multi_tool_use_parallel', {}],
  ]);
});

test('name-empty: is dropped, and the model is asked again', async () => {
  const { calls, requests } = await askOnce([call(toolCall('', ORDER, '')), call(order('a'))]);
  expect([calls, idsIn(requests[1])]).toEqual([[['place_order', ORDER]], []]);
});
