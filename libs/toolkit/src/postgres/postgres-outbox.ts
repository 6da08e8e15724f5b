import { OUTCOME_LIFETIME_MS } from '#contracts';
import type { DeliveryState, DueMessage, OutboxMessage, Outbox } from '../store/transactional-store.js';
import type { Postgres } from './postgres.js';

export const OUTBOX_TABLE = `
  CREATE TABLE tallyline_outbox (
    toolset text, key text, sender text NOT NULL, user_id text NOT NULL, payload text NOT NULL,
    created_at timestamptz NOT NULL, status text NOT NULL DEFAULT 'waiting', tries integer NOT NULL DEFAULT 0,
    due_at timestamptz NOT NULL,
    PRIMARY KEY (toolset, key)
  );
  CREATE INDEX ON tallyline_outbox (status, due_at);
  CREATE INDEX ON tallyline_outbox (user_id)`;

export class PostgresOutbox implements Outbox {
  constructor(
    private readonly postgres: Postgres,
    private readonly table: string,
    private readonly toolset: string,
  ) {}

  async add({ key, sender, userId, payload, createdAt }: OutboxMessage): Promise<void> {
    await this.postgres.query(
      `INSERT INTO ${this.table} (toolset, key, sender, user_id, payload, created_at, due_at)
       VALUES ($1, $2, $3, $4, $5, $6, $6)`,
      [this.toolset, key, sender, userId, payload, createdAt],
    );
  }

  async takeDue(senders: string[], now: Date, until: Date): Promise<DueMessage | null> {
    const { rows } = await this.postgres.own<DueMessage>(
      `UPDATE ${this.table} SET due_at = $4, tries = tries + 1 WHERE toolset = $1 AND key = (
         SELECT key FROM ${this.table} WHERE toolset = $1 AND sender = ANY($2) AND status = 'waiting' AND due_at <= $3
         ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED
       ) RETURNING key, sender, user_id AS "userId", payload, created_at AS "createdAt", tries`,
      [this.toolset, senders, now, until],
    );
    return rows[0] ?? null;
  }

  async record(key: string, { status, dueAt }: DeliveryState): Promise<void> {
    await this.postgres.own(
      `UPDATE ${this.table} SET status = $3, due_at = $4 WHERE toolset = $1 AND key = $2 AND status = 'waiting'`,
      [this.toolset, key, status, dueAt],
    );
  }

  async countWaiting(): Promise<number> {
    const { rows } = await this.postgres.own<{ count: string }>(
      `SELECT count(*) FROM ${this.table} WHERE toolset = $1 AND status = 'waiting'`,
      [this.toolset],
    );
    return Number(rows[0]!.count);
  }

  async erase(userId: string): Promise<void> {
    await this.postgres.query(`DELETE FROM ${this.table} WHERE toolset = $1 AND user_id = $2`, [this.toolset, userId]);
  }

  async removeExpired(now: Date): Promise<void> {
    await this.postgres.query(
      `DELETE FROM ${this.table} WHERE toolset = $1 AND status IN ('delivered', 'abandoned') AND due_at < $2`,
      [this.toolset, new Date(now.getTime() - OUTCOME_LIFETIME_MS)],
    );
  }
}
