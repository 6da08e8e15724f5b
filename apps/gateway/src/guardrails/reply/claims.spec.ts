import { failure } from '#contracts';
import { call, refuse, say, toolCall } from '../../model/testing/fake-provider.js';
import { after, askOnce as ask, exchange, looked, ORDER, ordered, TOOLS } from '../../model/testing/harness.js';
import { claimsIn } from './find-claims.js';

const DONE = '记 记录 记账 添加 删除 改 recorded set added saved logged deleted ordered'.split(' ');
const claimsWrite = (reply: string) => claimsIn(reply, DONE).length > 0;

const tools = [TOOLS[0]!, { ...TOOLS[1]!, guide: { done: DONE } }];
const askOnce: typeof ask = (script, question) => ask(script, { tools, ...question });

test.each([
  '已记下：午饭 ¥35',
  '好的，已经帮你记好了！',
  '记上了',
  '好的，我记录下了您购买的水果',
  '添加好了',
  '没问题已经记下了',
  '已将午饭 35.5 元记入餐饮',
  'Your lunch of $35 was recorded.',
  "No problem I've gone ahead and set your budget",
  '已为您记录一笔支出',
  '记账成功',
  '已删除',
  '已把金额改为40',
  '帮你记了一笔',
  '已记账，还需要什么吗？',
  'Recorded: lunch, $12.50.',
  "I've added that for you.",
  'Your expense has been saved.',
  'Done! Lunch logged.',
  'OK, I deleted it. Anything else?',
  "Got it, I've recorded your lunch so you can see it later",
])('%s claims a write', (reply) => expect(claimsWrite(reply)).toBe(true));

test.each([
  '好了',
  '你本月已记录5笔',
  '比如说“午饭35”，我就帮你记下了',
  '我能帮你记账',
  '还没有记上',
  '要我记下来吗？',
  '这笔记上了吗？',
  '已记录的支出有3笔',
  '没能删除，请重试',
  '告诉我金额，我就记下',
  'Nothing was recorded.',
  "I haven't saved it.",
  'Shall I add it?',
  'Once it has been saved, it shows in the list.',
  'I can record expenses.',
  'Recorded entries: 3',
])('%s claims none', (reply) => expect(claimsWrite(reply)).toBe(false));

const CLAIM = say("I've recorded it.");
const ORDERS = call(toolCall('place_order', ORDER));
const history = [exchange('Order 3 A1', [ordered()], 'Ordered.')];

test('an unsupported claim is asked about again, and the call that follows runs', async () => {
  const { calls, deltas, shown } = await askOnce([CLAIM, ORDERS]);
  expect([calls, shown]).toEqual([[['place_order', ORDER]], '']);
  expect(deltas.join('')).not.toContain('recorded');
});

test.each([
  ['en', CLAIM, /^This message changed nothing/],
  ['zh-CN', CLAIM, /^这条消息没有做任何更改/],
  ['en', refuse(401, 'revoked'), /^This message changed nothing/],
])('failing that, the user is told so in %s', async (locale, second, told) => {
  const { shown, requests } = await askOnce([CLAIM, second], { current: exchange('Order', [], null, locale) });
  expect([shown, requests.length]).toEqual([expect.stringMatching(told), 2]);
});

test.each([
  ['a write', after(ordered())],
  ['a read', { current: exchange('Is it in?', [looked({ success: true, message: 'One order' })]) }],
  ['the earlier write that is asked about', { history, current: exchange('刚才那笔3记上了吗') }],
  ['the write that is thanked for', { history, current: exchange('Thanks!') }],
  [
    "a client's own history",
    { history: [{ ...exchange('3 A1', [], 'Recorded.'), context: null }], current: exchange('Did you?') },
  ],
  ['a question about the past', { current: exchange('Did you order the 7?') }],
  ['a remark on an earlier write', { history, current: exchange('That order was quick') }],
  ['a message that calls for no write', { current: exchange('Help me think through a routine.') }],
  ['a toolset that declares no words', { tools: TOOLS }],
  ['having no tool that writes', { tools: [] }],
])('a claim stands on %s', async (_what, question) => {
  const { shown, requests } = await askOnce([CLAIM, ORDERS], question);
  expect([shown, requests.length]).toEqual(["I've recorded it.", 1]);
});

test.each(['Order 3 more', 'Order 7, and what is left?', 'Order the same again'])(
  'an earlier write does not cover %j',
  async (text) => {
    expect((await askOnce([CLAIM], { history, current: exchange(text) })).shown).toMatch(/changed nothing/);
  },
);

test('a failed write supports nothing, even beside a read, and the user hears why it failed', async () => {
  const rounds = [looked({ success: true, message: 'ok' }), ordered(failure('invalid_arguments', 'qty is too large.'))];
  expect((await askOnce([CLAIM], after(...rounds))).shown).toBe('This message changed nothing. qty is too large.');
});

test('a write whose outcome is unknown is neither denied nor made again', async () => {
  const { shown, calls } = await askOnce(
    [CLAIM, ORDERS],
    after(ordered(failure('outcome_unknown', 'It may have gone in.'))),
  );
  expect([shown, calls]).toEqual(['It may have gone in.', []]);
});

test.each([
  ['a declined write', after(ordered(failure('declined', 'You declined.')))],
  ['a failure that no call can correct', after(ordered(failure('forbidden', 'Not yours.')))],
])('asking again provokes no write after %s', async (_what, question) => {
  expect((await askOnce([CLAIM, ORDERS], question)).calls).toEqual([]);
});

test("only the toolset's own words are claims", async () => {
  const reply = "I've created a routine, and removed the filler.";
  expect((await askOnce([say(reply)])).shown).toBe(reply);
});

test.each([
  ['I already ordered those. Which size now?', true],
  ['I ordered 3 of A1. Which size are the 7?', true],
  ['I ordered 7 of B2.', false],
  ['I already ordered 7 of B2.', false],
])('after an earlier write, %j stands: %s', async (reply, stands) => {
  expect((await askOnce([say(reply)], { history, current: exchange('Order 7 B2') })).shown === reply).toBe(stands);
});

test('a yes to a question goes on with the message before it', async () => {
  const question = { history: [exchange('Order some A1', [], 'Three?')], current: exchange('Yes') };
  expect((await askOnce([CLAIM], question)).shown).toMatch(/changed nothing/);
});

test('asking again never makes the model redo an earlier write', async () => {
  const cancel = { ...tools[1]!, destructive: true, guide: { cues: ['order'], done: DONE } };
  const question = { tools: [cancel], history, current: exchange('Order it') };
  expect((await askOnce([CLAIM, ORDERS], question)).shown).toMatch(/changed nothing/);
});

describe('beside another toolset', () => {
  const mixed = [
    { ...TOOLS[0]!, toolset: 'home' },
    { ...TOOLS[1]!, guide: { cues: ['change'], done: DONE } },
  ];
  const replyTo = async (current: ReturnType<typeof exchange>) =>
    (await askOnce([CLAIM], { tools: mixed, current })).shown;

  test.each(['Change the tea', 'Change it to 40'])('a bare claim is checked after %j', async (message) => {
    expect(await replyTo(exchange(message))).toMatch(/changed nothing/);
  });

  const plan = exchange('Plan my day', [], 'Here it is: a walk, then work, then a swim.');
  const opened = exchange('Is it open?', [looked({ success: true, message: 'Open' })], 'It is.');
  test.each([
    ['a text in the reply', [], 'Change my toast', "I've added a joke: two cats walk into a bar."],
    ['a text in the message', [], 'Change this: the door is at present locked', "I've deleted two words."],
    ['an earlier text', [plan], 'Change the ending', "I've deleted the swim."],
    ["the other toolset's work", [opened], 'Change of plan', "I've noted that, and saved you a trip. It is set."],
  ])('a loose cue calls for nothing where it may be about %s', async (_what, history, message, reply) => {
    const { shown, requests } = await askOnce([say(reply)], { tools: mixed, history, current: exchange(message) });
    expect([shown, requests.length]).toEqual([reply, 1]);
  });

  test("a remark on that toolset's earlier write is no claim", async () => {
    const own = { ...mixed[1]!, name: 'note_down', toolset: 'notes' };
    const question = { tools: [TOOLS[1]!, own], history, current: exchange('Change nothing, 3 was right') };
    const reply = 'I already ordered 3 of A1.';
    expect((await askOnce([say(reply)], question)).shown).toBe(reply);
  });

  test("a reply about that toolset's call is left alone", async () => {
    expect(await replyTo(exchange('Change it to 40', [looked(failure('not_found', 'No.'))]))).toBe("I've recorded it.");
  });
});

test.each([
  ['Delete the filler: the door is at present locked', "I've deleted it: the door is locked.", true],
  ['Delete this one: the tea from the corner shop', "I've deleted it.", false],
  ['Delete the tea', "I've deleted it: green tea from the corner shop.", false],
])('with one toolset, the answer to %j may be %j: %s', async (message, reply, stands) => {
  const remove = { ...tools[1]!, guide: { cues: ['delete'], done: DONE } };
  const { shown } = await askOnce([say(reply)], { tools: [remove], current: exchange(message) });
  expect(shown === reply).toBe(stands);
});

test('a read supports what it shows, but not "I have done it"', async () => {
  const question = after(looked({ success: true, message: 'One order' }));
  expect((await askOnce([say('It was ordered on Monday.')], question)).shown).toBe('It was ordered on Monday.');
  expect((await askOnce([say('I have ordered them.')], question)).shown).toMatch(/^This message changed nothing/);
});

test.each([
  ['Draft an email about the order', "Dear Ann, I've saved your address.", ''],
  ['Order it, and suggest a note', 'Try this: "I have saved your address."', '\n\n(This message changed nothing.)'],
])('a text that was asked for is kept: %s', async (message, text, note) => {
  const { shown, requests } = await askOnce([say(text)], { current: exchange(message) });
  expect([shown, requests.length]).toEqual([text + note, 1]);
});
