import { setImmediate } from 'node:timers/promises';
import type { QueryConfig, QueryResult, Submittable } from 'pg';
import { isConflict, isTemporary, outageFrom, stateOf } from './errors.js';
import {
  type Isolation,
  ISOLATION_LEVELS,
  isPlain,
  localSettingsIn,
  parseStatements,
  type SqlStatement,
  takesSessionLock,
} from './statements.js';
import { type Holder, StatementQueue } from './statement-queue.js';

export const ENDED = 'The transaction of this call has ended.';
const ABORTED = 'A statement had failed, so its transaction could not commit.';
const LEFT_OPEN = 'A transaction was begun and not ended. Await it, and keep its statements on one client.';
const TOOK_OTHERS =
  "A transaction was rolled back, and took with it changes that other code had made through the pool meanwhile. Make those before or after the transaction, or through the transaction's own client.";
const READ_ONLY_STATE = '25006';

/** A service asked for a stricter level after the write's first query, so the write must begin again at that level. */
export class NeedsIsolation extends Error {
  constructor(readonly isolation: Isolation) {
    super(`The write begins again, as ${isolation}.`);
  }
}

/** A borrower's own transaction, which is a savepoint in the write's. */
interface Nested extends Holder {
  savepoint: string;
  readOnly: boolean;
  hasChanges: boolean;
  /** Other borrowers have made changes in it, which they believe to be committed. */
  holdsOthers: boolean;
  /** The earlier values of what it has changed with SET LOCAL. Releasing a savepoint does not restore them. */
  settings: Map<string, string | null>;
}

export type Query = string | QueryConfig | Submittable;

/** Sends one query on the write's connection. A cursor is returned at once, and reports to its own reader. */
export type Send = (query: QueryConfig, values?: unknown[]) => Promise<QueryResult>;

/** One write's transaction, shared by all who borrow a connection from the pool during that write. */
export class SharedTransaction {
  isUsed = false;
  isEnded = false;
  tookSessionLock = false;
  /** A conflict or outage that occurred. The write is retried, even if a service caught the error. */
  setback?: Error;
  /** Why the write must not commit, even if its tool returns. */
  private fault?: Error;
  private readonly nested: Nested[] = [];
  private readonly queue = new StatementQueue(() => this.nested.at(-1));
  /** Each borrower's last unfinished query, since its queries run in order. */
  private readonly lastQueries = new Map<object, Promise<unknown>>();
  private tick?: Promise<void>;

  constructor(
    private readonly connection: Send,
    private isolation: Isolation,
    private readonly beginAt: (isolation: Isolation) => string,
  ) {}

  get isBusy(): boolean {
    return this.queue.isBusy;
  }

  query(owner: object, query: Query, values?: unknown[]): Promise<unknown> {
    if (this.isEnded) return Promise.reject(new Error(ENDED));
    return this.inOrder(owner, () => this.run(owner, query, values));
  }

  /** A pool closes a connection that is released with an error, which rolls back. Without one, it is a bug. */
  release(owner: object, isBroken: boolean): void {
    if (!this.lastQueries.has(owner) && !this.transactionOf(owner)) return;
    const close = async (): Promise<void> => {
      if (!this.transactionOf(owner)) return;
      if (!isBroken) this.fault ??= new Error(LEFT_OPEN);
      await this.run(owner, 'ROLLBACK');
    };
    this.inOrder(owner, close).catch(() => undefined);
  }

  /** Waits for an event-loop tick that no other write or request shares. */
  ownTick(): Promise<void> {
    return (this.tick ??= setImmediate().then(() => void (this.tick = undefined)));
  }

  /** Takes no more queries, and waits for those that were not awaited. Rejects if the write must not commit. */
  async finish(): Promise<void> {
    this.isEnded = true;
    if (this.nested.length > 0) this.fault ??= new Error(LEFT_OPEN);
    else await Promise.allSettled(this.lastQueries.values());
    const error = this.setback ?? this.fault;
    if (error) throw error;
  }

  /** Refuses every query that has not been sent. */
  abandon(): void {
    this.isEnded = true;
    this.setback ??= new Error(ENDED);
    this.queue.stopOrdering();
  }

  private inOrder<T>(owner: object, work: () => Promise<T>): Promise<T> {
    const before = this.lastQueries.get(owner);
    const result = before ? before.then(work, work) : work();
    const forget = (): void => void (this.lastQueries.get(owner) === result && this.lastQueries.delete(owner));
    this.lastQueries.set(owner, result);
    result.then(forget, forget);
    return result;
  }

  private async run(owner: object, query: Query, given?: unknown[]): Promise<unknown> {
    const { text = '', values = given } = typeof query === 'string' ? { text: query } : (query as QueryConfig);
    const statements = parseStatements(text);
    const runAs = (statement: SqlStatement, sent: Query): Promise<unknown> =>
      this.queue.take(owner, statement.kind, () => this.execute(owner, statement, sent, given ?? values));

    // With values, the server itself refuses more than one statement.
    if (statements.every(isPlain) || (statements.length > 1 && values?.length)) {
      return runAs({ text, kind: statements.every(({ kind }) => kind === 'read') ? 'read' : 'change' }, query);
    }
    const results = [];
    for (const statement of statements) {
      const options = typeof query === 'string' ? {} : query;
      results.push(await runAs(statement, { ...options, name: undefined, text: statement.text }));
    }
    return results.length === 1 ? results[0] : results;
  }

  private async execute(owner: object, statement: SqlStatement, query: Query, values?: unknown[]): Promise<unknown> {
    const own = this.transactionOf(owner);
    switch (statement.kind) {
      case 'begin':
        if (!own) await this.begin(owner, statement);
        return resultOf('BEGIN');
      case 'set-transaction':
        await this.requireIsolation(statement.isolation);
        if (own && statement.readOnly) await this.send('SET TRANSACTION READ ONLY').then(() => (own.readOnly = true));
        return resultOf('SET');
      case 'commit':
        if (own) await this.commit(own);
        return resultOf('COMMIT');
      case 'rollback':
        if (own) await this.rollBack(own);
        return resultOf('ROLLBACK');
      case 'unsupported':
        throw new Error('A write is one transaction, so it cannot prepare or chain transactions.');
      default:
        return this.pass(owner, statement, query, values);
    }
  }

  private async pass(owner: object, { text, kind }: SqlStatement, query: Query, values?: unknown[]): Promise<unknown> {
    this.isUsed = true;
    this.tookSessionLock ||= takesSessionLock(text);
    const top = this.nested.at(-1);
    if (!top) return this.send(query, values);
    for (const name of localSettingsIn(text, values).filter((each) => !top.settings.has(each))) {
      const { rows } = await this.send('SELECT current_setting($1, true) AS value', [name]);
      top.settings.set(name, (rows[0] as { value: string | null }).value);
    }
    const result = await this.send(query, values);
    top.isAborted = false;
    if (kind === 'change') {
      top.hasChanges = true;
      top.holdsOthers ||= top.owner !== owner;
    }
    if (kind === 'rollback-to' && top.holdsOthers) this.fault ??= new Error(TOOK_OTHERS);
    return result;
  }

  private async begin(owner: object, { isolation, readOnly = false }: SqlStatement): Promise<void> {
    await this.requireIsolation(isolation);
    if (this.isEnded) throw new Error(ENDED);
    const nested: Nested = {
      ...{ owner, readOnly, savepoint: `tallyline_${this.nested.length + 1}`, settings: new Map() },
      ...{ openedAfter: Infinity, activeAt: 0, isAborted: false, hasChanges: false, holdsOthers: false },
    };
    this.nested.push(nested);
    try {
      await this.send(openingOf(nested));
      nested.openedAfter = this.queue.asked;
    } catch (error) {
      this.nested.pop();
      throw error;
    }
  }

  private async commit(own: Nested): Promise<void> {
    try {
      // PostgreSQL would roll back and report no error, and the service would go on as if it had committed.
      if (own.isAborted) throw new Error(ABORTED);
      if (own.settings.size > 0) {
        const restore = 'SELECT set_config(name, value, true) FROM unnest($1::text[], $2::text[]) AS old (name, value)';
        await this.send(restore, [[...own.settings.keys()], [...own.settings.values()]]);
      }
      await this.send(`RELEASE SAVEPOINT ${own.savepoint}`);
    } catch (error) {
      this.fault ??= error as Error;
      await this.rollBack(own);
      throw error;
    }
    this.nested.pop();
    const outer = this.nested.at(-1);
    if (outer && own.hasChanges) outer.hasChanges = outer.holdsOthers = true;
  }

  private async rollBack(own: Nested): Promise<void> {
    if (own.holdsOthers) this.fault ??= new Error(TOOK_OTHERS);
    try {
      if (!this.setback) await this.send(`ROLLBACK TO SAVEPOINT ${own.savepoint}; RELEASE SAVEPOINT ${own.savepoint}`);
    } finally {
      this.nested.pop();
    }
  }

  /** A transaction's level is fixed by its first query, and a savepoint cannot have another. */
  private async requireIsolation(isolation: Isolation | undefined): Promise<void> {
    if (!isolation || ISOLATION_LEVELS.indexOf(isolation) <= ISOLATION_LEVELS.indexOf(this.isolation)) return;
    if (this.isUsed) throw (this.setback ??= new NeedsIsolation(isolation));
    this.isolation = isolation;
    await this.send(['ROLLBACK', this.beginAt(isolation), ...this.nested.map(openingOf)].join('; '));
  }

  private async send(query: Query, values?: unknown[]): Promise<QueryResult> {
    if (this.setback) throw this.setback;
    const top = this.nested.at(-1);
    try {
      return await this.connection(query as QueryConfig, values);
    } catch (error) {
      // A demoted primary refuses a change with the same code as a transaction that asked to be read-only.
      const isOwnReadOnly = stateOf(error) === READ_ONLY_STATE && this.nested.some(({ readOnly }) => readOnly);
      if (isConflict(error)) this.setback ??= error as Error;
      else if (isTemporary(error) && !isOwnReadOnly) this.setback ??= outageFrom(error);
      else if (top && stateOf(error)) top.isAborted = true;
      throw error;
    }
  }

  private transactionOf(owner: object): Nested | undefined {
    return this.nested.find((nested) => nested.owner === owner);
  }
}

const openingOf = ({ savepoint, readOnly }: Nested): string =>
  `SAVEPOINT ${savepoint}${readOnly ? '; SET TRANSACTION READ ONLY' : ''}`;

const resultOf = (command: string): QueryResult => ({ command, rowCount: null, oid: 0, rows: [], fields: [] });
