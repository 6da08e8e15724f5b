import { Inject, Injectable } from '@nestjs/common';
import { type Logger, type SharedDatabase, withoutMessage } from '#platform';
import { inTime } from '../execute/invocation.js';
import { LOG, SHARED, TOOLSET } from '../module/host.js';
import { ToolRegistry } from '../module/tool-registry.js';
import { takeSome } from '../timed/every.js';
import type { Toolset } from '../toolset.js';
import { type DeliveryState, type DueMessage, TransactionalStore } from './transactional-store.js';

export const RELAY_MS = 250;
const COUNT_MS = 3000;
const SEND_TIMEOUT_MS = 10_000;
/** An outbox message whose executor died is taken by another after this long. */
const LEASE_MS = SEND_TIMEOUT_MS + 5000;
/** The pause after each failed try. When these run out, the message is abandoned. */
const RETRY_SECONDS = [1, 5, 30, 300, 1800, 7200, 21_600, 57_600];

/** Sends the outbox messages that writes have committed, at least once each. Every executor runs one. */
@Injectable()
export class OutboxRelay {
  private countedAtMs = 0;

  constructor(
    private readonly registry: ToolRegistry,
    private readonly store: TransactionalStore,
    @Inject(TOOLSET) private readonly toolset: Toolset,
    @Inject(SHARED) private readonly shared: SharedDatabase,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  async sendDue(now: Date): Promise<void> {
    const { outbox } = this.store;
    const senders = [...this.registry.declared.senders.keys()];
    if (senders.length === 0) return;
    const until = new Date(now.getTime() + LEASE_MS);
    const due = await takeSome(() => outbox.takeDue(senders, now, until));
    await Promise.all(due.map(async (message) => outbox.record(message.key, await this.send(message))));
    if (Date.now() - this.countedAtMs >= COUNT_MS) await this.postCount();
  }

  /** Gateways cannot read a toolset's own store, and their metrics must show this while no executor is up. */
  private async postCount(): Promise<void> {
    this.countedAtMs = Date.now();
    const outboxWaiting = await this.store.outbox.countWaiting();
    await this.shared.toolsets.updateOne({ _id: this.toolset.name }, { $set: { outboxWaiting } });
  }

  private async send({ key, sender, userId, payload, createdAt, tries }: DueMessage): Promise<DeliveryState> {
    const delivery = { key, userId, createdAt, signal: AbortSignal.timeout(SEND_TIMEOUT_MS) };
    try {
      await inTime(delivery, this.registry.declared.senders.get(sender)!(JSON.parse(payload), delivery));
      return { status: 'delivered', dueAt: new Date() };
    } catch (error) {
      const pause = RETRY_SECONDS[tries - 1];
      const fields = { key, sender, tries, ...withoutMessage(error) };
      if (pause) this.log.warn({ ...fields, pauseSeconds: pause }, 'an outbox message was not sent; it is tried again');
      else this.log.error(fields, 'an outbox message was not sent; it is abandoned');
      return { status: pause ? 'waiting' : 'abandoned', dueAt: new Date(Date.now() + (pause ?? 0) * 1000) };
    }
  }
}
