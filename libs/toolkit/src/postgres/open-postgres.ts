import { setTimeout as sleep } from 'node:timers/promises';
import { digest, type Logger, StartupError } from '#platform';
import type { TransactionalStore } from '../store/transactional-store.js';
import type { Identity } from '../module/host.js';
import { isTemporary, PostgresOutage } from './errors.js';
import { Postgres } from './postgres.js';
import { OUTBOX_TABLE, PostgresOutbox } from './postgres-outbox.js';
import { PostgresReceipts, RECEIPTS_TABLE } from './postgres-receipts.js';
import type { PostgresOptions } from './sql.js';

const TIDY_MS = 600_000;
const TABLES = { tallyline_receipts: RECEIPTS_TABLE, tallyline_outbox: OUTBOX_TABLE };

/** Waits for PostgreSQL and makes the tables. A `schema` is made for a test alone, and dropped at the end. */
export async function openPostgres(
  { url, setUp }: PostgresOptions,
  self: Identity,
  log: Logger,
  schema?: string,
): Promise<TransactionalStore> {
  if (!/^postgres(ql)?:\/\//.test(url ?? '') || !URL.canParse(url)) {
    throw new StartupError('The toolset\'s "postgres.url" must be a URL such as postgres://user@127.0.0.1/shop.');
  }
  // PostgreSQL cuts a connection's name at 63 bytes, and one in the URL would win over ours.
  const family = `tallyline/${digest(self.family).slice(0, 12)}/`;
  const address = new URL(url);
  address.searchParams.set('application_name', family + self.id);
  if (schema) address.searchParams.set('options', `-c search_path=${schema}`);
  const postgres = await Postgres.open({ connectionString: address.href });

  const prepare = async (): Promise<void> => {
    await postgres.query('SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0');
    await postgres.query("SELECT pg_advisory_xact_lock(hashtext('tallyline'))");
    if (schema) await postgres.query(`CREATE SCHEMA ${schema}`);
    // Asked first, so that an operator may make the tables for a role that may not.
    for (const [table, create] of Object.entries(TABLES)) {
      const { rowCount } = await postgres.query('SELECT WHERE to_regclass($1) IS NULL', [table]);
      if (rowCount) await postgres.query(create);
    }
    await setUp?.(postgres);
  };
  for (;;) {
    try {
      await postgres.transaction(prepare);
      break;
    } catch (error) {
      if (!(error instanceof PostgresOutage && isTemporary(error.cause))) {
        await postgres.close();
        throw new StartupError(`PostgreSQL: ${(error as Error).message}`);
      }
      log.warn({ err: error }, 'waiting for PostgreSQL');
      await sleep(1000);
    }
  }

  const outbox = new PostgresOutbox(postgres, self.family);
  const receipts = new PostgresReceipts(postgres, outbox, self.family, family);
  const tidy = ({ now }: { now: Date }): Promise<unknown> =>
    Promise.all([receipts.removeExpired(now), outbox.removeExpired(now)]);
  return {
    receipts,
    outbox,
    sql: postgres,
    upkeep: [{ name: 'expired rows', pauseMs: TIDY_MS, run: tidy }],
    isReady: () =>
      postgres.own('SELECT', [], { spare: true }).then(
        () => true,
        () => false,
      ),
    async close() {
      if (schema) await postgres.query(`DROP SCHEMA ${schema} CASCADE`);
      await postgres.close();
    },
  };
}
