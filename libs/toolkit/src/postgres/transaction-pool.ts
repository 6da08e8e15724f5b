import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import { callbackify } from 'node:util';
import type * as Pg from 'pg';
import { StartupError } from '#platform';
import { ENDED, type Query, type SharedTransaction } from './shared-transaction.js';

const TAKEN_OUTSIDE =
  'This connection was not taken from the pool during this write, so it cannot join it. Take one for each use, and release it.';
const OTHER_SESSION =
  'This pool has another user or other session settings than the one in "postgres", so it cannot join the write.';

/** The write that the running code belongs to. */
export interface Write {
  pool: TransactionPool;
  transaction: SharedTransaction;
}

const writes = new AsyncLocalStorage<Write | undefined>();

export const currentWrite = (): Write | undefined => writes.getStore();

export const duringWrite = <T>(write: Write, work: () => T): T => writes.run(write, work);

/** A socket's callbacks keep the context in which it was opened, so connections are opened and used outside any write. */
export const outsideWrite = <T>(work: () => T): T => writes.run(undefined, work);

/** `pg` is optional, so it may be missing until someone makes a pool. */
function loadPg(): typeof Pg {
  try {
    return createRequire(import.meta.url)('pg') as typeof Pg;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    class Pool {
      constructor() {
        throw new StartupError('PostgreSQL needs the package pg: run "npm install pg".');
      }
    }
    return { Pool } as unknown as typeof Pg;
  }
}

const pg = loadPg();
const Pool: typeof Pg.Pool = pg.Pool;

type ConnectCallback = (
  error: Error | undefined,
  client: Pg.PoolClient | undefined,
  release: Pg.PoolClient['release'],
) => void;

/**
 * A `pg.Pool` to give to an ORM and to a toolset's `postgres`. During a write, `connect()` and `query()` use that write's
 * connection, and `BEGIN`, `COMMIT` and `ROLLBACK` become savepoints. At any other time it is a plain pool.
 */
export class TransactionPool extends Pool {
  #target?: { database: string; session: string };
  readonly #guarded = new WeakSet<Pg.PoolClient>();

  override connect(): Promise<Pg.PoolClient>;
  override connect(callback: ConnectCallback): void;
  override connect(callback?: ConnectCallback): Promise<Pg.PoolClient> | void {
    const connecting = this.#checkOut();
    if (!callback) return connecting;
    connecting.then(
      (client) => callback(undefined, client, client.release),
      (error: Error) => callback(error, undefined, () => undefined),
    );
  }

  async #checkOut(): Promise<Pg.PoolClient> {
    const write = this.#write();
    if (!write) return this.#guard(await outsideWrite(() => super.connect()));
    if (write.transaction.isEnded) throw new Error(ENDED);
    if (write.pool !== this && !this.#hasSessionOf(write.pool)) throw new Error(OTHER_SESSION);
    return new BorrowedClient(write.transaction, () => this.#write()) as unknown as Pg.PoolClient;
  }

  /** The current write, if it is in this pool's database. TypeORM, for one, makes a pool of its own. */
  #write(): Write | undefined {
    const write = currentWrite();
    return write && (write.pool === this || write.pool.#describe().database === this.#describe().database)
      ? write
      : undefined;
  }

  #hasSessionOf(other: TransactionPool): boolean {
    const hasSetUp = (pool: TransactionPool): boolean =>
      pool.listenerCount('connect') > 0 || Boolean(pool.options.onConnect);
    const isAlike =
      this.#describe().session === other.#describe().session && this.options.types === other.options.types;
    return isAlike && !hasSetUp(this) && !hasSetUp(other);
  }

  /** A client that is never connected, which reads the URL, the fields and the PG* variables as a real one does. */
  #describe(): { database: string; session: string } {
    if (this.#target) return this.#target;
    const client = new pg.Client(this.options) as Pg.Client & { connectionParameters: { options?: string } };
    const { host, port, database, user, connectionParameters } = client;
    return (this.#target = {
      database: `${host}:${port}/${database}`,
      session: `${user} ${connectionParameters.options}`,
    });
  }

  /** A connection that a service holds on to would otherwise commit a write's changes by itself. */
  #guard(client: Pg.PoolClient): Pg.PoolClient {
    if (this.#guarded.has(client)) return client;
    this.#guarded.add(client);
    const query = client.query.bind(client) as (...args: QueryArguments) => unknown;
    client.query = ((...args: QueryArguments) =>
      this.#write()
        ? answer(args, () => Promise.reject(new Error(TAKEN_OUTSIDE)))
        : query(...args)) as typeof client.query;
    return client;
  }
}

/** What `connect()` gives during a write. It has no connection of its own, so it can never reach a later write's. */
class BorrowedClient extends EventEmitter {
  readonly escapeIdentifier = pg.escapeIdentifier;
  readonly escapeLiteral = pg.escapeLiteral;

  constructor(
    private readonly transaction: SharedTransaction,
    private readonly currentWrite: () => Write | undefined,
  ) {
    super();
  }

  query(...args: QueryArguments): unknown {
    const current = this.currentWrite()?.transaction ?? this.transaction;
    return answer(args, (query, values) =>
      current === this.transaction ? current.query(this, query, values) : Promise.reject(new Error(TAKEN_OUTSIDE)),
    );
  }

  readonly release = (error?: Error | boolean): void => this.transaction.release(this, Boolean(error));
}

type Callback = (error: Error | null, result?: unknown) => void;
type QueryArguments = [query: Query, values?: unknown[] | Callback, callback?: Callback];

/** Gives the outcome of `run` in the form that the caller of `query` chose: a promise, a callback or a cursor. */
function answer(
  [query, second, third]: QueryArguments,
  run: (query: Query, values?: unknown[]) => Promise<unknown>,
): unknown {
  const values = typeof second === 'function' ? undefined : second;
  const config = query as { callback?: Callback; submit?: unknown; handleError(error: unknown): void };
  const callback = typeof second === 'function' ? second : (third ?? config.callback);
  if (config.submit) {
    config.callback = callback;
    run(query).catch((error: unknown) => config.handleError(error));
    return query;
  }
  if (!callback) return run(query, values);
  const withoutCallback = config.callback ? ({ ...config, callback: undefined } as unknown as Query) : query;
  return callbackify(() => run(withoutCallback, values))(callback);
}
