import { Injectable } from '@nestjs/common';
import { EventLog, type LoggedEvent } from '#platform';
import { isSettled, type Run } from '../logic/run.js';
import { RunStore } from '../store/run-store.js';
import { contentOf, eventsBetween, type RunLogEvent } from '../views/events-between.js';
import { viewOfRun } from '../views/run-view.js';
import { GATHER_MS } from './reply-writer.js';
import { RunSignals, type Signal } from './run-signals.js';

/** Proxies cut a silent request at 60 s. */
export const MAX_WAIT_MS = 25_000;
const IDLE_TICK_MS = 5000;
/** A run's last events are written just after it is stored. If they take longer than this, their gateway has died. */
const LAST_EVENTS_MS = 1500;
const BATCH = 100;

export interface RunEvent {
  id: string;
  event: string;
  data: unknown;
}

/** Follows a run for a client, wherever its steps are taken. A client that is slow or gone costs the run nothing. */
@Injectable()
export class RunFollower {
  constructor(
    private readonly store: RunStore,
    private readonly signals: RunSignals,
    private readonly eventLog: EventLog,
  ) {}

  /** The run once it has settled, or as it stands when the wait ends. */
  async wait(
    start: Run,
    {
      waitMs = MAX_WAIT_MS,
      until = isSettled,
      ...following
    }: Following & { waitMs?: number; until?: (run: Run) => boolean },
  ): Promise<Run> {
    if (until(start) || waitMs <= 0) return start;
    const endsAt = Date.now() + waitMs;
    const watch = new RunWatch(this.signals, this.store, start, following);
    try {
      while (watch.run && !until(watch.run) && !watch.isOver && Date.now() < endsAt)
        await watch.next(Math.min(IDLE_TICK_MS, endsAt - Date.now()));
      if (Date.now() >= endsAt) await watch.reload();
      return watch.run ?? start;
    } finally {
      watch.close();
    }
  }

  /**
   * The run's events after `lastEventId`, ending with `run`, and a null now and then while nothing happens.
   * It ends early, with no `run`, when this gateway stops or the run is deleted.
   */
  async *events(
    start: Run,
    { gone, lastEventId = '0-0' }: Following & { lastEventId?: string },
  ): AsyncGenerator<RunEvent | null> {
    const watch = new RunWatch(this.signals, this.store, start, { gone, everyEvent: true });
    const filter = new EventFilter();
    let cursor = '0-0';
    let end = { id: '', version: 0 };
    let mended = false;
    try {
      for (let { run } = watch; run; { run } = watch) {
        const batch = await this.read(run.id, cursor).catch(() => []);
        if (cursor === '0-0' && lastEventId !== '0-0' && batch[0] && isAfter(batch[0].id, lastEventId))
          filter.text = null;
        for (const logged of batch) {
          const { id, name: event, data } = logged;
          cursor = id;
          if (event === 'run') end = { id, ...(data as { version: number }) };
          else if (filter.admits(logged) && isAfter(id, lastEventId)) yield { id, event, data };
        }
        if (batch.length === BATCH) continue;

        const isLogComplete =
          end.version === run.version ||
          (end.version < run.version && Date.now() - run.updatedAt.getTime() > LAST_EVENTS_MS);
        if (isSettled(run) && isLogComplete) {
          // A crash or an outage can lose events, so they are written again from the stored run, unless all have
          // expired.
          const hasHole = end.version !== run.version || filter.text !== (run.reply ?? '');
          if (hasHole && cursor !== '0-0' && !mended) {
            mended = true;
            await this.eventLog.append(run.id, eventsBetween(null, run));
            continue;
          }
          return yield {
            id: end.version === run.version ? end.id : `${run.updatedAt.getTime()}-999999`,
            event: 'run',
            data: viewOfRun(run),
          };
        }
        if (watch.isOver) return;
        if (isSettled(run)) await watch.next(LAST_EVENTS_MS / 3);
        else while (!(await watch.next(IDLE_TICK_MS))) yield null;
      }
    } finally {
      watch.close();
    }
  }

  /**
   * For a client that draws a run from its stored state. It gives the run, then the events of its steps from that state
   * on, and the run again once it has settled or this gateway stops. A null comes now and then while nothing happens.
   */
  async *progress(start: Run, following: Following): AsyncGenerator<{ run: Run } | { event: LoggedEvent } | null> {
    // A run that settles before any text could be sent needs no subscription and no read of its log.
    const first = await this.wait(start, { ...following, waitMs: GATHER_MS });
    yield { run: first };
    if (isSettled(first)) return;

    const watch = new RunWatch(this.signals, this.store, first, { gone: following.gone, everyEvent: true });
    const filter = new EventFilter();
    let cursor = '0-0';
    try {
      while (watch.run && !isSettled(watch.run) && !watch.isOver) {
        const batch = await this.read(first.id, cursor).catch(() => []);
        for (const event of batch) {
          cursor = event.id;
          if (filter.admits(event) && (event.fencingToken ?? Infinity) >= first.fencingToken) yield { event };
        }
        if (batch.length < BATCH) while (!(await watch.next(IDLE_TICK_MS))) yield null;
      }
      if (watch.run) yield { run: watch.run };
    } finally {
      watch.close();
    }
  }

  /** A large event holds only a reference, and is filled in here from the stored run. */
  private async read(runId: string, cursor: string): Promise<(RunLogEvent & { id: string })[]> {
    const batch: (RunLogEvent & { id: string })[] = await this.eventLog.read(runId, cursor, BATCH);
    if (!batch.some(({ stored }) => stored)) return batch;
    const run = await this.store.find(runId);
    return run ? batch.map((event) => (event.stored ? { ...event, data: contentOf(event, run) } : event)) : [];
  }
}

export interface Following {
  /** Aborted when the client has gone. */
  gone: AbortSignal;
  /** The run was created by this request, so it cannot have changed yet. */
  isNew?: boolean;
}

/** Keeps one request's copy of a run up to date. */
class RunWatch {
  /** Null once it has been deleted. */
  run: Run | null;
  /** The stored run may differ from `run`. */
  private stale = false;
  private signalled = false;
  private wake?: () => void;
  private readonly gone: AbortSignal;
  readonly close: () => void;

  constructor(
    private readonly signals: RunSignals,
    private readonly store: RunStore,
    run: Run,
    { gone, isNew, everyEvent = false }: Following & { everyEvent?: boolean },
  ) {
    this.run = run;
    this.gone = gone;
    this.close = signals.listen({
      runId: run.id,
      everyEvent,
      version: () => this.run?.version,
      take: (signal) => this.take(signal),
    });
    if (!isNew) this.take('stale');
    gone.addEventListener('abort', () => this.take('event'), { once: true });
  }

  get isOver(): boolean {
    return this.gone.aborted || this.signals.isStopping;
  }

  /** Waits until the run changes or has a new event. False where neither happened within `ms`. */
  async next(ms: number): Promise<boolean> {
    if (!this.signalled && !this.isOver) {
      const timer = setTimeout(() => this.wake?.(), ms);
      await new Promise<void>((resolve) => (this.wake = resolve));
      clearTimeout(timer);
    }
    const { signalled, stale } = this;
    this.signalled = this.stale = false;
    if (stale) await this.reload();
    return signalled;
  }

  /** During an outage the last known copy is kept, and the request goes on waiting. */
  async reload(): Promise<void> {
    const stored = this.run && (await this.store.find(this.run.id).catch(() => this.run));
    if (!stored || stored.version > this.run!.version) this.run = stored;
  }

  private take(signal: Signal): void {
    if (signal === 'stale') this.stale = true;
    else if (signal !== 'event' && this.run && signal.run.version > this.run.version) this.run = signal.run;
    this.signalled = true;
    this.wake?.();
  }
}

/**
 * Hides what faults leave in a run's log: events written twice, and text from a step that was replaced.
 * Every reader feeds it the log from the start, so all agree on what a client has seen.
 */
export class EventFilter {
  private readonly seen = new Set<string>();
  private fencingToken = 0;
  /** The reply as the client has it. Null where it may hold text from a log that has since been lost. */
  text: string | null = '';

  admits({ name, data, once, fencingToken = this.fencingToken }: LoggedEvent): boolean {
    const isStale = fencingToken < this.fencingToken;
    this.fencingToken = Math.max(this.fencingToken, fencingToken);
    if (once) return !this.seen.has(once) && Boolean(this.seen.add(once));
    if (isStale) return false;
    if (name === 'reply_delta' && this.text !== null) this.text += (data as { text: string }).text;
    if (name !== 'reply_reset') return true;
    const hadText = this.text !== '';
    this.text = '';
    return hadText;
  }
}

/** Orders the ids that Redis gives to events, `<milliseconds>-<sequence>`. */
export function isAfter(id: string, other: string): boolean {
  const [[ms = 0, n = 0], [otherMs = 0, otherN = 0]] = [id.split('-').map(Number), other.split('-').map(Number)];
  return ms > otherMs || (ms === otherMs && n > otherN);
}
