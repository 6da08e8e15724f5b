import { setTimeout as sleep } from 'node:timers/promises';
import type { PoolClient, QueryConfig } from 'pg';
import { within } from '#platform';
import { isConflict, isTemporary, outageFrom, PostgresOutage } from './errors.js';
import { separateAllPrismaBatches } from './prisma.js';
import { NeedsIsolation, type Send, SharedTransaction } from './shared-transaction.js';
import { type Rows, Sql } from './sql.js';
import { type Isolation, parseStatements } from './statements.js';
import { currentWrite, duringWrite, outsideWrite, TransactionPool } from './transaction-pool.js';

const CONNECT_TIMEOUT_MS = 10_000;
/** For the toolkit's own statements, so that a silent connection shows as an outage. */
const OWN_TIMEOUT_MS = 10_000;
const RETRY_CONFLICTS_FOR_MS = 120_000;
const TRANSACTION_CONTROL = ['begin', 'commit', 'rollback', 'unsupported'];

/** How each transaction begins. */
export interface TransactionDefaults {
  isolation: Isolation;
  /** A client that gives up cannot stop its statement, which holds its locks until this time is up. */
  statementTimeout: string;
  /** Shown in `pg_stat_activity`, where other executors look for a dead one's transactions. */
  applicationName: string;
}

// A connection that breaks fails its query. Without a listener, its error event would also end the process.
const ignore = (): void => undefined;

/** A toolset's transactions and queries, on one pool. */
export class Postgres extends Sql {
  /** The toolkit's own, which stays free when every other connection waits behind a dead executor's lock. */
  private readonly spare: TransactionPool;

  constructor(
    readonly pool: TransactionPool,
    public defaults: TransactionDefaults,
  ) {
    super();
    pool.on('error', ignore);
    // `password` is not enumerable.
    const { options } = pool;
    this.spare = new TransactionPool({ ...options, password: options.password, min: 0, max: 2 }).on('error', ignore);
  }

  /** Whether the current transaction has had a query. */
  get isUsed(): boolean {
    return currentWrite()?.transaction.isUsed ?? false;
  }

  async query<Row>(query: string | { text: string }, values?: unknown[]): Promise<Rows<Row>> {
    const statements = parseStatements(typeof query === 'string' ? query : query.text);
    if (statements.some(({ kind }) => TRANSACTION_CONTROL.includes(kind))) {
      throw new Error('The toolkit begins and ends transactions. Use Sql.transaction, or a savepoint.');
    }
    const write = currentWrite();
    if (write?.pool === this.pool) return (await write.transaction.query(this, query, values)) as Rows<Row>;
    return queryOn(this.pool, query, values);
  }

  /** A quick statement of the toolkit's, outside any transaction. */
  own<Row>(text: string, values?: unknown[], { spare = false } = {}): Promise<Rows<Row>> {
    return outsideWrite(() => queryOn(spare ? this.spare : this.pool, quick(text), values));
  }

  async transaction<T>(work: () => Promise<T>): Promise<T> {
    if (currentWrite()?.pool === this.pool) return work();
    const giveUpAt = Date.now() + RETRY_CONFLICTS_FOR_MS;
    let { isolation } = this.defaults;
    for (let conflicts = 0; ; conflicts++) {
      try {
        return await outsideWrite(() => this.tryTransaction(work, isolation));
      } catch (error) {
        if (error instanceof NeedsIsolation) isolation = error.isolation;
        else if (!isConflict(error) || Date.now() > giveUpAt) throw error;
        else await sleep(Math.random() * Math.min(2 ** conflicts, 100));
      }
    }
  }

  /** The main pool is left to whoever made it. */
  close(): Promise<void> {
    return this.spare.end();
  }

  private async tryTransaction<T>(work: () => Promise<T>, isolation: Isolation): Promise<T> {
    separateAllPrismaBatches();
    const client = await connect(this.pool);
    const send: Send = (query, values) => outsideWrite(() => client.query(query, values));
    const transaction = new SharedTransaction(send, isolation, (level) => this.beginAt(level));
    try {
      await queryWith(client, quick(this.beginAt(isolation)));
      const result = await duringWrite({ pool: this.pool, transaction }, work);
      await transaction.finish();
      await this.commit(client);
      release(client);
      return result;
    } catch (thrown) {
      // An ORM wraps the error of a conflict or an outage, and a service may replace it with any other.
      const error = transaction.setback ?? thrown;
      // A rollback would wait behind a query that is still out. Closing the connection rolls back as well.
      const isUsable = !transaction.isBusy && !(error instanceof PostgresOutage);
      transaction.abandon();
      const rolledBack = isUsable && (await queryWith(client, quick('ROLLBACK')).catch(() => false));
      // A rollback keeps a session's lock, and the service's own unlock was refused if the transaction had failed.
      release(client, !rolledBack || transaction.tookSessionLock);
      throw error;
    }
  }

  private async commit(client: PoolClient): Promise<void> {
    const { command } = await queryWith(client, quick('COMMIT'));
    if (command !== 'COMMIT') throw new Error('A statement had failed, so PostgreSQL rolled the transaction back.');
  }

  private beginAt(isolation: Isolation): string {
    const { statementTimeout, applicationName } = this.defaults;
    return `BEGIN ISOLATION LEVEL ${isolation}; SET LOCAL statement_timeout = '${statementTimeout}'; SET LOCAL application_name = '${applicationName}'`;
  }
}

const quick = (text: string): QueryConfig => ({ text, query_timeout: OWN_TIMEOUT_MS }) as QueryConfig;

/** No work has begun yet, so any failure here is an outage. A team's pool may have no timeout of its own. */
async function connect(pool: TransactionPool): Promise<PoolClient> {
  const connecting = pool.connect();
  try {
    if (await within(CONNECT_TIMEOUT_MS, connecting)) return (await connecting).on('error', ignore);
    connecting.then((late) => late.release(), ignore);
    throw new Error('timeout exceeded when trying to connect');
  } catch (error) {
    throw outageFrom(error);
  }
}

function release(client: PoolClient, isBroken = false): void {
  if (!isBroken) client.off('error', ignore);
  client.release(isBroken);
}

async function queryOn<Row>(
  pool: TransactionPool,
  query: string | QueryConfig,
  values?: unknown[],
): Promise<Rows<Row>> {
  const client = await connect(pool);
  try {
    const result = await queryWith<Row>(client, query, values);
    release(client);
    return result;
  } catch (error) {
    release(client, error instanceof PostgresOutage);
    throw error;
  }
}

async function queryWith<Row>(
  client: PoolClient,
  query: string | QueryConfig,
  values?: unknown[],
): Promise<Rows<Row> & { command: string }> {
  try {
    return (await client.query(query, values)) as unknown as Rows<Row> & { command: string };
  } catch (error) {
    throw isTemporary(error) || (error as Error).message === 'Query read timeout' ? outageFrom(error) : error;
  }
}
