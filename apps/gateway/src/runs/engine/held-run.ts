import type { Run } from '../logic/run.js';
import type { RunChanges, Transition } from './run-changes.js';

/** Stores a change, with `next` on top of it. `streamed` is the reply text that has already gone out as events. */
export type Save = (next: Transition, streamed?: string) => Promise<Run | null>;

/** The run as a step holds it. The model may be asked about it while it is still on its way to MongoDB. */
export class HeldRun {
  private timer?: NodeJS.Timeout;
  private unsaved?: Save;
  /** It gives null once the run has been deleted. */
  private saving: Promise<Run | null>;

  constructor(
    private readonly changes: RunChanges,
    read: Run,
  ) {
    this.saving = Promise.resolve(read);
  }

  /**
   * Makes a save within `ms`, or as one write with the next change if that comes sooner. It is only for what a crash
   * cannot lose: a message that is not yet acknowledged, or results, which are also in their receipts.
   */
  saveWithin(ms: number, save: Save): void {
    this.unsaved = save;
    // Whoever asks for the run next meets the error.
    this.timer = setTimeout(() => void this.stored().catch(() => undefined), ms);
  }

  change(next: Transition, streamed?: string): Promise<Run | null> {
    const { unsaved } = this;
    clearTimeout(this.timer);
    this.unsaved = undefined;
    return (this.saving =
      unsaved?.(next, streamed) ?? this.saving.then((run) => run && this.changes.apply(run, next, streamed)));
  }

  stored(): Promise<Run | null> {
    return this.unsaved ? this.change((run) => run) : this.saving;
  }
}
