import { failure } from '#contracts';
import { answered, calling, codesOf, DONE, PREVIEW, returning, RULES, started, statesOf } from '../testing/runs.js';
import { decisionOn, moveOn } from './approvals.js';
import { cancel } from './end-run.js';
import { takeLateResult } from './next-step.js';
import { callsOf, keyOf, type Run } from './run.js';
import { exchangeOf } from './take-answer.js';

const REFUSED = failure('invalid_arguments', 'Too much.');
const asking = (count = 1): Run => {
  const calls = Array.from({ length: count }, (_, n): [string, { amount: number }] => ['remove', { amount: n + 1 }]);
  return returning(answered(started(), calling(...calls)), PREVIEW);
};
const decide = (run: Run, args?: { amount: number }, at = 0): Run =>
  decisionOn(run, { approve: true, toolCallId: callsOf(run)[at].id, args })(run, RULES);
const sent = (run = asking(), amount = 9): Run => returning(decide(run, { amount }), { ...PREVIEW, seal: 'edited' });

test('an edit runs under the seal of its own preview, with no second question, and the model is told', () => {
  expect(callsOf(sent())).toMatchObject([{ state: 'running', args: { amount: 9 }, previewHash: 'edited' }]);
  expect(exchangeOf(returning(sent(), DONE)).rounds[0].outcomes).toMatchObject([
    { args: { amount: 9 }, result: { success: true, editedByUser: true } },
  ]);
});

test('an edit that its preview or its tool refuses leaves the request as it was', () => {
  for (const run of [decide(asking(), { amount: 9 }), sent()]) {
    const after = returning(run, REFUSED);
    expect(after.status).toBe('awaiting_approval');
    expect(callsOf(after)).toEqual([{ ...callsOf(asking())[0], edits: 1, refusedEdit: REFUSED }]);
  }
});

test('no key that a refusal is stored under is used again', () => {
  const [first, second] = [sent(), sent(returning(sent(), REFUSED), 8)];
  const unedited = decide(returning(second, REFUSED));
  expect(new Set([first, second, unedited].map((run) => keyOf(callsOf(run)[0]))).size).toBe(3);
});

test('an edit that may have been done is never asked about again, and takes its late result', () => {
  const unknown = returning(sent(), failure('outcome_unknown', 'Unknown.'));
  expect(codesOf(unknown)).toEqual(['outcome_unknown']);
  expect(codesOf(takeLateResult(unknown, keyOf(callsOf(unknown)[0]), DONE))).toEqual([true]);
  expect(statesOf(returning(sent()))).toEqual(['settling']);
});

test('a cancelled run does not ask again', () => {
  expect(codesOf(returning(cancel(sent()), failure('cancelled', 'Cancelled.')))).toEqual(['cancelled']);
});

const leftToManager = (run: Run): Run =>
  returning(decide(run, { amount: 9000 }), { ...PREVIEW, success: true, approver: 'manager' } as never);

test('an edit for which the tool chooses an approver waits for them', () => {
  expect(callsOf(leftToManager(asking()))).toMatchObject([
    { state: 'asking', args: { amount: 9000 }, tool: { approver: 'manager' } },
  ]);
});

test("the user's yes that an edit has overtaken does not answer for its approver", () => {
  const shown = asking();
  const yes = decisionOn(shown, { approve: true });
  expect(statesOf(yes(leftToManager(shown), RULES))).toEqual(['asking']);
  expect(statesOf(yes(returning(decide(shown, { amount: 9 }), REFUSED), RULES))).toEqual(['running']);
});

test('an edit out of turn is checked at once, and still runs when the user moves on', () => {
  const checking = decide(asking(2), { amount: 9 }, 1);
  expect(statesOf(checking)).toEqual(['asking', 'previewing']);
  const waiting = returning(checking, PREVIEW);
  expect([waiting.status, ...statesOf(waiting)]).toEqual(['awaiting_approval', 'asking', 'ready']);
  expect(codesOf(returning(moveOn(waiting, RULES), DONE))).toEqual(['declined', true]);
});
