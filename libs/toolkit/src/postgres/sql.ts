import type { TransactionPool } from './transaction-pool.js';

export interface Rows<Row> {
  rows: Row[];
  rowCount: number | null;
}

/** Inject this in a toolset that has `postgres`. Within a write, each query joins its transaction by itself. */
export abstract class Sql {
  /** As `query` in the `pg` package. */
  abstract query<Row = Record<string, unknown>>(
    query: string | { text: string },
    values?: unknown[],
  ): Promise<Rows<Row>>;

  /** For work outside a write, which has one already. It runs `work` again after a conflict with another transaction. */
  abstract transaction<T>(work: () => Promise<T>): Promise<T>;
}

export interface PostgresOptions {
  /** For tools that use `Sql` alone. Such as `postgres://shop:password@127.0.0.1/shop`. */
  url?: string;
  /** In place of `url`: the pool that the app's ORM uses. The app ends it. */
  pool?: TransactionPool;
  /** A Prisma client on that pool whose query extensions await, unless it is itself a Nest provider. */
  prisma?: object;
  /** Makes the toolset's tables. It runs at each start, in a transaction, in one executor at a time. */
  setUp?(sql: Sql): Promise<unknown>;
}
