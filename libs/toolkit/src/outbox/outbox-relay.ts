import { type Logger, withoutMessage } from '#platform';
import type { Call } from '../declare/call.js';
import type { DeclaredToolset } from '../declare/collect-tools.js';
import { inTime } from '../execute/invocation.js';
import { takeSome } from '../timed/take-some.js';
import type { DeliveryState, OutboxMessage, Outbox } from './outbox.js';

export const RELAY_MS = 250;
const SEND_TIMEOUT_MS = 10_000;
/** An outbox message whose executor died is taken by another after this long. */
const LEASE_MS = SEND_TIMEOUT_MS + 5000;
/** The pause after each failed try. After the try that follows the last, the outbox message is abandoned. */
const RETRY_SECONDS = [1, 5, 30, 300, 1800, 7200, 21_600, 57_600];

/** Stores what writes want sent, and sends what has been committed, at least once each. Every executor has one. */
export class OutboxRelay {
  constructor(
    private readonly senders: DeclaredToolset['senders'],
    private readonly outbox: Outbox,
    private readonly log: Logger,
  ) {}

  /** Within the write's transaction. A call's first outbox message has the call's key, and later ones are numbered. */
  async post({ key, userId }: Call, messages: Pick<OutboxMessage, 'sender' | 'payload'>[]): Promise<void> {
    for (const [n, message] of messages.entries()) {
      await this.outbox.add({ ...message, key: n === 0 ? key : `${key}-${n + 1}`, userId, createdAt: new Date() });
    }
  }

  async sendDue(now: Date): Promise<void> {
    if (this.senders.size === 0) return;
    const until = new Date(now.getTime() + LEASE_MS);
    const due = await takeSome(() => this.outbox.takeDue([...this.senders.keys()], now, until));
    await Promise.all(due.map(async (message) => this.outbox.record(message.key, await this.send(message))));
  }

  erase(userId: string): Promise<void> {
    return this.outbox.erase(userId);
  }

  private async send({
    key,
    sender,
    userId,
    payload,
    createdAt,
    tries,
  }: OutboxMessage & { tries: number }): Promise<DeliveryState> {
    const delivery = { key, userId, createdAt, signal: AbortSignal.timeout(SEND_TIMEOUT_MS) };
    try {
      await inTime(delivery, this.senders.get(sender)!(JSON.parse(payload), delivery));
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
