import { answered, calling, codesOf, later, PREVIEW, returning, RULES, started, statesOf } from '../testing/runs.js';
import { moveOn } from './approvals.js';
import { takeClientResults } from './client-tools.js';
import { deadlineOf, enforceDeadline } from './end-run.js';

const HOUR_MS = 3600_000;

test('a client has an hour, after which the run ends and a result changes nothing', () => {
  const run = answered(started(), calling('locate', 'add'));
  const answer = takeClientResults(new Map([['run-1-1', { output: 'Here.' }]]));
  expect(deadlineOf(run, RULES)).toBe(RULES.nowMs + HOUR_MS);
  expect(statesOf(answer(run, later(HOUR_MS - 1)))).toEqual(['done', 'running']);
  for (const ended of [enforceDeadline(run, later(HOUR_MS)), answer(run, later(HOUR_MS))])
    expect([ended.status, codesOf(ended)]).toEqual(['completed', ['no_client_result', 'cancelled']]);
});

test("the user's next message ends the wait for the client, and leaves an approver's call as it is", () => {
  const previewing = answered(started(), calling('remove', 'locate', 'remove'));
  const asking = returning(previewing, { ...PREVIEW, approver: 'manager' });
  const moved = moveOn(asking, RULES);
  expect([moved.status, statesOf(moved), codesOf(moved)[1]]).toEqual([
    'awaiting_approval',
    ['asking', 'done', 'asking'],
    'no_client_result',
  ]);
});
