import { setTimeout as sleep } from 'node:timers/promises';
import {
  Inject,
  Injectable,
  InjectModel,
  Logger,
  type Model,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from 'tallyline/toolkit';
import { type Notification, notificationModel } from './notification.js';
import { post, REQUEST_TIMEOUT_MS, WEBHOOK, type Webhook } from './webhook.js';

const IDLE_MS = 250;
/** A notification whose courier died is taken by another after this long. */
const LEASE_MS = REQUEST_TIMEOUT_MS + 5000;

/** Sends what the outbox holds, at least once each. Every executor runs one. */
@Injectable()
export class Courier implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly log = new Logger(Courier.name);
  private stopping = false;
  private working?: Promise<void>;

  constructor(
    @InjectModel(notificationModel.name) private readonly outbox: Model<Notification>,
    @Inject(WEBHOOK) private readonly webhook: Webhook,
  ) {}

  onApplicationBootstrap(): void {
    this.working = this.work();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    await this.working;
  }

  private async work(): Promise<void> {
    while (!this.stopping) {
      try {
        const due = await this.takeDue();
        await (due ? this.deliver(due) : sleep(IDLE_MS));
      } catch (error) {
        this.log.warn(`the outbox is out of reach: ${(error as Error).name}`);
        await sleep(IDLE_MS);
      }
    }
  }

  private takeDue(): Promise<Notification | null> {
    return this.outbox.findOneAndUpdate(
      { status: 'waiting', dueAt: { $lte: new Date() } },
      { dueAt: new Date(Date.now() + LEASE_MS), $inc: { tries: 1 } },
      { sort: { dueAt: 1 }, returnDocument: 'after' },
    );
  }

  private async deliver({ _id, userId, text, createdAt, tries }: Notification): Promise<void> {
    const payload = { type: 'tickets.notification', timestamp: createdAt, data: { userId, text } };
    const next = await post(this.webhook, _id, payload).then(
      () => ({ status: 'delivered' }) as const,
      (error: Error) => this.afterFailure(_id, tries, error),
    );
    await this.outbox.updateOne({ _id, status: 'waiting' }, next);
  }

  private afterFailure(id: string, tries: number, error: Error): Partial<Notification> {
    const failed = `try ${tries} of notification ${id} failed: ${error.cause ?? error.message}`;
    const pause = this.webhook.retrySeconds[tries - 1];
    if (pause === undefined) {
      this.log.error(`${failed}; it is abandoned`);
      return { status: 'abandoned' };
    }
    this.log.warn(`${failed}; the next is in ${pause} s`);
    return { dueAt: new Date(Date.now() + pause * 1000) };
  }
}
