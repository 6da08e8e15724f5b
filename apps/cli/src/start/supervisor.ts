import { setTimeout as sleep } from 'node:timers/promises';
import type { Progress, Service } from '../servers/index.js';

const MAX_CRASHES = 5;
const CRASH_WINDOW_MS = 60_000;

/** Keeps services running, and stops them in the reverse of the order in which they started. */
export class Supervisor {
  /** Rejects when a service cannot be kept running. */
  readonly failure: Promise<never>;
  private giveUp!: (error: unknown) => void;
  private readonly stages: Service[][] = [];
  private stopping = false;

  constructor(
    private readonly report: Progress,
    private readonly stopGraceMs?: number,
    private readonly restartDelayMs = 500,
  ) {
    this.failure = new Promise((_, reject) => (this.giveUp = reject));
  }

  /** Starts services side by side, and waits until all are ready. */
  async start(...services: Service[]): Promise<void> {
    if (this.stopping) throw new Error('Stopped while starting.');
    this.stages.push(services);
    for (const service of services) this.watch(service);
    await Promise.all(services.map((service) => service.start()));
  }

  async stop(): Promise<void> {
    this.stopping = true;
    for (const stage of this.stages.toReversed()) {
      await Promise.all(stage.map((service) => service.stop(this.stopGraceMs)));
    }
  }

  private watch(service: Service): void {
    const { name, logFile } = service.spec;
    let crashedAt: number[] = [];
    const revive = async (how: string): Promise<void> => {
      if (this.stopping) return;
      crashedAt = [...crashedAt.filter((at) => Date.now() - at < CRASH_WINDOW_MS), Date.now()];
      if (crashedAt.length >= MAX_CRASHES) {
        throw new Error(`${name} ended ${MAX_CRASHES} times within a minute. ${service.lastWords()}`);
      }
      this.report(`${name} ended (${how}), and is being started again. Its log is ${logFile}`);
      await sleep(this.restartDelayMs * crashedAt.length);
      if (!this.stopping) await service.start().catch(() => revive('while starting'));
    };
    service.onCrash = (how) => void revive(how).catch(this.giveUp);
  }
}
