// FAULT_CALLS sets the number of calls of each kind, and FAULT_SEED what befalls them and the executors.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Service, type User, waitFor } from '../support/index.js';
import { ORDERS, postgresOfSuite } from './support/orders.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';

const CALLS = Number(process.env.FAULT_CALLS ?? 30);
const SEED = process.env.FAULT_SEED ?? '1';
const KINDS = ['create_ticket', 'place_order', 'refund_order', 'ship_order'] as const;
const MUGS = 1_000_000;
const USERS = Math.max(8, Math.ceil(CALLS / 40));
const PATIENCE_MS = 180_000;

/** From 0 to 1. It depends on the seed and its labels alone, and not on the order in which things happen. */
const chance = (...labels: unknown[]) =>
  createHash('sha256')
    .update([SEED, ...labels].join())
    .digest()
    .readUInt32BE() /
  2 ** 32;

/** It carries out every request but a refund whose key it knows. Some it refuses, and some answers are lost or late. */
async function startServices() {
  const done = { refund_order: new Map<number, number>(), ship_order: new Map<number, number>() };
  const [keys, tries] = [new Set<unknown>(), new Map<string, number>()];
  const server = createServer(async (request, response) => {
    if (request.method === 'GET') return response.writeHead(keys.has(request.url!.split('/')[2]) ? 200 : 404).end();
    const { order, reference }: any = await json(request).catch(() => ({}));
    if (!order) return response.destroy();
    const kind = reference ? 'ship_order' : 'refund_order';
    const key = request.headers['idempotency-key'];
    if (chance('refuse', kind, order) < 0.05) return response.writeHead(402).end('Refused.');
    tries.set(kind + order, (tries.get(kind + order) ?? 0) + 1);
    const luck = chance('answer', kind, order, tries.get(kind + order));
    if (luck < 0.03) return response.writeHead(503).end();
    if (!keys.has(key)) done[kind].set(order, (done[kind].get(order) ?? 0) + 1);
    // A look-up finds only some bookings, so that others stay unknown.
    if (key ?? chance('findable', order) < 0.5) keys.add(key ?? reference);
    await sleep(chance('delay', kind, order) * 300);
    if (luck < 0.08) response.destroy();
    else if (luck < 0.13) response.writeHead(500).end();
    else if (luck > 0.14) response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, done, close: () => server.close().closeAllConnections() };
}

/** Kills or pauses one executor after another. A pause may or may not outlast the executor's hold on its jobs. */
async function harass(executors: Service[], label: string, isOver: () => boolean) {
  const faults = { kills: 0, pauses: 0 };
  for (let n = 0; !isOver(); n++) {
    await sleep(300 + chance('gap', label, n) * 2000);
    const executor = executors[Math.floor(chance('whom', label, n) * executors.length)]!;
    if ((n + Number(chance('first', label) < 0.5)) % 2) {
      faults.kills++;
      await executor.kill();
      const logged = executor.log().length;
      await executor.start();
      await waitFor('the executor', () => executor.log().includes('executor ready', logged), PATIENCE_MS);
    } else {
      faults.pauses++;
      executor.pause();
      await sleep(chance('pause', label, n) * 9000);
      executor.resume();
    }
  }
  return faults;
}

const startStack = stacksOfSuite();
const newDatabase = postgresOfSuite();

test(
  `with seed ${SEED}, ${CALLS} calls of each kind happen once at most, and none that happened is called not done`,
  async () => {
    const [{ stack, inspector }, { url, sql }] = await Promise.all([startStack({ executors: 0 }), newDatabase()]);
    const services = await startServices();
    const env = { ORDERS_POSTGRES_URL: url, ORDERS_SERVICES_URL: services.url };
    const tickets = { entry: 'dist/examples/tickets/src/main.js', tool: 'create_ticket' };
    const pairs = await Promise.all(
      [tickets, { ...ORDERS, env }].map((options) => Promise.all([1, 2].map(() => stack.addExecutor(options)))),
    );
    const users = await Promise.all(Array.from({ length: USERS }, () => stack.signUp()));
    await sql.query("UPDATE stock SET quantity = $1 WHERE sku = 'mug'", [MUGS]);
    await sql.query(
      `INSERT INTO orders (user_id, sku, quantity, total_cents, address)
       SELECT ($1::text[])[n % ${USERS} + 1], 'kettle', 1, 4500, 'Home' FROM generate_series(1, ${CALLS}) n ORDER BY n`,
      [users.map(({ id }) => id)],
    );

    const calls: { kind: (typeof KINDS)[number]; n: number; user: User; id: string }[] = [];
    async function work(kind: (typeof KINDS)[number], user: User) {
      for (let n = 1; n <= CALLS; n++) {
        if (users[n % USERS] !== user) continue;
        const args = {
          create_ticket: { title: `${n}` },
          place_order: { sku: 'mug', quantity: 1, address: `${n}` },
        }[kind as string] ?? { order: n };
        await sleep(chance('think', kind, n) * 1000);
        const { id } = await user.tool(kind, args, { prefer: 'respond-async' });
        calls.push({ kind, n, user, id });
        if (chance('cancel', kind, n) < 0.1) {
          await sleep(chance('regret', kind, n) * 40);
          await user.post(`/v1/runs/${id}/cancel`, {});
        }
        await waitFor('the run to end', async () => (await user.ok('GET', `/v1/runs/${id}`)).reply, PATIENCE_MS);
      }
    }
    let isOver = false;
    const harassing = Promise.all(pairs.map((pair, n) => harass(pair, `${n}`, () => isOver)));
    try {
      await Promise.all(KINDS.flatMap((kind) => users.map((user) => work(kind, user)))).finally(() => (isOver = true));
      await harassing;
      await inspector.idle('runs', 'tools-tickets', 'tools-orders');
      const attempts = inspector.collection('shared', 'attempts');
      const unfinished = { $or: [{ untold: true }, { retryUntil: { $exists: true }, result: { $exists: false } }] };
      await waitFor('retries to end', async () => (await attempts.countDocuments(unfinished)) === 0, PATIENCE_MS);
    } finally {
      await harassing.finally(services.close);
    }

    const titles = (await inspector.collection('tickets', 'tickets').find().toArray()).map(({ title }) => title);
    const addresses = (await sql.query("SELECT address FROM orders WHERE sku = 'mug'")).rows.map((row) => row.address);
    const timesDone = (kind: (typeof KINDS)[number], n: number) =>
      kind === 'refund_order' || kind === 'ship_order'
        ? (services.done[kind].get(n) ?? 0)
        : (kind === 'create_ticket' ? titles : addresses).filter((each) => each === `${n}`).length;
    const tally: Record<string, Record<string, number>> = Object.fromEntries(KINDS.map((kind) => [kind, {}]));
    const wrong = [];
    for (const { kind, n, user, id } of calls) {
      const { status, toolCalls } = await user.ok('GET', `/v1/runs/${id}`);
      const told = toolCalls[0].result.code ?? 'success';
      tally[kind]![told] = (tally[kind]![told] ?? 0) + 1;
      // Only an external call may stay unknown, and one that is idempotent only if it was stopped or refused.
      const mayBeUnknown =
        kind === 'ship_order' ||
        (kind === 'refund_order' && (status === 'cancelled' || chance('refuse', kind, n) < 0.05));
      const allowed = told === 'success' ? [1] : told !== 'outcome_unknown' ? [0] : mayBeUnknown ? [0, 1] : [];
      if (!allowed.includes(timesDone(kind, n))) wrong.push({ kind, n, id, told, times: timesDone(kind, n) });
    }
    console.log(`seed ${SEED}: ${JSON.stringify({ faults: await harassing, ...tally })}`);

    expect(wrong).toEqual([]);
    expect((await sql.query("SELECT quantity FROM stock WHERE sku = 'mug'")).rows).toEqual([
      { quantity: MUGS - addresses.length },
    ]);
    for (const kind of KINDS) expect(tally[kind]!.success).toBeGreaterThan(0);
  },
  2 * PATIENCE_MS + CALLS * 2000,
);
