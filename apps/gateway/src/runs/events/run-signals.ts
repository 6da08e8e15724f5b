import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { EventLog, redisKey } from '#platform';
import { SETTINGS, type Settings } from '../../settings.js';
import { Chores } from '../../stores/chores.js';
import { REDIS, SUBSCRIBER } from '../../stores/connections.js';
import type { Run } from '../logic/run.js';
import { RunStore } from '../store/run-store.js';

const POLL_MS = 3000;

/** `event`: the run has a new event. `stale`: it may have changed in MongoDB. `{ run }`: it has settled, as given. */
export type Signal = 'event' | 'stale' | { run: Run };

export interface Listener {
  runId: string;
  everyEvent: boolean;
  /** The version of the listener's own copy of the run. */
  version(): number | undefined;
  take(signal: Signal): void;
}

export interface Interruptible {
  signal: AbortSignal;
  interrupt(): undefined;
  release(): void;
}

/** Tells this gateway's requests what happens to runs on any gateway. */
@Injectable()
export class RunSignals implements OnModuleInit {
  private readonly listeners = new Map<string, Set<Listener>>();
  private readonly asking = new Set<{ runId: string; controller: AbortController }>();
  private readonly interruptions: string;
  private stopping = false;

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SUBSCRIBER) private readonly subscriber: Redis,
    private readonly events: EventLog,
    @Inject(SETTINGS) settings: Settings,
    private readonly store: RunStore,
    chores: Chores,
  ) {
    chores.onEachGateway('look for changed runs', POLL_MS, () => this.poll());
    this.interruptions = redisKey(settings, 'interrupt');
  }

  /** True once this gateway is about to stop, and requests must be answered with what there is. */
  get isStopping(): boolean {
    return this.stopping;
  }

  async onModuleInit(): Promise<void> {
    const { subscriber, events } = this;
    subscriber.on('ready', () => this.tellAll());
    subscriber.on('message', (channel: string, message: string) => {
      if (channel === this.interruptions) this.interruptHere(message);
      else if (channel === events.endsChannel) this.tell(events.keyOf(message), 'stale');
      else this.tell(channel, 'event');
    });
    await subscriber.subscribe(this.interruptions, events.endsChannel);
  }

  /**
   * Returns a function that stops listening. The ends of all runs share one channel, so only a listener that wants
   * `everyEvent` subscribes to the run's own.
   */
  listen(listener: Listener): () => void {
    const { subscriber, events } = this;
    const channel = events.keyOf(listener.runId);
    const listeners = this.listeners.get(channel) ?? new Set();
    this.listeners.set(channel, listeners.add(listener));
    if (listener.everyEvent) {
      subscriber.subscribe(channel).then(
        () => listener.take('event'),
        () => undefined,
      );
    }
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) this.listeners.delete(channel);
      if (listener.everyEvent && ![...listeners].some(({ everyEvent }) => everyEvent)) {
        subscriber.unsubscribe(channel).catch(() => undefined);
      }
    };
  }

  /** Hands a settled run straight to this gateway's requests, so that they need not read it again. */
  settledHere(run: Run): void {
    this.tell(this.events.keyOf(run.id), { run });
  }

  interruptible(runId: string): Interruptible {
    const asking = { runId, controller: new AbortController() };
    this.asking.add(asking);
    return {
      signal: asking.controller.signal,
      interrupt: () => void asking.controller.abort(),
      release: () => void this.asking.delete(asking),
    };
  }

  /**
   * Aborts the run's model request on whichever gateway has it. This only saves tokens: a late answer is never saved.
   */
  interrupt(runId: string): void {
    this.redis.publish(this.interruptions, runId).catch(() => undefined);
  }

  interruptAllHere(): void {
    for (const { controller } of this.asking) controller.abort();
  }

  stop(): void {
    this.stopping = true;
    this.tellAll();
  }

  private interruptHere(runId: string): void {
    for (const asking of this.asking) if (asking.runId === runId) asking.controller.abort();
  }

  /** A signal can be lost, so one query now and then checks every run that anyone here listens to. */
  private async poll(): Promise<void> {
    const listeners = [...this.listeners.values()].flatMap((each) => [...each]);
    if (listeners.length === 0) return;
    const versions = await this.store.versionsOf(listeners.map(({ runId }) => runId));
    for (const listener of listeners) if (versions.get(listener.runId) !== listener.version()) listener.take('stale');
  }

  private tellAll(): void {
    for (const channel of this.listeners.keys()) this.tell(channel, 'stale');
  }

  private tell(channel: string, signal: Signal): void {
    for (const listener of this.listeners.get(channel) ?? []) listener.take(signal);
  }
}
