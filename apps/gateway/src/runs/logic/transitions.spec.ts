import { failure } from '#contracts';
import {
  answered,
  calling,
  codesOf,
  DONE,
  FAILING,
  later,
  PREVIEW,
  type Proposed,
  queued,
  returning,
  RULES,
  saying,
  started,
  statesOf,
} from '../testing/runs.js';
import { decisionOn } from './approvals.js';
import { cancel, enforceDeadline } from './end-run.js';
import { historyStart } from './take-answer.js';
import { nextStep } from './next-step.js';
import { callsOf, type Run } from './run.js';
import { makeWay } from './conversation-order.js';
import { isDegraded } from './wording.js';

const proposing = (...calls: Proposed[]) => answered(started(), calling(...calls));
const asking = (...calls: Proposed[]) => returning(proposing(...calls), PREVIEW);
const decide = (run: Run, approve: boolean, toolCallId?: string) =>
  decisionOn(run, { approve, toolCallId })(run, RULES);

describe('calls', () => {
  test('go in order, with neighbouring reads together and each write alone', () => {
    const batches = [];
    let run = proposing('look', 'look', 'add', 'add', 'look');
    for (; nextStep(run).kind === 'wait_for_results'; run = returning(run, DONE)) {
      batches.push(callsOf(run).flatMap(({ id, state }) => (state === 'running' ? [id] : [])));
    }
    expect(batches).toEqual([['run-1-1', 'run-1-2'], ['run-1-3'], ['run-1-4'], ['run-1-5']]);
    expect(nextStep(run).kind).toBe('ask_model');
  });

  test('that cannot run are answered with what to mend, and keep their arguments', () => {
    const run = proposing('nonesuch', 'hidden', ['add', null]);
    expect(codesOf(run)).toEqual(['unknown_tool', 'unknown_tool', 'invalid_arguments']);
    expect(callsOf(run)[0]!.result!.message).toContain('add, look, remove, locate.');
    expect(callsOf(run)[2]!.args).toBeNull();
    expect(nextStep(run).kind).toBe('ask_model');
  });

  test('past the hundredth of a round are answered and not run', () => {
    expect(statesOf(proposing(...Array(101).fill('look'))).slice(99)).toEqual(['ready', 'done']);
  });

  test('are grounded in the message', () => {
    const [call] = callsOf(answered(started('lunch 35 yesterday'), calling(['add', { amount: '35' }])));
    expect(call).toMatchObject({ args: { amount: 35, date: '2026-03-03' }, adjustments: [{ field: 'date' }] });
  });

  test("that repeat an earlier round's write get its outcome, however they are spelled", () => {
    const once = returning(proposing(['add', { amount: 5, title: 'tea' }]), DONE);
    const again = answered(
      once,
      calling(['add', { title: 'tea', amount: '5', date: '2026-03-04' }], ['add', { amount: 6 }]),
    );
    expect(statesOf(again)).toEqual(['done', 'done', 'running']);
    expect(callsOf(again)[1]!.result).toMatchObject({ ...DONE, repeated: true });
  });

  test('whose job failed are failures at once if they read, and only by a receipt if they write', () => {
    expect(codesOf(returning(proposing('look')))).toEqual(['tool_failed']);
    const settling = returning(proposing('add', 'add'));
    expect(statesOf(settling)).toEqual(['settling', 'ready']);
    expect(codesOf(returning(settling, DONE))).toEqual([true, undefined]);
  });

  test("that overfill the run fail if they read, and keep a write's success", () => {
    const huge = { ...DONE, text: 'x'.repeat(4_000_001) };
    expect(codesOf(returning(proposing('look'), huge))).toEqual(['tool_failed']);
    expect(callsOf(returning(proposing('add'), huge))[0]!.result).toEqual({ ...DONE, shortened: true });
  });
});

describe('when the model fails', () => {
  test('before any tool, the run fails and says that nothing was changed', () => {
    const run = answered(started(), FAILING);
    expect([run.status, run.reply]).toEqual(['failed', 'This message could not be handled.\nNothing was changed.']);
  });

  test('the reply leaves out what only the model was to read', () => {
    const run = answered(proposing('nonesuch', ['add', null]), FAILING);
    expect(run.reply).toBe('This message could not be handled.\nNothing was changed.');
  });

  test('after a write, the run completes degraded and says what was done', () => {
    const run = answered(returning(proposing('add'), DONE), FAILING);
    expect([run.status, isDegraded(run), run.reply]).toEqual(['completed', true, expect.stringMatching(/^Done\./)]);
  });
});

describe('a cancel', () => {
  test('leaves a write that is out in doubt until its toolset answers', () => {
    const run = cancel(proposing('add', 'add'));
    expect(codesOf(run)).toEqual(['outcome_unknown', 'cancelled']);
    expect(run.reply).not.toContain('Nothing was changed');
    expect(returning(run, DONE).reply).toMatch(/^Stopped\.\nDone\./);
    expect(returning(run, failure('cancelled', 'No.')).reply).toContain('Nothing was changed');
  });

  test('changes nothing once the run has ended', () => {
    const run = answered(started(), saying('Hello.'));
    expect(cancel(run)).toBe(run);
  });
});

test('a deadline counts from when the call was sent, and not while the model thinks', () => {
  const run = proposing('look');
  expect(enforceDeadline(run, later(59_999))).toBe(run);
  expect(enforceDeadline(run, later(60_000))).toMatchObject({
    status: 'failed',
    cutShort: { code: 'deadline_exceeded' },
  });
  expect(enforceDeadline(started(), later(1e9)).status).toBe('running');
});

describe('approval', () => {
  test('is asked for all of a round at once, and holds back the calls behind it', () => {
    const run = asking('remove', 'add', ['remove', { id: 2 }]);
    expect([run.status, ...statesOf(run)]).toEqual(['awaiting_approval', 'asking', 'ready', 'asking']);
    expect(statesOf(decide(run, true, 'run-1-3'))).toEqual(['asking', 'ready', 'ready']);
    expect(statesOf(decide(run, true))).toEqual(['running', 'ready', 'ready']);
    expect(codesOf(decide(run, false))).toEqual(['declined', undefined, 'declined']);
  });

  test('is not asked where the preview needs none', () => {
    expect(statesOf(returning(proposing('remove'), { ...PREVIEW, message: null }))).toEqual(['running']);
  });

  test('covers only what the user was shown', () => {
    const shown = asking('remove');
    const next = returning(answered(returning(decide(shown, true), DONE), calling(['remove', { id: 2 }])), PREVIEW);
    expect(decisionOn(shown, { approve: true })(next, RULES)).toBe(next);
  });

  test('that comes too late does nothing', () => {
    const run = asking('remove');
    expect(codesOf(decisionOn(run, { approve: true })(run, later(RULES.approvalMs)))).toEqual(['approval_expired']);
  });

  test('cannot be approved once it has expired behind a call that is still running', () => {
    const run = asking('remove', ['remove', { amount: 2 }]);
    const running = decide(run, true, callsOf(run)[0]!.id);
    expect(statesOf(running)).toEqual(['running', 'asking']);
    expect(decisionOn(running, { approve: true })(running, later(RULES.approvalMs))).toBe(running);
  });

  test('that was given out of turn holds when the question before it expires', () => {
    const waiting = decide(asking('remove', ['remove', { amount: 2 }]), true, 'run-1-2');
    const run = enforceDeadline(waiting, later(RULES.approvalMs));
    expect([run.status, ...statesOf(run)]).toEqual(['running', 'done', 'running']);
    expect(run.fencingToken).toBeGreaterThan(waiting.fencingToken);
    expect(codesOf(returning(run, DONE))).toEqual(['approval_expired', true]);
    expect(decisionOn(waiting, { approve: true })(waiting, later(RULES.approvalMs))).toEqual(run);
  });

  test('holds when a client never answers the call before it', () => {
    const waiting = returning(decide(asking('remove', 'locate', ['remove', { amount: 2 }]), true), DONE);
    expect(waiting.status).toBe('awaiting_client');
    const run = returning(enforceDeadline(waiting, later(3600_000)), DONE);
    expect(codesOf(run)).toEqual([true, 'no_client_result', true]);
  });

  test('is not asked for with previews that overfill the run', () => {
    const details = { text: 'x'.repeat(900_000) };
    const calls = [1, 2, 3, 4, 5].map((amount): Proposed => ['remove', { amount }]);
    const run = returning(proposing(...calls), { ...PREVIEW, details });
    expect(statesOf(run)).toEqual(['asking', 'asking', 'asking', 'asking', 'done']);
    expect(codesOf(run).at(-1)).toBe('tool_failed');
    const refused = returning(proposing(...calls), { ...failure('conflict', 'No.'), ...details });
    expect(callsOf(refused).at(-1)!.result).toEqual(failure('conflict', 'No.'));
  });

  test('is declined by a message behind it, while a queued run just begins', () => {
    const run = makeWay(asking('remove'), RULES);
    expect([run.status, isDegraded(run), ...codesOf(run)]).toEqual(['completed', false, 'declined']);
    expect(makeWay(queued(), RULES)).toMatchObject({ status: 'running', followed: true });
  });
});

test('the history keeps at least twenty runs, and its start moves in strides', () => {
  expect([1, 30, 31, 40, 41, 500].map(historyStart)).toEqual([1, 1, 11, 11, 21, 471]);
});
