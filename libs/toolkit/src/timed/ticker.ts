import { Inject, Injectable } from '@nestjs/common';
import type { Connection } from 'mongoose';
import { type Logger, repeat, type Repeating, withoutMessage } from '#platform';
import { ExternalCalls, FOLLOW_UP_MS } from '../external/external-calls.js';
import { LOG } from '../module/host.js';
import { CONNECTION } from '../module/stores.module.js';
import { ToolRegistry } from '../module/tool-registry.js';
import { inTransaction } from '../store/mongo-store.js';
import { OutboxRelay, RELAY_MS } from '../store/outbox-relay.js';
import { TransactionalStore } from '../store/transactional-store.js';
import { Presence } from '../transport/presence.js';
import type { TimedWork } from './every.js';

/** Runs the toolset's `@Every` methods, and the toolkit's own timed work. */
@Injectable()
export class Ticker {
  private readonly stopping = new AbortController();
  private timers: Repeating[] = [];

  constructor(
    private readonly registry: ToolRegistry,
    private readonly external: ExternalCalls,
    private readonly relay: OutboxRelay,
    private readonly store: TransactionalStore,
    private readonly presence: Presence,
    @Inject(CONNECTION) private readonly connection: Connection,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  start(): void {
    this.timers = this.works.map((work) =>
      repeat(
        work.pauseMs,
        () => this.run(work, new Date()),
        (error) => this.log.error({ work: work.name, ...withoutMessage(error) }, 'timed work threw'),
      ),
    );
  }

  /** Runs each method once, and rejects with what the first of them throws. */
  async tick(now: Date): Promise<void> {
    for (const work of this.works) await this.run(work, now);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.timers.map((timer) => timer.stop()));
  }

  private get works(): TimedWork[] {
    return [
      ...this.registry.declared.timed,
      { name: 'unknown outcomes', pauseMs: FOLLOW_UP_MS, run: ({ now }) => this.external.followUp(now) },
      { name: 'outbox', pauseMs: RELAY_MS, run: ({ now }) => this.relay.sendDue(now) },
      ...(this.store.upkeep ?? []),
    ];
  }

  private run(work: TimedWork, now: Date): Promise<unknown> {
    return this.presence.whileWorking(() =>
      work.run({ now, signal: this.stopping.signal, transaction: (write) => inTransaction(this.connection, write) }),
    );
  }
}
