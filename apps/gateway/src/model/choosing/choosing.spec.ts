import { failure, type Kind, type ToolEntry } from '#contracts';
import { message, picky, refuse, say } from '../testing/fake-provider.js';
import { askOnce, exchange, looked, ORDER, ordered, TOOLS } from '../testing/harness.js';
import type { Question } from '../types.js';

const [stock, order] = TOOLS as [ToolEntry, ToolEntry];
const choosing = (answers: unknown[], text: string, more: Partial<Question> = {}) =>
  askOnce(
    answers.map((answer) => say(answer instanceof Error ? answer.message : JSON.stringify(answer))),
    { current: exchange(text), ...more },
    { toolCalling: 'choose', replyFromResults: true },
  );
/** An answer that is no JSON. */
const words = (text: string) => new Error(text);
const schemaOf = (request: any) => request.response_format.json_schema.schema;
const frontOf = ({ messages }: any) => messages.filter(({ role, name }: any) => role === 'system' || name);

describe('with tools that declare nothing', () => {
  test('the model picks one in a word, and is then shown only that one', async () => {
    const { requests, calls, mode, deltas } = await choosing(['place_order', ORDER], 'Order three A1');
    expect([mode, calls, deltas]).toEqual(['choose', [['place_order', ORDER]], []]);
    expect(schemaOf(requests[0]).enum).toEqual(['get_stock', 'place_order', 'none']);
    expect(schemaOf(requests[1]).required).toEqual(['sku', 'qty']);
    expect(JSON.stringify(requests[1])).not.toContain('get_stock');
  });

  test('after a write it may choose again, and the results are the reply once it is done', async () => {
    const current = exchange('Order three A1 and check B2', [ordered()]);
    const more = await choosing(['get_stock', { sku: 'B2' }], '', { current });
    expect(more.calls).toEqual([['get_stock', { sku: 'B2' }]]);
    expect(more.requests[0].messages.at(-1).content).toContain('Ordered 3 of A1.');
    const done = await choosing(['done'], '', { current });
    expect([done.assistant.text, done.requests.length]).toEqual(['Ordered 3 of A1.', 1]);
  });

  test('the call that it has just made is not made again', async () => {
    const { calls, assistant } = await choosing(['place_order', ORDER], '', {
      current: exchange('Three A1', [ordered()]),
    });
    expect([calls, assistant.text]).toEqual([[], 'Ordered 3 of A1.']);
  });

  test('what a read found is put into words', async () => {
    const current = exchange('How many A1 are left?', [looked({ success: true, message: 'OK', left: 7 })]);
    const { shown, requests } = await choosing(['done', words('Seven.')], '', { current });
    expect([shown, requests[1].response_format]).toEqual(['Seven.', undefined]);
    expect(requests[1].messages.at(-1).content).toContain('"left":7');
  });

  test('free text after no call says that nothing changed, whatever it claims', async () => {
    const { assistant } = await choosing(['none', words('All taken care of!')], 'Order three A1');
    expect(assistant.text).toBe('All taken care of!\n(This message changed nothing.)');
  });

  test("a refusal reaches the user, and a guardrail's advice does not", async () => {
    const replyAfter = async (code: 'conflict' | 'doubted') =>
      (await choosing(['done'], '', { current: exchange('Three A1', [ordered(failure(code, 'Why not.'))]) })).assistant
        .text;
    expect(await replyAfter('conflict')).toBe('Why not.\n(This message changed nothing.)');
    expect(await replyAfter('doubted')).toBe('(This message changed nothing.)');
  });

  test("the gateway's advice on arguments is kept from the model that words the reply, which would repeat it", async () => {
    const { assistant, outcomes } = ordered(failure('invalid_arguments', 'Send one JSON object.'));
    const current = exchange('Three A1', [{ assistant, outcomes: [{ ...outcomes[0]!, effect: null }] }]);
    const { requests, shown } = await choosing(['done', words('Sorry.')], '', { current });
    expect(requests.map((each) => JSON.stringify(each).includes('Send one JSON object.'))).toEqual([true, false]);
    expect(shown).toBe('Sorry.\n(This message changed nothing.)');
  });

  test('earlier results are shown to the filling, and every prompt keeps its front', async () => {
    const history = [exchange('Find the blue one', [looked({ success: true, message: 'OK', sku: 'Z9' })], 'Found.')];
    const later = await choosing(['place_order', ORDER], 'Order three of it', { history });
    const first = await choosing(['place_order', ORDER], 'Order three A1');
    expect(later.requests[1].messages.at(-1).content).toContain('Z9');
    expect(later.requests.map(frontOf)).toEqual(first.requests.map(frontOf));
  });

  test("a client's instructions stay out of the front, which a server may keep on disk", async () => {
    const instructions = 'The user lives at 5 Elm Road.';
    const by = async (instructedBy: Question['instructedBy']) =>
      (await choosing(['none', words('Hello.')], 'Hello', { instructions, instructedBy })).requests;
    const has = (part: unknown) => JSON.stringify(part).includes(instructions);
    const [client, agent] = [await by('client'), await by('agent')];
    expect([client.map(has), client.map(frontOf).map(has)]).toEqual([
      [true, true],
      [false, false],
    ]);
    expect(agent.map(frontOf).map(has)).toEqual([true, true]);
  });

  test('a provider that refuses names on messages gets none', async () => {
    const hasName = (body: any) => body.messages.some(({ name }: any) => name);
    const step = (text: string) => picky(hasName, refuse(400, 'Unknown field: name'), say(text));
    const script = [step(''), step('"place_order"'), step(JSON.stringify(ORDER))];
    expect((await askOnce(script, {}, { toolCalling: 'choose' })).calls).toEqual([['place_order', ORDER]]);
  });

  test('a tool that is held back is reached through "other"', async () => {
    const reports = Array.from({ length: 100 }, (_, n) => ({ ...stock, name: `report_${n}` }));
    const tools = [{ ...order, guide: { core: true } }, ...reports];
    const briefs = [{ tools: tools.map(({ name }) => name), guidance: '', examples: [] }];
    const { calls, requests } = await choosing(['other', 'report_77', {}], 'Hm', { tools, briefs });
    expect([schemaOf(requests[0]).enum, calls]).toEqual([['place_order', 'other', 'none'], [['report_77', {}]]]);
  });

  test('a provider that takes no schema is still understood, and arguments that were cut off never run', async () => {
    const loose = (text: string) => picky((body) => body.response_format, refuse(400, 'No response_format'), say(text));
    const script = [loose(''), loose('I choose place_order.'), loose('```json\n{"sku":"A1","qty":"3"}\n```')];
    expect((await askOnce(script, {}, { toolCalling: 'choose' })).calls).toEqual([['place_order', ORDER]]);
    const cut = [say('"place_order"'), message({ content: '{"sku":"A1","qty":3}' }, 'length')];
    expect((await askOnce(cut, {}, { toolCalling: 'choose', thinkingTokens: 0 })).error?.code).toBe('model_bad_answer');
  });
});

describe('with kinds', () => {
  const shop = { of: 'shops', where: { role: ['shop'] }, add: { tool: 'get_stock', field: 'sku' } };
  const kinds: Kind[] = [
    {
      name: 'present',
      description: 'A gift.',
      tool: 'place_order',
      args: { gift: true },
      fields: { sku: {}, qty: {}, note: { required: true, names: shop } },
      examples: [{ message: 'Wrap two B7', args: [{ qty: 2, sku: 'B7' }] }],
    },
    {
      name: 'wish',
      description: 'Not yet.',
      reply: ['以后再说。', 'Tell me when.'],
      examples: [{ message: 'Maybe B7' }],
    },
  ];
  const declared = {
    tools: [stock, { ...order, guide: { checks: { amounts: ['qty'] } } }],
    briefs: [{ tools: ['get_stock', 'place_order'], guidance: '', examples: [], kinds }],
    names: {
      shops: [
        { name: 'North Street', role: 'shop', aliases: ['HQ'] },
        { name: 'Depot', role: 'store' },
      ],
    },
  };

  test('they replace their tool, examples are turns, and a name is written as the user said it', async () => {
    const filled = [1, 2].map((qty) => ({ sku: 'A1', qty, note: 'HQ' }));
    const { requests, calls } = await choosing(['present', filled], 'Wrap 1 and 2 at HQ, from the Depot', declared);
    expect(schemaOf(requests[0]).enum).toEqual(['present', 'wish', 'get_stock', 'none']);
    expect(requests.map((each) => frontOf(each)[2].content)).toEqual(['"present"', '[{"sku":"B7","qty":2}]']);
    expect(schemaOf(requests[1]).items.properties.note).toEqual({ enum: ['HQ'] });
    expect(calls).toEqual(filled.map((args) => ['place_order', { ...args, note: 'North Street', gift: true }]));
  });

  test('a new name is added first, once', async () => {
    const filled = [1, 2].map((qty) => ({ sku: 'A1', qty, note: 'Quay' }));
    const { calls } = await choosing(['present', filled], 'Wrap 1 and 2 at Quay', declared);
    expect(calls.map(([name]) => name)).toEqual(['get_stock', 'place_order', 'place_order']);
    expect(calls[0]).toEqual(['get_stock', { sku: 'Quay' }]);
  });

  test('a kind with a reply takes one request, and a finished one none', async () => {
    const wish = await choosing(['wish'], 'I might want 3', declared);
    expect([wish.shown, wish.requests.length]).toEqual(['Tell me when.', 1]);
    const done = await choosing([], '', { ...declared, current: exchange('Wrap 3', [ordered()]) });
    expect([done.shown, done.requests.length]).toEqual(['Ordered 3 of A1.', 0]);
  });

  test("under instructions or a read-only key, the model words a kind's reply, and is still contradicted", async () => {
    const instructed = { ...declared, instructions: 'Be a poet.', instructedBy: 'agent' as const };
    const readOnly = { ...declared, tools: [stock], withholdsWrites: true };
    for (const question of [instructed, readOnly]) {
      const { shown } = await choosing(['wish', words('All set!')], 'Wrap 3', question);
      expect(shown).toBe('All set!\n(This message changed nothing.)');
    }
  });

  test('an amount whose call was turned back is told beside the one that ran', async () => {
    const [ran, turnedBack] = [ordered(), ordered(failure('doubted', 'Not run.'))];
    const round = {
      assistant: { text: '', calls: [...ran.assistant.calls, ...turnedBack.assistant.calls] },
      outcomes: [...ran.outcomes, { ...turnedBack.outcomes[0]!, args: { sku: 'B2', qty: 80 } }],
    };
    const { shown } = await choosing(['done'], '', { ...declared, current: exchange('Ribbons 3, boxes 8', [round]) });
    expect(shown).toBe('Ordered 3 of A1.\n(Nothing was done with 8.)');
  });

  test('a question cannot be a checked write, and an amount that nobody said is asked for', async () => {
    const asked = await choosing(['none', words('Yes.')], 'What does wrapping cost?', declared);
    expect(schemaOf(asked.requests[0]).enum).not.toContain('present');
    const { calls, shown } = await choosing(['present', words('How many?')], 'Wrap some at HQ', declared);
    expect([calls, shown]).toEqual([[], 'How many?\n(This message changed nothing.)']);
  });
});
