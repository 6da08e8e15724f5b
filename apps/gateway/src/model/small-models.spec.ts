import { failure, type ToolEntry, type ToolResult } from '#contracts';
import {
  call,
  delta,
  finish,
  message,
  openStream,
  picky,
  refuse,
  type Responder,
  say,
  toolCall,
} from './testing/fake-provider.js';
import { askOnce, connect, exchange, looked, ORDER, ordered, TOOLS } from './testing/harness.js';

const [stock, order] = TOOLS as [ToolEntry, ToolEntry];
const others = Array.from({ length: 150 }, (_, n) => ({
  ...stock,
  name: `report_${n}`,
  description: 'Gives a report.',
}));
const tools = [
  { ...order, guide: { core: true, fieldCues: { gift: ['gift'], note: ['@shops'] }, checks: { amounts: ['qty'] } } },
  { ...stock, guide: { cues: ['还剩'], follows: ['place_order'], answers: true } },
  { ...stock, name: 'track_parcel', description: 'Where a delivery is.' },
  ...others,
];
const briefs = [
  {
    tools: ['place_order', 'get_stock'],
    guidance: 'You run a shop.',
    examples: [{ message: 'Two B7', calls: [{ name: 'place_order', args: { qty: 2, sku: 'B7' } }] }],
  },
  { tools: ['track_parcel'], guidance: 'Parcels take two days.', examples: [] },
];
const asking = (text: string, more = {}) => ({ tools, briefs, current: exchange(text), ...more });
const shown = (request: any) => request.tools.map((tool: any) => tool.function.name);
const CORE = ['place_order', 'load_more_tools'];

describe('among many tools', () => {
  test.each([
    ['Three A1', {}, []],
    ['A1还剩多少', {}, ['get_stock']],
    ['Where is my parcel?', {}, ['track_parcel']],
    ['And now?', { history: [exchange('Three A1', [ordered()], 'Done')] }, ['get_stock']],
  ])('%s is shown the core, and then what it calls for', async (text, more, called) => {
    const [request] = (await askOnce([say('Hm')], asking(text, more))).requests;
    expect(shown(request)).toEqual([...CORE, ...called]);
    expect(request.messages[0].content.includes('Parcels take')).toBe(text.includes('parcel'));
  });

  test('the model can ask for more, and a tool that it was not shown still runs', async () => {
    const script = [call(toolCall('load_more_tools', { words: 'delivery' })), call(toolCall('report_7', {}))];
    const { requests, calls } = await askOnce(script, asking('包裹到哪了'));
    expect([shown(requests[1]), calls]).toEqual([[...CORE, 'track_parcel'], [['report_7', {}]]]);
  });

  test('a model that only ever asks for more is stopped', async () => {
    const { requests } = await askOnce([call(toolCall('load_more_tools', { words: 'x' }))], asking('Hm'));
    expect(requests.map(shown)).toEqual([CORE, CORE, ['place_order']]);
  });
});

describe('tools that name no core', () => {
  const reports = (count: number) => ({ tools: others.slice(0, count), current: exchange('Show report_7') });
  const OVERFLOW = refuse(400, "This model's maximum context length is 4096 tokens.");

  test('are all shown, in order, up to 128', async () => {
    expect(shown((await askOnce([say('Hm')], reports(128))).requests[0])).toEqual(
      others.slice(0, 128).map(({ name }) => name),
    );
    expect(shown((await askOnce([say('Hm')], reports(129))).requests[0])).toEqual(['load_more_tools', 'report_7']);
  });

  test("are all shown beside another toolset's core", async () => {
    const [request] = (await askOnce([say('Hm')], asking('Hm', { tools: tools.slice(0, 100) }))).requests;
    expect([shown(request).length, shown(request).includes('get_stock')]).toEqual([100, false]);
  });

  test('are narrowed once the context has overflowed, and in a plan', async () => {
    const { requests } = await askOnce([OVERFLOW, say('Hm')], reports(100));
    expect(shown(requests[1])).toEqual(['load_more_tools', 'report_7']);
    const [plan] = (await askOnce([say('{"reply":"Hm"}')], reports(100), { toolCalling: 'json_plan' })).requests;
    expect(plan.messages[0].content.match(/^- report_\d+/gm)).toEqual(['- report_7']);
  });
});

describe('a tool that a conversation was shown', () => {
  const parcel = exchange('Where is my parcel?', [], 'On its way.');
  const chat = Array(5).fill(exchange('Hm', [], 'Hm.'));

  test('stays, with the same system prompt, and new ones follow it', async () => {
    const first = await askOnce([say('Hm')], asking(parcel.message));
    const history = [{ ...parcel, shownTools: first.shownTools }, ...chat];
    const [later] = (await askOnce([say('Hm')], asking('Thanks', { history }))).requests;
    expect([later.tools, later.messages[0]]).toEqual([first.requests[0].tools, first.requests[0].messages[0]]);
    expect((await askOnce([say('Hm')], asking('A1还剩多少', { history }))).shownTools).toEqual([
      'track_parcel',
      'get_stock',
    ]);
  });

  test('stays where the client keeps the history', async () => {
    const history = [parcel, ...chat].map((each) => ({ ...each, context: null }));
    expect((await askOnce([say('Hm')], asking('Thanks', { history }))).shownTools![0]).toBe('track_parcel');
  });
});

describe('a plan', () => {
  const PLAN = say(JSON.stringify({ actions: [{ name: 'place_order', args: ORDER }] }));

  test("is held to the shown tools, with examples in the schema's order", async () => {
    const [request] = (await askOnce([PLAN], asking('Three A1'), { toolCalling: 'json_plan' })).requests;
    const actions = request.response_format.json_schema.schema.anyOf[0].properties.actions.items.anyOf;
    expect(actions.map((action: any) => action.properties.name.enum[0])).toEqual(CORE);
    expect(request.messages[0].content).toContain(
      'Two B7 → {"actions":[{"name":"place_order","args":{"sku":"B7","qty":2}}]}',
    );
  });

  test.each([
    ['Three A1', ['sku', 'qty', 'day']],
    ['Three A1 as gifts', ['sku', 'qty', 'gift', 'day']],
    ['在西湖店订三个A1', ['sku', 'qty', 'note', 'day']],
    ['How many A1 are there?', ['words']],
  ])('for %s may fill %j', async (text, fields) => {
    const question = asking(text, { names: { shops: [{ name: '杭州西湖店' }] } });
    const [request] = (await askOnce([PLAN], question, { toolCalling: 'json_plan' })).requests;
    const [action] = request.response_format.json_schema.schema.anyOf[0].properties.actions.items.anyOf;
    expect(Object.keys(action.properties.args.properties)).toEqual(fields);
  });

  test('may fill no more after a call, unless a refusal names the field', async () => {
    const fieldsAfter = async (result?: ToolResult) => {
      const question = asking('', { current: exchange('Three A1', [ordered(result)]) });
      const [request] = (await askOnce([PLAN], question, { toolCalling: 'json_plan' })).requests;
      const [action] = request.response_format.json_schema.schema.anyOf[0].properties.actions.items.anyOf;
      return Object.keys(action.properties.args.properties);
    };
    expect(await fieldsAfter()).toEqual(['sku', 'qty', 'day']);
    expect(await fieldsAfter(failure('invalid_arguments', 'A1 needs a note.'))).toEqual(['sku', 'qty', 'note', 'day']);
  });

  test('may give a field only a name that the message has, and one name to one field', async () => {
    const guide = { core: true, fieldCues: { note: ['@shops'], day: ['@shops'] } };
    const names = { shops: ['North', 'South', 'West'] };
    const choicesFor = async (text: string) => {
      const question = { tools: [{ ...order, guide }], names, current: exchange(text) };
      const [request] = (await askOnce([PLAN], question, { toolCalling: 'json_plan' })).requests;
      const forms = request.response_format.json_schema.schema.anyOf[0].properties.actions.items.anyOf;
      return forms.map(({ properties: { args } }: any) => [args.properties.note?.enum, args.properties.day?.enum]);
    };
    expect(await choicesFor('From North to West')).toEqual([
      [
        ['North', 'West'],
        ['North', 'West'],
      ],
    ]);
    expect(await choicesFor('From North')).toEqual([
      [['North'], undefined],
      [undefined, ['North']],
    ]);
  });

  test('may only reply once it has sent nothing but a refused call again', async () => {
    const refused = failure('not_found', 'No A1.');
    const current = exchange('Three A1', [ordered(refused), ordered({ ...refused, repeated: true })]);
    const [request] = (await askOnce([say('{"reply":"No A1."}')], { current }, { toolCalling: 'json_plan' })).requests;
    expect(Object.keys(request.response_format.json_schema.schema.properties)).toEqual(['reply']);
  });

  test('is told of several amounts at first', async () => {
    const [request] = (await askOnce([PLAN], asking('Order 30 A1 and 40 B7'), { toolCalling: 'json_plan' })).requests;
    expect(request.messages.at(-1).content).toContain('2 amounts: 30, 40');
  });

  test('is told which amounts no call has used', async () => {
    const question = asking('', { current: exchange('Order 3 A1 and 40 B7', [ordered()]) });
    const [request] = (await askOnce([PLAN], question, { toolCalling: 'json_plan' })).requests;
    expect(request.messages.at(-1).content).toContain('No call has yet used 40 from');
  });

  test.each(['This response_format type is unavailable now', 'Bad request'])(
    'goes without one after "%s"',
    async (said) => {
      const provider = picky((body) => body.response_format, refuse(400, said), PLAN);
      const { ask, requests } = await connect([provider], { toolCalling: 'json_plan' });
      expect([(await ask()).calls.length, (await ask()).calls.length, requests.length]).toEqual([1, 1, 3]);
    },
  );
});

test.each([
  ['Order 3 A1', [ordered()], 0],
  ['还剩多少', [looked({ success: true, message: 'Five are left.' })], 0],
  ['Order 3 A1. How many are left?', [ordered()], 1],
  ['Order 3 A1, then cancel the old one', [ordered()], 1],
  ['Order 3 A1', [ordered({ success: false, code: 'not_found', message: 'No A1.' })], 1],
])('the results are the reply only where they answer all of %s', async (text, rounds, asked) => {
  const { assistant, requests } = await askOnce(
    [say('Hm')],
    { tools, current: exchange(text, rounds) },
    { replyFromResults: true },
  );
  expect([assistant.text, requests.length]).toEqual([asked ? 'Hm' : rounds[0]!.outcomes[0]!.result.message, asked]);
});

test('an amount that is left over may get its call, and otherwise the reply says that it got none', async () => {
  const question = { tools, current: exchange('Order 3 A1 and 40 B7', [ordered()]) };
  const after = (answer: Responder) => askOnce([answer], question, { replyFromResults: true });
  const rest = { sku: 'B7', qty: 40 };
  expect((await after(call(toolCall('place_order', rest)))).calls).toEqual([['place_order', rest]]);
  const { assistant, shown } = await after(say('Both are ordered.'));
  expect([assistant.text, shown]).toEqual(Array(2).fill('Ordered 3 of A1.\n(Nothing was done with 40.)'));
});

test('no amount is called unused after a write that declares none', async () => {
  const { assistant } = await askOnce(
    [],
    { current: exchange('Order 3 A1 for 40', [ordered()]) },
    { replyFromResults: true },
  );
  expect(assistant.text).toBe('Ordered 3 of A1.');
});

test('of many names, those that the message holds are told first', async () => {
  const names = { shops: Array.from({ length: 500 }, (_, n) => `Shop ${1000 + n}`) };
  const [request] = (await askOnce([say('Hm')], { names, current: exchange('From shop 1499') })).requests;
  const told = JSON.parse(/<context>(.*)<\/context>/.exec(request.messages[1].content)![1]!).names.shops;
  expect([told.includes('Shop 1499'), told.length < 200]).toEqual([true, true]);
});

describe('a picture', () => {
  const pictures = ['data:image/png;base64,AAAA'];
  const hasPicture = (body: any) => Array.isArray(body.messages[1].content);

  test.each([
    [400, 'unknown variant `image_url`, expected `text`'],
    [400, 'Invalid content type. image_url is only supported by certain models.'],
    [500, 'image input is not supported - hint: you may need to provide the mmproj'],
  ])('that the model refuses (%d %s) is left out, and the user is told', async (status, said) => {
    const { assistant } = await askOnce([picky(hasPicture, refuse(status, said), say('How much?'))], { pictures });
    expect(assistant.text).toMatch(/^How much\?\n\n.*cannot see pictures/);
  });

  test.each([
    [400, "messages.content.type 参数非法，取值范围 ['text']"],
    [400, 'Unexpected item type in content.'],
    [400, 'You uploaded an unsupported image.'],
    [413, 'Payload Too Large'],
  ])('is left out once after %d %s, which does not mark the model as blind', async (status, said) => {
    const { ask, requests } = await connect([refuse(status, said), say('How much?')]);
    expect((await ask({ pictures })).assistant.text).toMatch(/^How much\?\n\n.*did not accept your picture/);
    expect((await ask({ pictures })).assistant.text).toBe('How much?');
    expect(requests.map(hasPicture)).toEqual([true, false, true]);
  });

  test('goes back in where it was not what the provider refused', async () => {
    const script = [picky((body) => body.response_format, refuse(400, 'No.'), say('A receipt'))];
    const { assistant, requests } = await askOnce(script, { pictures }, { toolCalling: 'json_plan' });
    expect([assistant.text, requests.map(hasPicture)]).toEqual(['A receipt', [true, false, true]]);
  });

  test('stays in through an outage', async () => {
    const { requests } = await askOnce([refuse(503, 'Busy'), say('A receipt')], { pictures });
    expect(requests.map(hasPicture)).toEqual([true, true]);
  });
});

describe('an answer that did not end well', () => {
  test.each(['insufficient_system_resource', 'content_filter', 'aborted'])('with %s is never used', async (reason) => {
    const cut = message({ tool_calls: [toolCall('get_stock', '')] }, reason);
    expect((await askOnce([cut, say('Hm')])).assistant).toMatchObject({ text: 'Hm', calls: [] });
    expect((await askOnce([message({ content: 'Half' }, reason)])).error?.message).toContain('broke off');
  });

  test('for want of tokens says so', async () => {
    const { assistant } = await askOnce([message({ content: 'First' }, 'length')]);
    expect(assistant).toMatchObject({
      text: expect.stringMatching(/^First\n\n.*breaks off/),
      cutShort: { code: 'model_bad_answer' },
    });
  });
});

test.each([
  { prompt_tokens_details: { cached_tokens: 8 } },
  { prompt_tokens_details: null, prompt_cache_hit_tokens: 8 },
  { cached_tokens: 8 },
  { prompt_tokens_details: { cached_tokens: 8 }, cache_read_input_tokens: 8 },
])('cached tokens are read from %j', async (cached) => {
  const { usage } = await askOnce([
    message({ content: 'Hm' }, 'stop', { prompt_tokens: 10, completion_tokens: 5, ...cached }),
  ]);
  expect(usage).toEqual({ promptTokens: 10, cachedTokens: 8, completionTokens: 5 });
});

test('thinking that only the total counts is counted', async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 915 };
  expect((await askOnce([message({ content: 'Hm' }, 'stop', usage)])).usage).toEqual({
    promptTokens: 10,
    completionTokens: 905,
  });
});

test.each([
  [403, 'Country, region, or territory not supported', 'model_rejected', 'region'],
  [413, 'Request too large for model `m` on tokens per minute (TPM): Limit 6000', 'model_rate_limited', 'in a minute'],
])('%d %s is named for what it is', async (status, said, code, words) => {
  expect((await askOnce([refuse(status, said)])).error).toEqual({ code, message: expect.stringContaining(words) });
});

test('a nearby model may take its time over the prompt', async () => {
  const slow = (response: any) => setTimeout(() => openStream(response).end(delta({ content: 'Hm' }) + finish()), 1500);
  const { assistant, requests } = await askOnce([slow], {}, { readsSlowly: true, idleTimeoutMs: 1000 });
  expect([assistant.text, requests.length]).toEqual(['Hm', 1]);
});
