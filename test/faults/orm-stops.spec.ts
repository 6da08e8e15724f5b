import type { Pool } from 'pg';
import type { Service, Stack } from '../support/index.js';
import { INSTALL_MS, installOrms, ORMS, ORMS_EXECUTOR, ORMS_TABLES } from '../support/packages.js';
import type { Inspector } from '../stacks/support/inspector.js';
import { postgresOfSuite } from './support/orders.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';
import { heldAt, release, stopMark, withStopPoints } from './support/stop-points.js';

const POINTS = ['before-transaction', 'before-receipt', 'before-commit', 'after-commit'];

const startStack = stacksOfSuite();
const newDatabase = postgresOfSuite();

let stack: Stack;
let inspector: Inspector;
let sql: Pool;
let url: string;
let steady: Service | undefined;

beforeAll(async () => {
  [{ stack, inspector }, { url, sql }] = await Promise.all([
    startStack({ executors: 0 }),
    newDatabase(),
    installOrms(),
  ]);
  await sql.query(ORMS_TABLES);
}, INSTALL_MS);

const addExecutor = (env = {}) =>
  stack.addExecutor({
    entry: ORMS_EXECUTOR,
    tool: 'sql_note',
    env: { SHOP_URL: url, EXECUTOR_CALLS_PER_USER: '16', ...env },
  });

const stock = (sku: string, quantity: number) => sql.query('INSERT INTO stock VALUES ($1, $2)', [sku, quantity]);

async function stateOf(sku: string) {
  const query = `SELECT quantity, ARRAY(SELECT id FROM orders WHERE sku = $1 ORDER BY id) AS orders,
    (SELECT count(*)::int FROM notes WHERE starts_with(text, $1 || ' ')) AS notes FROM stock WHERE sku = $1`;
  return (await sql.query(query, [sku])).rows[0];
}

test.each(['killed', 'paused'])('each ORM writes once when its executor is %s at any point', async (fault) => {
  await steady?.stop();
  const doomed = await addExecutor(withStopPoints('executor'));
  const writes = [];
  for (const orm of ORMS) {
    const user = await stack.signUp();
    for (const point of POINTS) {
      const [sku, mark] = [`${orm}-${point}-${fault}`, stopMark(point, orm)];
      await stock(sku, 10);
      const { id } = await user.tool(`${orm}_place`, { skus: [sku], mark }, { prefer: 'respond-async' });
      writes.push({ sku, mark, user, id });
    }
  }
  const marks = writes.map(({ mark }) => mark);
  await heldAt(doomed, marks);
  if (fault === 'killed') await doomed.kill();
  else doomed.pause();
  steady = await addExecutor();

  const runs = await Promise.all(writes.map(({ user, id }) => user.settled(id, 60_000)));
  if (fault === 'paused') {
    await release(doomed, marks);
    await doomed.stop();
    await inspector.idle('runs', 'tools-orms');
  }
  for (const [n, { sku }] of writes.entries()) {
    expect([sku, await stateOf(sku)]).toEqual([
      sku,
      { quantity: 9, orders: runs[n].toolCalls[0].result.ids, notes: 1 },
    ]);
  }
});

describe('with a steady executor', () => {
  beforeAll(async () => void (steady ??= await addExecutor()));

  test.each(ORMS)("%s: a write's transactions take turns, and one rolls back alone", async (orm) => {
    const skus = ['first', 'none', 'last'].map((sku) => `${orm}-${sku}`);
    await Promise.all(skus.map((sku, n) => stock(sku, n === 1 ? 0 : 1)));
    const { ids } = await (await stack.signUp()).tool(`${orm}_place`, { skus });
    expect(await Promise.all(skus.map(stateOf))).toEqual([
      { quantity: 0, orders: [ids[0]], notes: 1 },
      { quantity: 0, orders: [], notes: 0 },
      { quantity: 0, orders: [ids[2]], notes: 1 },
    ]);
  });

  test.each(
    ORMS.flatMap((orm) => [
      [orm, undefined],
      [orm, 'serializable'],
    ]),
  )('%s at level %s: of calls side by side, only those that succeed leave anything', async (orm, level) => {
    const [user, sku] = [await stack.signUp(), `${orm}-${level}`];
    await stock(sku, 10);
    const place = (refuse: boolean) => user.post(`/v1/tools/${orm}_place`, { skus: [sku], level, refuse });
    const answers = await Promise.all([false, true, false, true, false, false].map(place));
    expect(answers.map(({ status }) => status)).toEqual([200, 422, 200, 422, 200, 200]);
    const orders = answers.flatMap(({ status, body }) => (status === 200 ? body.ids : [])).sort((a, b) => a - b);
    expect(await stateOf(sku)).toEqual({ quantity: 6, orders, notes: 4 });
  });

  async function together(pair: string, inExtension = false) {
    const user = await stack.signUp();
    const texts = [`${pair} kept`, `${pair} refused`];
    const answers = await Promise.all(
      texts.map((text, n) => user.post('/v1/tools/prisma_together', { pair, text, refuse: n > 0, inExtension })),
    );
    return answers.map(({ status, body }, n) => (status === 502 ? 'failed' : body.found?.text === texts[n]));
  }

  test("Prisma's batching runs no query in another call's transaction, though the toolkit has no client", async () => {
    expect(await together('together')).toEqual([true, true]);
    const { rows } = await sql.query("SELECT text FROM notes WHERE starts_with(text, 'together') ORDER BY text");
    expect(rows).toEqual([{ text: 'together kept' }, { text: 'together kept copy' }]);
  });

  test("after an extension's await, Prisma's query is refused, or kept apart where the client is known", async () => {
    expect((await together('unknown', true)).sort()).toEqual(['failed', true]);
    await steady!.stop();
    steady = await addExecutor({ PROVIDE_PRISMA: '1' });
    expect(await together('known', true)).toEqual([true, true]);
  });
});
