import { OUTCOME_LIFETIME_MS, type ToolResult } from '#contracts';
import { within } from '#platform';
import { ERASED, type OpenTransaction, type Receipts, type WriteTransaction } from '../store/transactional-store.js';
import { PostgresOutage } from './errors.js';
import type { Postgres } from './postgres.js';
import type { PostgresOutbox } from './postgres-outbox.js';

export const RECEIPTS_TABLE = `
  CREATE TABLE tallyline_receipts (
    toolset text, key text, user_id text, result text NOT NULL, created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (toolset, key)
  );
  CREATE INDEX ON tallyline_receipts (user_id);
  CREATE INDEX ON tallyline_receipts (created_at)`;

/** Longer than a statement may take. A receipt waits beyond that only for a cursor or a transaction that was left open. */
const MAX_INSERT_MS = 70_000;

export class PostgresReceipts implements Receipts {
  private readonly insert: string;

  constructor(
    private readonly postgres: Postgres,
    private readonly table: string,
    private readonly outbox: PostgresOutbox,
    /** Tells this toolset's rows from others' in the same table. */
    private readonly toolset: string,
    /** The prefix of the `application_name` of all the toolset's transactions. */
    private readonly family: string,
  ) {
    this.insert = `INSERT INTO ${table} (toolset, key, user_id, result) VALUES ($1, $2, $3, $4)`;
  }

  async find(key: string): Promise<ToolResult | null> {
    const { rows } = await this.postgres.own<{ result: string }>(
      `SELECT result FROM ${this.table} WHERE toolset = $1 AND key = $2`,
      [this.toolset, key],
    );
    return rows[0] ? (JSON.parse(rows[0].result) as ToolResult) : null;
  }

  async commit(
    key: string,
    userId: string,
    write: (transaction: WriteTransaction) => Promise<ToolResult>,
  ): Promise<ToolResult> {
    try {
      return await this.postgres.transaction(async () => {
        const result = await write({
          isUsed: () => this.postgres.isUsed,
          addMessage: (message) => inserted(this.outbox.add(message)),
        });
        await inserted(this.postgres.query(this.insert, [this.toolset, key, userId, JSON.stringify(result)]));
        return result;
      });
    } catch (error) {
      // If another delivery has committed, this one fails: on the receipt's key, or earlier on the tool's own rows.
      const winner = error instanceof PostgresOutage ? null : await this.find(key);
      if (winner) return winner;
      throw error;
    }
  }

  async settle(key: string, userId: string, result: ToolResult): Promise<ToolResult> {
    const values = [this.toolset, key, userId, JSON.stringify(result)];
    const { rowCount } = await this.postgres.own(`${this.insert} ON CONFLICT DO NOTHING`, values);
    return rowCount ? result : (await this.find(key))!;
  }

  async blank(userId: string): Promise<void> {
    await this.postgres.query(
      `UPDATE ${this.table} SET user_id = NULL, result = $3 WHERE toolset = $1 AND user_id = $2`,
      [this.toolset, userId, JSON.stringify(ERASED)],
    );
  }

  async openTransactions(): Promise<OpenTransaction[]> {
    const { rows } = await this.postgres.own<{ pid: number; name: string }>(
      `SELECT pid, application_name AS name FROM pg_stat_activity
       WHERE xact_start IS NOT NULL AND starts_with(application_name, $1)`,
      [this.family],
      { spare: true },
    );
    // The name is checked again, in case the process id has passed to another connection.
    const end = 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND application_name = $2';
    return rows.map(({ pid, name }) => ({
      executorId: name.slice(this.family.length),
      end: () => this.postgres.own(end, [pid, name], { spare: true }),
    }));
  }

  async removeExpired(now: Date): Promise<void> {
    await this.postgres.query(`DELETE FROM ${this.table} WHERE toolset = $1 AND created_at < $2`, [
      this.toolset,
      new Date(now.getTime() - OUTCOME_LIFETIME_MS),
    ]);
  }
}

async function inserted(insertion: Promise<unknown>): Promise<void> {
  if (!(await within(MAX_INSERT_MS, insertion))) throw new Error('The write left a cursor or a transaction open.');
}
