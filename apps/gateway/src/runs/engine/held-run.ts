import type { Run } from '../logic/run.js';
import type { RunChanges, Transition } from './run-changes.js';

/** About as long as a person takes to notice. */
const GATHER_MS = 100;

/** The run as a step holds it. The model may be asked about it while it is still on its way to MongoDB. */
export class HeldRun {
  private timer?: NodeJS.Timeout;
  private unsaved?: { read: Run; transition: Transition };

  /** `saving` gives null once the run has been deleted. */
  constructor(
    private readonly changes: RunChanges,
    private saving: Promise<Run | null>,
  ) {}

  /**
   * Stores a change shortly, or together with the next one if that comes sooner.
   * It is only for what a crash cannot lose, such as results, which are also in their receipts.
   */
  changeSoon(read: Run, transition: Transition): void {
    this.unsaved = { read, transition };
    // Whoever asks for the run next meets the error.
    this.timer = setTimeout(() => void this.stored().catch(() => undefined), GATHER_MS);
  }

  /** `streamed` is the reply text that this step has already sent as events. */
  change(next: Transition, streamed: string): Promise<Run | null> {
    const unsaved = this.takeUnsaved();
    return (this.saving = unsaved
      ? this.changes.apply(unsaved.read, (run, rules) => next(unsaved.transition(run, rules), rules), streamed)
      : this.saving.then((run) => run && this.changes.apply(run, next, streamed)));
  }

  stored(): Promise<Run | null> {
    const unsaved = this.takeUnsaved();
    if (unsaved) this.saving = this.changes.apply(unsaved.read, unsaved.transition);
    return this.saving;
  }

  private takeUnsaved(): HeldRun['unsaved'] {
    const { unsaved } = this;
    clearTimeout(this.timer);
    this.unsaved = undefined;
    return unsaved;
  }
}
