import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool, PoolClient, PoolConfig, QueryConfig } from 'pg';
import { StartupError } from '#platform';
import { isConflict, isTemporary, outageFrom, PostgresOutage } from './errors.js';
import { type Rows, Sql } from './sql.js';

const MAX_CONNECTIONS = 10;
const CONNECT_TIMEOUT_MS = 10_000;
/** For the toolkit's own statements, so that a silent connection shows as an outage. */
const OWN_TIMEOUT_MS = 10_000;
const RETRY_CONFLICTS_FOR_MS = 120_000;
/** Each transaction sees one snapshot, as in MongoDB, so a tool may read a row and then write what follows from it. */
const BEGIN = "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL statement_timeout = '60s'";
const ENDS_TRANSACTION = /^\s*(begin|start\s+transaction|commit|end|abort|rollback(?!\s+to\b))\b/i;

interface Transaction {
  /** Taken away as the transaction ends, since the pool may then lend it to another. */
  client?: PoolClient;
  queriesOut: number;
}

/** A toolset's connections to PostgreSQL. */
export class Postgres extends Sql {
  private readonly current = new AsyncLocalStorage<Transaction>();

  private constructor(
    private readonly pool: Pool,
    /** The toolkit's own, which stays free when every other connection waits behind a dead executor's lock. */
    private readonly spare: Pool,
  ) {
    super();
  }

  static async open(config: PoolConfig): Promise<Postgres> {
    const { Pool } = await import('pg').catch(() => {
      throw new StartupError('A toolset with "postgres" needs the package pg: run "npm install pg".');
    });
    // A connection that breaks fails its query. Without a listener it would also end the process.
    const ignore = (): void => undefined;
    const poolOf = (max: number): Pool =>
      new Pool({ ...config, max, keepAlive: true, connectionTimeoutMillis: CONNECT_TIMEOUT_MS })
        .on('error', ignore)
        .on('connect', (client) => client.on('error', ignore));
    return new Postgres(poolOf(MAX_CONNECTIONS), poolOf(2));
  }

  async query<Row>(query: string | { text: string }, values?: unknown[]): Promise<Rows<Row>> {
    if (ENDS_TRANSACTION.test(typeof query === 'string' ? query : query.text)) {
      throw new Error('The toolkit begins and ends transactions. Use Sql.transaction, or a savepoint.');
    }
    const transaction = this.current.getStore();
    if (!transaction) return send(this.pool, query, values);
    if (!transaction.client) throw new Error('The transaction of this call has ended.');
    transaction.queriesOut++;
    return send<Row>(transaction.client, query, values).finally(() => transaction.queriesOut--);
  }

  /** A quick statement of the toolkit's, outside any transaction. */
  own<Row>(text: string, values?: unknown[], { spare = false } = {}): Promise<Rows<Row>> {
    return send(spare ? this.spare : this.pool, quick(text), values);
  }

  async transaction<T>(work: () => Promise<T>): Promise<T> {
    if (this.current.getStore()) return work();
    const giveUpAt = Date.now() + RETRY_CONFLICTS_FOR_MS;
    for (let conflicts = 0; ; conflicts++) {
      try {
        return await this.tryTransaction(work);
      } catch (error) {
        if (!isConflict(error) || Date.now() > giveUpAt) throw error;
        await sleep(Math.random() * Math.min(2 ** conflicts, 100));
      }
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.end(), this.spare.end()]);
  }

  private async tryTransaction<T>(work: () => Promise<T>): Promise<T> {
    const client = await this.pool.connect().catch((error: unknown) => Promise.reject(outageFrom(error)));
    const transaction: Transaction = { client, queriesOut: 0 };
    try {
      await send(client, quick(BEGIN));
      const result = await this.current.run(transaction, work).finally(() => delete transaction.client);
      await this.commit(client);
      client.release();
      return result;
    } catch (error) {
      // A rollback would wait behind a query that is still out. Closing the connection rolls back as well.
      const isUsable = transaction.queriesOut === 0 && !(error instanceof PostgresOutage);
      const rolledBack = isUsable && (await send(client, quick('ROLLBACK')).catch(() => false));
      client.release(!rolledBack);
      throw error;
    }
  }

  private async commit(client: PoolClient): Promise<void> {
    const { command } = await client.query(quick('COMMIT')).catch(nameOutage);
    if (command !== 'COMMIT') throw new Error('A statement had failed, so PostgreSQL rolled the transaction back.');
  }
}

const quick = (text: string): QueryConfig => ({ text, query_timeout: OWN_TIMEOUT_MS }) as QueryConfig;

async function send<Row>(to: Pool | PoolClient, query: string | QueryConfig, values?: unknown[]): Promise<Rows<Row>> {
  return (await to.query(query, values).catch(nameOutage)) as unknown as Rows<Row>;
}

function nameOutage(error: Error): never {
  throw isTemporary(error) || error.message === 'Query read timeout' ? outageFrom(error) : error;
}
