import { type Args, failure, type MessageContext, type ToolGuide, type Vocabulary } from '#contracts';
import {
  calling,
  codesOf,
  DONE,
  type Proposed,
  returning,
  RULES,
  saying,
  SETTING,
  started,
  statesOf,
} from '../runs/testing/runs.js';
import { decisionOn } from '../runs/logic/approvals.js';
import { callsOf, type Run } from '../runs/logic/run.js';
import { exchangeOf, takeAnswer } from '../runs/logic/take-answer.js';
import { makeWay } from '../runs/logic/conversation-order.js';

const vocabulary: Vocabulary = { roles: [{ role: 'count', after: ['^[本份]'] }] };
const guided = (name: string, guide: ToolGuide) =>
  [name, { ...SETTING.tools.get('add')!, name, guide: { noRepeats: true, ...guide }, vocabulary }] as const;
const tools = new Map([
  ...SETTING.tools,
  guided('pay', { done: ['记'], checks: { amounts: ['amount', 'parts.amount'], notAfter: ['余额'], picture: 'file' } }),
  guided('book', { checks: { amounts: ['amount'], compared: { amount: null, kind: 'out', from: null } } }),
  guided('edit', { checks: { changes: { action: ['update'] } } }),
]);

const answer = (run: Run, calls: Proposed[], earlier: Run[] = [], maxRounds = 5) =>
  takeAnswer(run, calling(...calls), { ...SETTING, tools, maxRounds, history: earlier.map(exchangeOf) }, RULES);
const pay = (amount: number, more: Args = {}): Proposed => ['pay', { amount, ...more }];
const edits = (...ids: number[]) => ids.map((id): Proposed => ['edit', { action: 'update', id }]);
const doubtsOf = (run: Run) => callsOf(run).map(({ doubt }) => doubt?.code);
const previewed = (run: Run) => returning(run, { success: true, message: null, seal: 'hash' });
const within = (run: Run, context: Partial<MessageContext>): Run => ({
  ...run,
  context: { ...run.context, ...context },
});

test('a misread amount goes back to the model once, with what the message says, and the mended call runs', () => {
  const told = answer(started('晚饭一百二'), [pay(122)]);
  expect(callsOf(told)[0]!.result).toMatchObject({ code: 'doubted', message: expect.stringContaining('一百二 = 120') });
  expect(statesOf(answer(told, [pay(120)]))).toEqual(['done', 'running']);
});

test('the same call again is put to the user, and a yes runs what was shown', () => {
  const asking = previewed(answer(answer(started('晚饭一百二'), [pay(122)]), [pay(122)]));
  expect(asking.status).toBe('awaiting_approval');
  expect(callsOf(asking)[1]!.approval!.description).toBe('pay: amount 122\nI could not find 122 in our conversation.');
  const approved = decisionOn(asking, { approve: true })(asking, RULES);
  expect(callsOf(approved)[1]).toMatchObject({ state: 'running', args: { amount: 122 } });
});

test('with no round left to mend in, the user is asked at once', () => {
  expect(doubtsOf(answer(started('付了43.5，余额900'), [pay(900)], [], 1))).toEqual(['other_number']);
  expect(doubtsOf(answer(started('付了50'), [pay(50, { parts: [{ amount: 7 }] })], [], 1))).toEqual([
    'unsupported_amount',
  ]);
});

test('a call that is sent again beside its doubted neighbour runs once', () => {
  const calls = [pay(35), pay(122)];
  const run = answer(returning(answer(started('午饭35，晚饭一百二'), calls), DONE), calls);
  expect([callsOf(run)[2]!.result?.repeated, doubtsOf(run)[3]]).toEqual([true, 'unsupported_amount']);
});

test.each([
  ['买书45，电影60', { tag: '书' }, 'doubted'],
  ['买书45，电影60', { note: '电影' }, undefined],
  ['两本书，一本45', { tag: '第二本' }, undefined],
  ['Books for Al and Jo, 45 each', { tag: 'Jo' }, undefined],
  ['买书45，下午又买书45', { tag: '下午' }, undefined],
])('after %s has been paid once, the same with %j is %s', (message, more, code) => {
  const paid = returning(answer(started(message), [pay(45, { note: '书' })]), DONE);
  expect(codesOf(answer(paid, [pay(45, { note: '书', ...more })]))[1]).toBe(code);
});

describe('a second opinion', () => {
  const book = (amount: number, more: Args = {}): Proposed => ['book', { amount, ...more }];
  const adviceOn = (message: string, calls: Proposed[], opinion: Proposed[]) => {
    const secondOpinion = { calls: opinion.map(([name, args]) => ({ wireId: '', name, args: args ?? {} })) };
    const run = takeAnswer(started(message), { ...calling(...calls), secondOpinion }, { ...SETTING, tools }, RULES);
    return callsOf(run).map(({ result }) => result?.message.match(/\{.*\}/)?.[0]);
  };

  test('is told for the call with its amount', () => {
    expect(adviceOn('lunch 35, refund 20', [book(35), book(20)], [book(35), book(20, { kind: 'in' })])).toEqual([
      undefined,
      '{"amount":20,"kind":"in"}',
    ]);
  });

  test('corrects a wrong choice among the amounts', () => {
    expect(adviceOn('was 300, paid 240', [book(300)], [book(240)])).toEqual(['{"amount":240,"kind":"out"}']);
  });

  test('does not insist on a name that it would have to add', () => {
    const opinion: Proposed[] = [['add', { name: '微信' }], book(9, { from: '微信' })];
    expect(adviceOn('咖啡9 微信', [book(9)], opinion)).toEqual([undefined]);
  });
});

test('a tool that declares no checks never waits', () => {
  expect(statesOf(answer(started('How much?'), [['add', { amount: 122 }]]))).toEqual(['running']);
});

test('a question changes nothing unasked, and one correction runs', () => {
  expect(doubtsOf(answer(started('How much did I spend?'), edits(1)))).toEqual(['only_asked']);
  expect(statesOf(answer(started('Can you fix the taxi?'), edits(1)))).toEqual(['running']);
});

test('the fourth change of a run is asked about, in whichever round it comes', () => {
  expect(new Set(doubtsOf(answer(started('Tidy up'), edits(1, 2, 3, 4))))).toEqual(new Set(['many_changes']));
  let run = started('Tidy up');
  for (const id of [1, 2, 3]) run = returning(answer(run, edits(id)), DONE);
  expect(doubtsOf(answer(run, [['edit', { action: 'add' }], ...edits(4)])).slice(3)).toEqual([
    undefined,
    'many_changes',
  ]);
});

describe("an earlier message's write", () => {
  const lunch = (today: string) =>
    takeAnswer(returning(answer(within(started('午饭35'), { today }), [pay(35)]), DONE), saying('好'), SETTING, RULES);

  test.each([
    ['刚才那笔35记上了吗', '2026-03-04', 'doubted'],
    ['午饭35，记上了吗', '2026-03-03', 'doubted'],
    ['谢谢', '2026-03-04', 'doubted'],
    ['今天午饭35，这个月超预算了吗', '2026-03-03', undefined],
    ['晚饭35，这个月超预算了吗', '2026-03-04', undefined],
    ['再来一份', '2026-03-04', undefined],
  ])('after %s, made on %s, is %s', (message, day, code) => {
    expect(codesOf(answer(started(message), [pay(35, { note: 'reworded' })], [lunch(day)]))).toEqual([code]);
  });

  test('counts while it is under way or awaits approval, and not once it was refused', () => {
    const underWay = answer(started('午饭35'), [pay(35)]);
    const endedAs = (code: 'awaiting_approval' | 'conflict') => returning(underWay, failure(code, 'Not done.'));
    const codes = [underWay, endedAs('awaiting_approval'), endedAs('conflict')].map(
      (earlier) => codesOf(answer(started('午饭35，记上了吗'), [pay(35)], [earlier]))[0],
    );
    expect(codes).toEqual(['doubted', 'doubted', undefined]);
  });
});

test('what is read from a picture waits for a yes, and keeps the picture', () => {
  const run = answer(within(started('记一下'), { files: [{ id: 'f1', name: 'a.png', picture: true }] }), [pay(88)]);
  expect(callsOf(run)[0]).toMatchObject({ doubt: { code: 'picture' }, args: { amount: 88, file: 'f1' } });
});

test.each([
  ['conflict', 'running'],
  ['declined', 'done'],
] as const)('a write that ended as %s, sent again after another write, is %s', (code, state) => {
  const refused = returning(answer(started(), [['add', { id: 'A' }]]), failure(code, 'Undo B first.'));
  expect(statesOf(answer(refused, [['add', { id: 'A' }]])).at(-1)).toBe('done');
  const cleared = returning(answer(refused, [['add', { id: 'B' }]]), DONE);
  expect(statesOf(answer(cleared, [['add', { id: 'A' }]])).at(-1)).toBe(state);
});

test('only a message sent after the question declines it', () => {
  const asking = previewed(answer(started('How much?'), edits(1)));
  expect(makeWay(asking, RULES, RULES.nowMs - 1)).toMatchObject({ status: 'awaiting_approval', followed: true });
  expect(codesOf(makeWay(asking, RULES, RULES.nowMs + 1))).toEqual(['declined']);
});
