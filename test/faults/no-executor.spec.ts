import { call, waitFor } from '../support/index.js';
import { decided, dispatched, entry, outcomesOf, recording, titlesOf } from '../stacks/support/ledger.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';

const startStack = stacksOfSuite();

test.concurrent('a write that is given up at its deadline or by a cancel never lands', async () => {
  const { stack, inspector } = await startStack({ env: { CALL_DEADLINE_SECONDS: '5' } });
  const user = await stack.signUp();
  await stack.executors[0]!.stop();
  const queue = inspector.queue('tools-ledger');
  const beginWrite = async () => {
    const { id } = await user.begin((await recording(stack)).message);
    const job = await waitFor('its job', async () =>
      (await queue.getWaiting()).find((each) => each?.id!.startsWith(id)),
    );
    return { id, job };
  };
  const cancelled = await beginWrite();
  const cancelling = user.ok('POST', `/v1/runs/${cancelled.id}/cancel`, {});
  const overdue = await beginWrite();
  const direct = () => user.post('/v1/tools/create_item', entry('direct'), { 'idempotency-key': 'form' });
  const [write, read] = await Promise.all([direct(), user.post('/v1/tools/get_summary', {})]);

  // Nobody can yet say that a write will not land. A read has nothing to land.
  expect([write.status, write.body.code, read.status, read.body.code]).toEqual([
    504,
    'outcome_unknown',
    504,
    'timed_out',
  ]);
  expect(outcomesOf(await cancelling)).toEqual(['outcome_unknown']);
  expect(outcomesOf(await user.settled(overdue.id))).toEqual(['outcome_unknown']);

  await stack.executors[0]!.start();
  const runs = [await decided(user, cancelled.id), await decided(user, overdue.id)];
  expect(runs.map(outcomesOf)).toEqual([['cancelled'], ['timed_out']]);
  for (const { reply } of runs) expect(reply).toContain('没有做任何更改');
  await waitFor('the direct call to be decided', async () => (await direct()).body.code === 'timed_out');

  // Only the receipt stands in the way of these.
  for (const { job } of [cancelled, overdue])
    await queue.add(job.name, { ...job.data, deadline: Date.now() + 600_000 });
  await inspector.idle('runs', 'tools-ledger');
  expect(await inspector.collection('ledger', 'entries').countDocuments()).toBe(0);
});

test.concurrent('calls wait for an executor, up to MAX_OPEN_RUNS, and the metrics show the queue', async () => {
  const { stack } = await startStack({ env: { MAX_OPEN_RUNS: '3' } });
  const user = await stack.signUp();
  await stack.executors[0]!.stop();
  const send = (title: string) =>
    user.post('/v1/tools/create_item', entry(title), { prefer: 'respond-async', 'idempotency-key': title });
  const waiting = [await send('a'), await send('b'), await send('c')];
  const refused = await send('d');

  expect(waiting.map(({ status }) => status)).toEqual([202, 202, 202]);
  expect([refused.status, refused.body.code, refused.headers.get('retry-after')]).toEqual([503, 'overloaded', '5']);
  expect((await send('a')).body.id).toBe(waiting[0]!.body.id);
  const metrics = await stack.admin.ok('GET', '/metrics');
  expect(metrics).toContain('tallyline_open_runs 3');
  expect(metrics).toContain('tallyline_queue_jobs{queue="tools-ledger",state="waiting"} 3');
  expect(Number(metrics.match(/oldest_waiting_seconds\{queue="tools-ledger"} (.*)/)[1])).toBeGreaterThan(0);

  await stack.executors[0]!.start();
  for (const { body } of waiting) await user.settled(body.id);
  expect((await send('d')).status).toBe(202);
  await waitFor('the last write', async () => (await titlesOf(user)).join() === 'a,b,c,d');
});

test.concurrent('a user who is erased while no executor is up is gone everywhere once one is', async () => {
  const { stack, inspector } = await startStack();
  const [user, other] = [await stack.signUp({ name: 'private-name', externalId: 'private-id' }), await stack.signUp()];
  await other.tool('create_item', entry('kept'));
  await user.run(
    (await stack.model.script('private-message 20元', [call('create_item', entry('private-entry')), 'private-reply']))
      .message,
  );
  await user.upload('private-file.csv', 'a,b');
  await user.tool('export_items', { format: 'csv' });
  await stack.executors[0]!.stop();
  await dispatched(user, (await user.begin((await recording(stack, 'private-waiting')).message)).id);
  const [waiting] = await inspector.queue('tools-ledger').getWaiting();
  expect(waiting!.data.context).toMatchObject({ userName: 'private-name', externalId: 'private-id' });
  expect(await inspector.placesOf('private-')).toEqual(
    expect.arrayContaining(
      [/:events:/, /:queue:/, /ledger\.receipts/, /files/].map((place) => expect.stringMatching(place)),
    ),
  );

  const erasing = await stack.admin.send('DELETE', `/v1/users/${user.id}`);
  expect([erasing.status, erasing.body]).toEqual([202, { waitingFor: ['ledger'] }]);
  expect((await user.get('/v1/me')).status).toBe(401);
  expect((await inspector.placesOf('private-')).filter((place) => !place.includes('_ledger.'))).toEqual([]);

  // Nothing but MongoDB remembers the erasure now.
  await stack.gateways[0]!.kill();
  await inspector.redis.unlink(await inspector.keys());
  await Promise.all([stack.gateways[0]!.start(), stack.executors[0]!.start()]);
  const erasures = inspector.collection('gateway', 'erasures');
  await waitFor('the ledger to confirm', () => erasures.findOne({ toolsets: [] }), 60_000);
  expect(await inspector.placesOf('private-')).toEqual([]);

  // Spares the minute until its last look.
  await erasures.updateMany({}, { $set: { lastLookAt: new Date() } });
  await waitFor('the erasure to end', async () => (await erasures.countDocuments()) === 0);
  expect(await inspector.placesOf(user.id)).toEqual([]);
  expect(await inspector.collection('shared', 'files.chunks').countDocuments()).toBe(0);
  expect(await titlesOf(other)).toEqual(['kept']);
});
