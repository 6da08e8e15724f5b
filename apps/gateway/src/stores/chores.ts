import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Logger, repeat, type Repeating, within } from '#platform';
import { isStoreOutage, LOG, Stores } from './stores.js';

/** Background work that repeats until the gateway stops. */
@Injectable()
export class Chores implements OnModuleDestroy {
  private readonly running: Repeating[] = [];

  constructor(
    private readonly stores: Stores,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  onEachGateway(chore: string, periodMs: number, pass: () => Promise<unknown>): void {
    // An outage is reported once, by the connection that has it.
    const report = (err: unknown): void =>
      this.log[isStoreOutage(err) ? 'debug' : 'error']({ err, chore }, 'chore failed');
    this.running.push(repeat(periodMs, pass, report));
  }

  onOneGateway(chore: string, periodMs: number, pass: () => Promise<unknown>): void {
    this.onEachGateway(chore, periodMs, async () => (await this.stores.claimChore(chore, periodMs)) && pass());
  }

  async onModuleDestroy(): Promise<void> {
    await within(1000, Promise.all(this.running.map((chore) => chore.stop())));
  }
}
