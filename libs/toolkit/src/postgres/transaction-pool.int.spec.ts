import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool, type PoolClient, Query } from 'pg';
import { type ScratchPostgres, startScratchPostgres } from '../../../../apps/cli/src/servers/index.js';
import { Sql, testToolset, tool, ToolError, type ToolsetUnderTest, TransactionPool } from '../index.js';

let postgres: ScratchPostgres;
let pool: TransactionPool;
let shop: ToolsetUnderTest;
const others: Pool[] = [];
const works = new Map<string, () => Promise<unknown>>();

const run = tool({
  name: 'run',
  description: 'Runs a service.',
  effect: 'write',
  input: { type: 'object' },
  run: async ({ id }) => ({ value: await works.get(id)!() }),
});

/** Runs `work` as a write, and gives what it returns. */
async function write(work: () => Promise<unknown>) {
  const id = randomUUID();
  works.set(id, work);
  const result = await shop.call('run', { id });
  return result.success ? result.value : result.code;
}
const refuse = () => Promise.reject(new ToolError('refused', 'No.'));
const ignore = () => undefined;
const add = (name: string, on: Pool | PoolClient = pool) => on.query('INSERT INTO public.rows VALUES ($1)', [name]);
const names = async (on: Pool = pool) =>
  (await on.query('SELECT name FROM rows ORDER BY name')).rows.map(({ name }) => name);
const show = async (name: string, on: Pool | PoolClient = pool) =>
  (await on.query('SELECT current_setting($1, true) AS value', [name])).rows[0].value;
const another = (options = {}) =>
  others[others.push(new TransactionPool({ connectionString: postgres.url, ...options }).on('error', ignore)) - 1]!;

/** A transaction as a service writes it by hand. */
async function transaction<T>(work: (client: PoolClient) => Promise<T>, begin = 'BEGIN') {
  const client = await pool.connect();
  try {
    await client.query(begin);
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  } finally {
    client.release();
  }
}

beforeAll(async () => {
  postgres = await startScratchPostgres();
  pool = new TransactionPool({ connectionString: postgres.url, max: 3 });
  await pool.query('CREATE TABLE rows (name text PRIMARY KEY); CREATE ROLE guest');
  shop = await testToolset({ name: 'shop', tools: [run], postgres: { pool } });
}, 1200_000);
beforeEach(() => pool.query('DELETE FROM rows'));
afterAll(async () => {
  await shop.close();
  await Promise.all([pool, ...others].map((each) => each.end()));
  await postgres.remove();
});

it('is a plain pg.Pool outside a write', async () => {
  await transaction((client) => add('kept', client));
  await transaction((client) => add('gone', client).then(refuse)).catch(ignore);
  expect([pool instanceof Pool, await names(), pool.idleCount]).toEqual([true, ['kept'], pool.totalCount]);
});

describe.each<[string, () => Promise<unknown>]>([
  ['pool.query', () => add('a')],
  ['Sql', () => shop.app.get(Sql).query("INSERT INTO rows VALUES ('a')")],
  ['a transaction', () => transaction((client) => add('a', client))],
  ['several statements in one text', () => pool.query("BEGIN; INSERT INTO rows VALUES ('a'); COMMIT")],
  ['a pool of its own to the same database', () => add('a', another())],
  [
    'a callback of pool.query',
    () => new Promise((done) => pool.query('SELECT', () => pool.query("INSERT INTO rows VALUES ('a')", done))),
  ],
  [
    'callbacks of a client, with nothing awaited',
    () =>
      new Promise((done) =>
        pool.connect((_error, client, release) => {
          client!.query('BEGIN', ignore);
          client!.query('INSERT INTO rows VALUES ($1)', ['a'], ignore);
          client!.query({ text: 'COMMIT', callback: done } as any);
          release();
        }),
      ),
  ],
  [
    'a query object',
    () =>
      transaction(
        (client) => new Promise((done) => client.query(new Query("INSERT INTO rows VALUES ('a')")).on('end', done)),
      ),
  ],
])('%s', (_way, service) => {
  it('commits with its write, and rolls back with it', async () => {
    expect([await write(() => service().then(refuse)), await names()]).toEqual(['refused', []]);
    await write(() => service().then(ignore));
    expect(await names()).toEqual(['a']);
  });
});

describe("a write's own transactions", () => {
  const slowly = (name: string, fails: boolean) =>
    transaction(async (client) => {
      await add(name, client);
      await sleep(60);
      if (fails) await refuse();
    });

  it('take turns, so that one rolls back alone', async () => {
    await write(() =>
      Promise.allSettled([slowly('a', true), slowly('b', false), add('c'), slowly('d', true)]).then(ignore),
    );
    expect(await names()).toEqual(['b', 'c']);
  });

  it('may query the pool, and begin others, from inside', async () => {
    const service = () =>
      transaction(async (client) => {
        await add('a', client);
        await add('b');
        await Promise.allSettled([slowly('c', true), slowly('d', false)]);
        await transaction(() => add('e', client));
        return names();
      });
    expect([await write(service), await names()]).toEqual(Array(2).fill(['a', 'b', 'd', 'e']));
  });

  it('may roll back around a read through the pool', async () => {
    await write(async () => {
      await transaction((client) =>
        add('a', client)
          .then(() => names())
          .then(refuse),
      ).catch(ignore);
      await add('b');
    });
    expect(await names()).toEqual(['b']);
  });

  it('roll back when their client is released as broken, or their text fails halfway', async () => {
    await write(async () => {
      const client = await pool.connect();
      await client.query("BEGIN; INSERT INTO rows VALUES ('a')");
      client.release(true);
      await pool.query("BEGIN; INSERT INTO rows VALUES ('b'); SELECT 1 / 0; COMMIT").catch(ignore);
      await add('c');
    });
    expect(await names()).toEqual(['c']);
  });

  it('keep READ ONLY and SET LOCAL to themselves', async () => {
    const service = async () => {
      const code = await transaction((client) => add('a', client), 'BEGIN READ ONLY').catch((error) => error.code);
      await transaction(async (client) => {
        await client.query("SELECT set_config('app.tenant', $1, true)", ['acme']);
        await client.query('SET LOCAL ROLE guest; SET LOCAL search_path = nowhere');
      }, 'BEGIN; SET TRANSACTION READ ONLY');
      await add('b');
      return [code, await show('app.tenant'), await show('role')];
    };
    expect([await write(service), await names()]).toEqual([['25006', '', 'none'], ['b']]);
  });
});

it.each<[string, () => Promise<unknown>, string]>([
  ['swallows an error', () => pool.query('SELECT 1 / 0').catch(ignore), 'transaction is aborted'],
  [
    'commits after an error',
    () => transaction((client) => client.query('SELECT 1 / 0').catch(ignore)).catch(ignore),
    'could not commit',
  ],
  [
    'rolls back over a write through the pool',
    () => transaction(() => add('b').then(refuse)).catch(ignore),
    'took with it',
  ],
  ['leaves a transaction open', async () => (await pool.connect()).query('BEGIN'), 'not ended'],
  ['begins one with pool.query', () => pool.query('BEGIN').then(() => pool.query('ROLLBACK')), 'not ended'],
  ['chains transactions', () => transaction((client) => client.query('COMMIT AND CHAIN')), 'cannot prepare or chain'],
  ['uses a pool with other settings', () => add('b', another({ options: '-c work_mem=64' })), 'other session settings'],
])('a write whose service %s does not succeed', async (_how, service, message) => {
  await expect(write(() => add('a').then(service).then(ignore))).rejects.toThrow(message);
  expect(await names()).toEqual([]);
});

describe('isolation', () => {
  const level = (begin?: string) => transaction((client) => show('transaction_isolation', client), begin);

  it("is the database's own, so that a read after a lock is fresh", async () => {
    const bookLastSeat = async (name: string) => {
      await pool.query('SELECT pg_advisory_xact_lock(1)');
      await sleep(20);
      if ((await names()).length === 0) await add(name);
    };
    await Promise.all(['a', 'b', 'c'].map((name) => write(() => bookLastSeat(name))));
    expect(await names()).toHaveLength(1);
  });

  it.each([
    [false, 'BEGIN; SET TRANSACTION ISOLATION LEVEL SERIALIZABLE', 'serializable', 1],
    [true, 'START TRANSACTION ISOLATION LEVEL REPEATABLE READ', 'repeatable read', 2],
    [true, 'BEGIN ISOLATION LEVEL READ COMMITTED', 'read committed', 1],
  ])('is raised to what a service asks for (after a query: %s, %s)', async (queriesFirst, begin, expected, tries) => {
    const service = jest.fn(async () => {
      if (queriesFirst) await add('a');
      return level(begin).catch(() => 'swallowed');
    });
    expect([await write(service), service.mock.calls.length]).toEqual([expected, tries]);
  });

  it('runs a write again after a conflict, even if its service hides the error', async () => {
    const addNext = async (client: PoolClient) => {
      const { rowCount } = await client.query('SELECT FROM rows');
      await sleep(20);
      await client.query('INSERT INTO rows VALUES ($1)', [`${rowCount} ${randomUUID()}`]);
    };
    const service = () => transaction(addNext, 'BEGIN ISOLATION LEVEL SERIALIZABLE').catch(refuse);
    await Promise.all([1, 2, 3, 4].map(() => write(service)));
    expect((await names()).map((name) => name[0])).toEqual(['0', '1', '2', '3']);
  });
});

it('reports a lost connection as an outage, whatever the service makes of it', async () => {
  const lost = write(() => pool.query('SELECT pg_terminate_backend(pg_backend_pid())').catch(refuse));
  expect(await lost.catch((error) => error.constructor.name)).toBe('PostgresOutage');
});

it("refuses a query that comes after its write, and never runs it in another's", async () => {
  let wake!: () => void;
  let kept!: PoolClient;
  let late!: Promise<unknown>;
  await write(async () => {
    await add('a', (kept = await pool.connect()));
    late = new Promise<void>((resolve) => (wake = resolve)).then(() => add('late')).catch((error) => error.message);
  });
  const answers = await write(async () => {
    await add('b');
    wake();
    return [await late, await add('kept', kept).catch((error) => error.message)];
  });
  expect(answers).toEqual([expect.stringContaining('has ended'), expect.stringContaining('cannot join')]);
  await expect(add('kept', kept)).rejects.toThrow('has ended');
  expect(await names()).toEqual(['a', 'b']);
});

it('refuses a connection that was taken before the write', async () => {
  const held = await pool.connect();
  await expect(write(() => add('a', held))).rejects.toThrow('cannot join');
  await add('b', held).finally(() => held.release());
  expect(await names()).toEqual(['b']);
});

it('leaves no session lock behind when a failed statement keeps a service from unlocking', async () => {
  await add('taken');
  const underLock = async () => {
    const client = await pool.connect();
    await client.query('SELECT pg_advisory_lock(19)');
    try {
      await add('taken', client).catch(refuse);
    } finally {
      await client.query('SELECT pg_advisory_unlock(19)').catch(ignore);
      client.release();
    }
  };
  expect(await write(underLock)).toBe('refused');
  const lock = another({ lock_timeout: 10_000 }).query('SELECT pg_advisory_xact_lock(19)');
  await expect(lock).resolves.toMatchObject({ rowCount: 1 });
});

it('leaves a second database outside, and fails a write that used only that', async () => {
  await pool.query('CREATE DATABASE second');
  const second = another({ connectionString: postgres.url.replace(/\w+$/, 'second') });
  await second.query('CREATE TABLE rows (name text)');
  await expect(write(() => add('a', second).then(ignore))).rejects.toThrow('made no query in its transaction');
  expect([await names(), await names(second)]).toEqual([[], ['a']]);
});

it('stops the start for what waiting cannot mend', async () => {
  const start = (options: any) => testToolset({ name: 'shop', tools: [run], postgres: options });
  await expect(start({ url: `${postgres.url}?sslmode=verify-full` })).rejects.toThrow(
    'PostgreSQL: The server does not support SSL',
  );
  await expect(start({ pool: new Pool() })).rejects.toThrow('"postgres.pool" must be a TransactionPool');
  await expect(start({ pool, prisma: {} })).rejects.toThrow('"postgres.prisma" must be');
});
