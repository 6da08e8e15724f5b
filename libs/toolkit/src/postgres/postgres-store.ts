import { setTimeout as sleep } from 'node:timers/promises';
import { digest, type Logger, StartupError } from '#platform';
import type { Identity } from '../module/host.js';
import type { TransactionalStore } from '../store/transactional-store.js';
import type { Tick, TimedWork } from '../timed/every.js';
import { isTemporary, PostgresOutage } from './errors.js';
import { Postgres } from './postgres.js';
import { OUTBOX_TABLE, PostgresOutbox } from './postgres-outbox.js';
import { PostgresReceipts, RECEIPTS_TABLE } from './postgres-receipts.js';
import { separatePrismaBatches } from './prisma.js';
import type { PostgresOptions } from './sql.js';
import { ISOLATION_LEVELS } from './statements.js';
import { TransactionPool } from './transaction-pool.js';

const MAX_CONNECTIONS = 10;
const STATEMENT_TIMEOUT = '60s';
const TIDY_MS = 600_000;

/** Waits for PostgreSQL and makes the toolkit's tables. With a `testSchema`, what it stores is removed at the end. */
export async function openPostgresStore(
  options: PostgresOptions,
  self: Identity,
  log: Logger,
  testSchema?: string,
): Promise<TransactionalStore> {
  // A team's own pool keeps its own schema, since their tables are there.
  const schema = options.pool ? undefined : testSchema;
  const pool = poolOf(options, schema);
  // PostgreSQL cuts a connection's name at 63 bytes.
  const family = `tallyline/${digest(self.family).slice(0, 12)}/`;
  const applicationName = family + self.id;
  const postgres = new Postgres(pool, { isolation: 'read committed', statementTimeout: '0', applicationName });
  const disconnect = (): Promise<unknown> => Promise.all([postgres.close(), options.pool ?? pool.end()]);

  const prepare = async (): Promise<[string, string]> => {
    await postgres.query("SELECT pg_advisory_xact_lock(hashtext('tallyline'))");
    if (schema) await postgres.query(`CREATE SCHEMA ${schema}`);
    const receipts = await tableNamed(postgres, 'tallyline_receipts', RECEIPTS_TABLE);
    const outbox = await tableNamed(postgres, 'tallyline_outbox', OUTBOX_TABLE);
    await options.setUp?.(postgres);
    return [receipts, outbox];
  };
  const tables = await patiently(log, async () => {
    const defaults = await defaultsFor(postgres, options);
    const names = await postgres.transaction(prepare);
    postgres.defaults = { ...defaults, applicationName };
    return names;
  }).catch(async (error: unknown) => {
    await disconnect();
    throw new StartupError(`PostgreSQL: ${(error as Error).message}`);
  });

  const outbox = new PostgresOutbox(postgres, tables[1], self.family);
  const receipts = new PostgresReceipts(postgres, tables[0], outbox, self.family, family);
  const tidy = ({ now }: Pick<Tick, 'now'>): Promise<unknown> =>
    Promise.all([receipts.removeExpired(now), outbox.removeExpired(now)]);
  const upkeep: TimedWork[] = [{ name: 'expired rows', pauseMs: TIDY_MS, run: tidy }];
  return {
    receipts,
    outbox,
    sql: postgres,
    upkeep,
    prepareProviders: (providers) => providers.forEach(separatePrismaBatches),
    isReady: () =>
      postgres.own('SELECT', [], { spare: true }).then(
        () => true,
        () => false,
      ),
    async close() {
      try {
        // The app may have ended its pool by now.
        const own = (text: string, values?: unknown[]): Promise<unknown> => postgres.own(text, values, { spare: true });
        if (schema) await own(`DROP SCHEMA ${schema} CASCADE`);
        else if (testSchema)
          for (const table of tables) await own(`DELETE FROM ${table} WHERE toolset = $1`, [self.family]);
      } finally {
        await disconnect();
      }
    },
  };
}

function poolOf({ url, pool, prisma }: PostgresOptions, schema?: string): TransactionPool {
  const refuse = (field: string, fault: string): never => {
    throw new StartupError(`The toolset's "postgres.${field}" ${fault}.`);
  };
  if (prisma && !separatePrismaBatches(prisma)) refuse('prisma', 'must be a client of Prisma 7');
  if (pool && url) refuse('url', 'cannot go with "postgres.pool": give one of them');
  if (pool)
    return pool instanceof TransactionPool ? pool : refuse('pool', 'must be a TransactionPool, in place of pg.Pool');
  if (!url || !/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url)) {
    return refuse('url', 'must be a URL such as postgres://user@127.0.0.1/shop, unless there is a "pool"');
  }
  const address = new URL(url);
  if (schema) address.searchParams.set('options', `-c search_path=${schema}`);
  return new TransactionPool({
    connectionString: address.href,
    max: MAX_CONNECTIONS,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
  });
}

/**
 * A team's services keep the isolation and the timeout that they were written for: code that takes a lock and then reads
 * is right under READ COMMITTED, and would read stale rows from a snapshot. Tools on `Sql` alone get one snapshot, as in
 * MongoDB, so that they may read a row and then write what follows from it.
 */
async function defaultsFor(
  postgres: Postgres,
  { pool }: PostgresOptions,
): Promise<Omit<Postgres['defaults'], 'applicationName'>> {
  if (!pool) return { isolation: 'repeatable read', statementTimeout: STATEMENT_TIMEOUT };
  const { rows } = await postgres.own<{ level: string; timeout: string }>(
    "SELECT current_setting('default_transaction_isolation') AS level, current_setting('statement_timeout') AS timeout",
  );
  const { level, timeout } = rows[0]!;
  const isolation = ISOLATION_LEVELS.find((each) => each === level) ?? 'read committed';
  return { isolation, statementTimeout: timeout === '0' ? STATEMENT_TIMEOUT : timeout };
}

/** Makes the table unless it exists. The name that it returns has the schema, since a service may change `search_path`. */
async function tableNamed(postgres: Postgres, table: string, create: string): Promise<string> {
  const find = `SELECT format('%s.%I', relnamespace::regnamespace, relname) AS name FROM pg_class WHERE oid = to_regclass($1)`;
  // Checks first, so that a role without CREATE can use tables that an operator made.
  if (!(await postgres.query(find, [table])).rowCount) await postgres.query(create);
  return (await postgres.query<{ name: string }>(find, [table])).rows[0]!.name;
}

async function patiently<T>(log: Logger, work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof PostgresOutage && isTemporary(error.cause))) throw error;
      log.warn({ err: error }, 'waiting for PostgreSQL');
      await sleep(1000);
    }
  }
}
