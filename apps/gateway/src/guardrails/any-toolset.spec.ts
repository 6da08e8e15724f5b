import { failure } from '#contracts';
import type { CataloguedTool } from '../catalogue/catalogue.js';
import { decisionOn } from '../runs/logic/approvals.js';
import { callsOf, callsWithJobs, type Run } from '../runs/logic/run.js';
import { exchangeOf, type Setting, takeAnswer } from '../runs/logic/take-answer.js';
import { isDegraded } from '../runs/logic/wording.js';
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
} from '../runs/testing/runs.js';
import { unwantedContext, withHints } from './hints.js';

const tool = (name: string, more: Partial<CataloguedTool> = {}): CataloguedTool => ({
  ...{ ...SETTING.tools.get('look')!, name, effect: 'write', toolset: 'home' },
  ...more,
});
const HOME = [
  tool('door'),
  tool('feed'),
  tool('mail', { external: true }),
  tool('ship', { approval: true, approver: 'boss' }),
];
const WEIGH = tool('weigh', {
  toolset: 'scales',
  grounding: { day: 'date', amount: 'amount' },
  guide: { noRepeats: true, checks: { amounts: ['amount'], changes: { action: ['edit'] } } },
  vocabulary: { units: [{ code: 'g', after: 'grams?' }], scales: [{ words: 'k', times: 1000 }] },
});
const tools = new Map([...SETTING.tools, ...[...HOME, WEIGH].map((each) => [each.name, each] as const)]);

const [lock, unlock] = [true, false].map((locked): Proposed => ['door', { locked }]) as [Proposed, Proposed];

/** Lets every job succeed. No tool here has a preview of its own. */
function settle(run: Run): Run {
  const [job] = callsWithJobs(run);
  if (!job) return run;
  return settle(returning(run, job.state === 'previewing' ? { success: true, message: null, seal: 'hash' } : DONE));
}
const answer = (run: Run, calls: Proposed[], setting: Partial<Setting> = {}) =>
  takeAnswer(run, calling(...calls), { ...SETTING, tools, maxRounds: 20, ...setting }, RULES);
const play = (rounds: Proposed[][], run = started()) =>
  rounds.reduce((each, calls) => settle(answer(each, calls)), run);
const decide = (run: Run, approve: boolean, rules = RULES) => settle(decisionOn(run, { approve })(run, rules));
const fatesOf = (run: Run) =>
  callsOf(run).map(({ state, result }) => (result?.success ? 'ran' : (result?.code ?? state)));

describe('a write', () => {
  test.each<[string, Proposed[][], string[]]>([
    ['runs again after another write', [[lock], [unlock], [lock]], ['ran', 'ran', 'ran']],
    ['runs again after another write of its round', [[lock], [unlock, lock]], ['ran', 'ran', 'ran']],
    ['runs twice in one round', [['feed', 'feed']], ['ran', 'ran']],
    ['is handed back after only a read', [['feed'], ['look'], ['feed']], ['ran', 'ran', 'repeated']],
    [
      'is handed back after a write that was stopped',
      [['feed'], [['weigh', { amount: 9 }], 'feed']],
      ['ran', 'doubted', 'repeated'],
    ],
    ['is put to the user if the model insists', [['feed'], ['feed'], ['feed']], ['ran', 'repeated', 'asking']],
  ])('%s', (_what, rounds, fates) => expect(fatesOf(play(rounds))).toEqual(fates));

  test('that the user confirms runs, and one that they decline never runs unasked', () => {
    const asking = play([['feed'], ['feed'], ['feed']]);
    expect(callsOf(asking)[2]).toMatchObject({
      doubt: { code: 'repeat' },
      approval: { description: expect.stringMatching(/^feed\n/) },
    });
    expect(fatesOf(decide(asking, true)).at(-1)).toBe('ran');
    const after = play([['feed'], ['feed'], [lock], ['feed']], decide(asking, false));
    expect(fatesOf(after).slice(2)).toEqual(['declined', 'repeated', 'repeated', 'ran', 'asking']);
  });

  test('that certainly failed may be tried again', () => {
    const failed = returning(answer(started(), ['feed']), failure('conflict', 'Jammed.'));
    expect(fatesOf(play([['feed']], failed))).toEqual(['conflict', 'ran']);
  });

  test('of an earlier message runs, whatever the words of this one', () => {
    const history = [exchangeOf(play([[lock]]))];
    expect(fatesOf(settle(answer(started('Is it locked?'), [lock], { history })))).toEqual(['ran']);
  });
});

test.each<[Proposed[][], string[]]>([
  [[['mail', 'mail']], ['ran', 'asking']],
  [
    [['mail'], ['mail']],
    ['ran', 'asking'],
  ],
  [
    [['mail'], [lock], ['mail']],
    ['ran', 'ran', 'asking'],
  ],
  [
    [['mail'], [['mail', { to: 'Al' }]]],
    ['ran', 'ran'],
  ],
])('the external calls %j end as %j', (rounds, fates) => expect(fatesOf(play(rounds))).toEqual(fates));

test('an external call that was once declined is still asked about each later time', () => {
  const declined = decide(play([['mail'], ['mail']]), false);
  const approved = decide(play([[lock], ['mail']], declined), true);
  expect(fatesOf(play([[unlock], ['mail']], approved))).toEqual(['ran', 'declined', 'ran', 'ran', 'ran', 'asking']);
});

test('a call that waits for an approver is joined, and another is not', () => {
  const openRequests = [{ id: 'first', name: 'ship', args: { id: 1 }, approver: 'boss', today: '2026-03-01' }];
  const run = settle(
    answer(
      started(),
      [
        ['ship', { id: 1 }],
        ['ship', { id: 2 }],
      ],
      { openRequests },
    ),
  );
  expect(fatesOf(run)).toEqual(['awaiting_approval', 'asking']);
  expect(callsOf(run)[0]!.result).toMatchObject({ success: false, joined: 'first' });
});

test('an approval is asked again, once, where the tool has been declared anew', () => {
  const rules = { ...RULES, toolNamed: (name: string) => ({ ...tools.get(name)!, revision: 'r2' }) };
  const again = decide(play([['mail', 'mail']]), true, rules);
  expect(callsOf(again)[1]).toMatchObject({
    state: 'asking',
    doubt: { code: 'tool_changed' },
    tool: { revision: 'r2' },
  });
  expect(fatesOf(decide(again, true, rules))).toEqual(['ran', 'ran']);
});

test("a run that reaches its agent's limit of rounds is degraded, and keeps the model's reply", () => {
  const endAfter = (maxToolRounds: number) => {
    const agent = { name: 'a', instructions: '', tools: null, model: null, maxToolRounds };
    return takeAnswer(play([[lock], [unlock]], { ...started(), agent }), saying('So far.'), SETTING, RULES);
  };
  expect([isDegraded(endAfter(2)), endAfter(2).reply, isDegraded(endAfter(3))]).toEqual([true, 'So far.', false]);
});

describe("one toolset's declarations", () => {
  test("leave another's calls alone", () => {
    const run = play(
      [
        [
          ['door', { amount: 7 }],
          ['weigh', { amount: 4000 }],
        ],
      ],
      started('4k grams yesterday'),
    );
    expect(codesOf(run)).toEqual([true, true]);
    expect(callsOf(run).map(({ args }) => args)).toEqual([{ amount: 7 }, { amount: 4000, date: '2026-03-03' }]);
  });

  const hintsFor = (offer: CataloguedTool[]) => {
    const { times, amounts } = withHints('昨天 flat 4K, 一百二', started().context, offer);
    return [times?.length, amounts?.map(({ value }) => value)];
  };

  test('give hints only where they are on offer, and name the tools that a reading of their own is for', () => {
    expect(hintsFor(HOME)).toEqual([undefined, undefined]);
    expect(hintsFor([WEIGH])).toEqual([1, [4000, 120]]);
    const count = { ...WEIGH, name: 'count', toolset: 'abacus', vocabulary: undefined };
    for (const offer of [
      [WEIGH, ...HOME],
      [count, WEIGH],
    ]) {
      const { amounts } = withHints('flat 4K, 一百二', started().context, offer);
      expect(amounts!.toSorted((a, b) => a.value - b.value)).toEqual([
        { phrase: '一百二', value: 120 },
        { phrase: '4K', value: 4000, onlyForTools: 'weigh' },
      ]);
    }
    expect(unwantedContext(HOME)).toEqual(['times', 'amounts', 'currency']);
  });

  test("do not decide how another's dates are read", () => {
    const skipsMay = { ...WEIGH, vocabulary: { words: { ignored: 'may' } } };
    const book = tool('book', { grounding: { day: 'date' } });
    expect(withHints('It was on May 20', started().context, [skipsMay, book]).times).toMatchObject([
      { start: '2025-05-20', onlyForTools: 'book' },
    ]);
  });

  test('with no vocabulary, take a number for what its figures say', () => {
    const plain = new Map([['weigh', { ...WEIGH, vocabulary: undefined }]]);
    const fateOf = (amount: number) =>
      fatesOf(answer(started('Take 2100 cents'), [['weigh', { amount }]], { tools: plain }));
    expect([fateOf(2100), fateOf(21)]).toEqual([['running'], ['doubted']]);
  });
});
