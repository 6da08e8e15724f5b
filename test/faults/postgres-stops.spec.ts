import { waitFor } from '../support/index.js';
import { decided, outcomesOf } from '../stacks/support/ledger.js';
import { ORDERS, postgresOfSuite } from './support/orders.js';
import { startFakeServices } from './support/orders-toolset/fake-services.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';
import { heldAt, release, stopMark, withStopPoints } from './support/stop-points.js';

const POINTS = ['before-transaction', 'before-receipt', 'before-commit', 'after-commit'];
const LATER = { prefer: 'respond-async' };

const startStack = stacksOfSuite();
const newDatabase = postgresOfSuite();

/** An order held at each point. Each has a product of its own, since a held order keeps its product's row locked. */
async function heldOrders() {
  const [{ stack, inspector }, { url, sql }] = await Promise.all([startStack({ executors: 0 }), newDatabase()]);
  const env = { ORDERS_POSTGRES_URL: url, ORDERS_SERVICES_URL: 'unused' };
  const doomed = await stack.addExecutor({ ...ORDERS, env: { ...env, ...withStopPoints('executor') } });
  const writes = [];
  for (const sku of POINTS) {
    await sql.query('INSERT INTO stock VALUES ($1, 100, 10)', [sku]);
    const user = await stack.signUp();
    const { id } = await user.tool('place_order', { sku, quantity: 1, address: stopMark(sku) }, LATER);
    writes.push({ sku, user, id });
  }
  const marks = POINTS.map((point) => stopMark(point));
  await heldAt(doomed, marks);
  return {
    stack,
    doomed,
    writes,
    sql,
    replace: () => stack.addExecutor({ entry: ORDERS.entry, env }),
    async wake() {
      await release(doomed, marks);
      await doomed.stop();
      await inspector.idle('runs', 'tools-orders');
    },
    async stateOf(sku: string) {
      const query = 'SELECT quantity, ARRAY(SELECT id FROM orders WHERE sku = $1) AS orders FROM stock WHERE sku = $1';
      return (await sql.query(query, [sku])).rows[0];
    },
  };
}

test.concurrent.each(['killed', 'paused'])(
  'an order lands once when its executor is %s at any point',
  async (fault) => {
    const { doomed, writes, replace, wake, stateOf } = await heldOrders();
    if (fault === 'killed') await doomed.kill();
    else doomed.pause();
    await replace();

    const runs = await Promise.all(writes.map(({ user, id }) => user.settled(id)));
    if (fault === 'paused') await wake();

    for (const [n, { sku }] of writes.entries()) {
      expect(await stateOf(sku)).toEqual({ quantity: 9, orders: [runs[n].toolCalls[0].result.order.id] });
    }
  },
);

test.concurrent('a cancel tells the truth about an order whose executor is paused at any point', async () => {
  const { doomed, writes, replace, wake, stateOf } = await heldOrders();
  doomed.pause();
  const answers = await Promise.all(writes.map(({ user, id }) => user.ok('POST', `/v1/runs/${id}/cancel`, {})));
  expect(answers.flatMap(outcomesOf)).toEqual(POINTS.map(() => 'outcome_unknown'));

  await replace();
  const runs = await Promise.all(writes.map(({ user, id }) => decided(user, id)));
  await wake();

  for (const [n, { sku }] of writes.entries()) {
    const [outcome] = outcomesOf(runs[n]);
    // The call's own redelivery may beat the cancel. Either is right, if the run says which.
    expect(sku === 'after-commit' ? [true] : [true, 'cancelled']).toContain(outcome);
    expect((await stateOf(sku)).quantity).toBe(outcome === true ? 9 : 10);
  }
});

test.concurrent('nothing of an erased user is left by an executor that was paused at any point', async () => {
  const { stack, doomed, writes, replace, wake, sql } = await heldOrders();
  doomed.pause();
  await replace();
  for (const { user } of writes) {
    await waitFor(
      'the erasure',
      async () => (await stack.admin.send('DELETE', `/v1/users/${user.id}`)).status !== 202,
      60_000,
    );
  }
  await wake();

  expect((await sql.query('SELECT * FROM orders')).rows).toEqual([]);
  const { rows } = await sql.query('SELECT user_id, result FROM tallyline_receipts');
  expect(rows).toEqual(POINTS.map(() => ({ user_id: null, result: expect.stringContaining('erased') })));
});

// After the others, since it stops the server that they share.
test('the orders toolset outlasts PostgreSQL, lost answers and its own limit', async () => {
  const [{ stack }, { url, server }] = await Promise.all([startStack({ executors: 0 }), newDatabase()]);
  const happened: string[] = [];
  const services = await startFakeServices((line) => happened.push(line));
  try {
    const executor = await stack.addExecutor({
      ...ORDERS,
      env: { ORDERS_POSTGRES_URL: url, ORDERS_SERVICES_URL: services.url },
    });
    const user = await stack.signUp();
    const place = (sku: string, headers = {}) =>
      user.tool('place_order', { sku, quantity: 1, address: 'Home' }, headers);
    for (let orders = 0; orders < 3; orders++) {
      const { id: order } = (await place('mug')).order;
      await user.tool('refund_order', { order });
      await user.tool('ship_order', { order });
    }
    expect(happened).toHaveLength(6);
    expect((await user.post('/v1/tools/refund_order', { order: 3 })).body.code).toBe('refused');

    process.kill(server.pid!, 'SIGINT');
    await server.stop();
    const waiting = await place('espresso-machine', LATER);
    await waitFor('the outage to show', () => executor.log().includes('a store is out of reach'));
    await server.start();
    const { id: order } = (await user.settled(waiting.id)).toolCalls[0].result.order;

    expect((await user.post('/v1/tools/refund_order', { order })).body.code).toBe('needs_manager');
    const asking = await user.tool('refund_large_order', { order });
    expect([asking.status, happened.length]).toEqual(['awaiting_approval', 6]);
    const manager = await stack.signUp({ roles: ['manager'] });
    await manager.ok('POST', `/v1/runs/${asking.id}/approvals`, { approve: true });
    expect([...outcomesOf(await user.settled(asking.id)), happened.length]).toEqual([true, 7]);
  } finally {
    services.close();
  }
});
