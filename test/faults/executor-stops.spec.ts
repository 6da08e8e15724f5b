import { decided, outcomesOf, recording, titlesOf } from '../stacks/support/ledger.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';
import { heldAt, release, stopMark, withStopPoints } from './support/stop-points.js';

const POINTS = ['before-transaction', 'before-receipt', 'before-commit', 'after-commit'];
/** Well under the minute for which MongoDB itself would let a dead executor's transaction block its retry. */
const RECOVERY_MS = 40_000;

const startStack = stacksOfSuite();

/** A write held at each point, each for a user of its own. */
async function heldWrites() {
  const { stack, inspector } = await startStack({ executors: 0 });
  const doomed = await stack.addExecutor({ env: withStopPoints('executor'), tool: 'create_item' });
  const marks = POINTS.map((point) => stopMark(point));
  const writes = [];
  for (const mark of marks) {
    const user = await stack.signUp();
    writes.push({ mark, user, id: (await user.begin((await recording(stack, mark)).message)).id });
  }
  await heldAt(doomed, marks);
  const wake = async () => {
    await release(doomed, marks);
    await doomed.stop();
    await inspector.idle('runs', 'tools-ledger');
  };
  return { stack, doomed, writes, wake };
}

test.concurrent.each(['killed', 'paused'])('a write lands once when its executor is %s at any point', async (fault) => {
  const { stack, doomed, writes, wake } = await heldWrites();
  if (fault === 'killed') await doomed.kill();
  else doomed.pause();
  await stack.addExecutor();

  const runs = await Promise.all(writes.map(({ user, id }) => user.settled(id, RECOVERY_MS)));
  if (fault === 'paused') await wake();

  for (const [n, { mark, user }] of writes.entries()) {
    expect(runs[n]).toMatchObject({ status: 'completed', degraded: false });
    expect(await user.items()).toMatchObject([{ title: mark, id: runs[n].toolCalls[0].result.item.id }]);
  }
});

test.concurrent('a cancel tells the truth about a write whose executor is paused at any point', async () => {
  const { stack, doomed, writes, wake } = await heldWrites();
  doomed.pause();
  const answers = await Promise.all(writes.map(({ user, id }) => user.ok('POST', `/v1/runs/${id}/cancel`, {})));
  expect(answers.map((run) => [run.status, ...outcomesOf(run)])).toEqual(
    POINTS.map(() => ['cancelled', 'outcome_unknown']),
  );

  await stack.addExecutor();
  const runs = await Promise.all(writes.map(({ user, id }) => decided(user, id)));
  await wake();

  for (const [n, { mark, user }] of writes.entries()) {
    const [outcome] = outcomesOf(runs[n]);
    // The call's own redelivery may beat the cancel. Either is right, if the run says which.
    expect(POINTS[n] === 'after-commit' ? [true] : [true, 'cancelled']).toContain(outcome);
    expect(await titlesOf(user)).toEqual(outcome === true ? [mark] : []);
    expect(runs[n].reply.includes('没有做任何更改')).toBe(outcome !== true);
  }
});
