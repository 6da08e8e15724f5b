import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Stores } from '../../stores/stores.js';
import type { Run } from '../logic/run.js';

/** The name of a run's latest event, the settled run itself, or `unsure` where signals may have been missed. */
export type Signal = { event: string } | { run: Run } | 'unsure';

export interface Interruptible {
  signal: AbortSignal;
  abort(): void;
  release(): void;
}

/** Tells this gateway's requests what happens to runs on any gateway. Signals can be lost, so listeners also poll. */
@Injectable()
export class RunSignals implements OnModuleInit {
  private readonly listeners = new Map<string, Set<(signal: Signal) => void>>();
  private readonly asking = new Set<{ runId: string; controller: AbortController }>();
  private readonly interruptions: string;
  private stopping = false;

  constructor(private readonly stores: Stores) {
    this.interruptions = stores.redisKey('interrupt');
  }

  /** True once this gateway is about to stop, and requests must be answered with what there is. */
  get isStopping(): boolean {
    return this.stopping;
  }

  async onModuleInit(): Promise<void> {
    const { subscriber } = this.stores;
    subscriber.on('ready', () => this.tellAll());
    subscriber.on('message', (channel: string, message: string) => {
      if (channel !== this.interruptions) return this.tell(channel, { event: message });
      for (const { runId, controller } of this.asking) if (runId === message) controller.abort();
    });
    await subscriber.subscribe(this.interruptions);
  }

  /** `onListening` is called once no later signal can be missed. Returns what stops the listening. */
  listen(runId: string, listener: (signal: Signal) => void, onListening: () => void): () => void {
    const channel = this.stores.events.keyOf(runId);
    const listeners = this.listeners.get(channel) ?? new Set();
    this.listeners.set(channel, listeners.add(listener));
    this.stores.subscriber.subscribe(channel).then(onListening, () => undefined);
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.listeners.delete(channel);
      this.stores.subscriber.unsubscribe(channel).catch(() => undefined);
    };
  }

  /** Spares a request on this gateway the trip through Redis and MongoDB. */
  settledHere(run: Run): void {
    this.tell(this.stores.events.keyOf(run.id), { run });
  }

  interruptible(runId: string): Interruptible {
    const entry = { runId, controller: new AbortController() };
    this.asking.add(entry);
    return {
      signal: entry.controller.signal,
      abort: () => entry.controller.abort(),
      release: () => void this.asking.delete(entry),
    };
  }

  /** Stops the run's model request on whichever gateway has it. It only saves tokens: the ticket voids the answer. */
  interrupt(runId: string): void {
    this.stores.redis.publish(this.interruptions, runId).catch(() => undefined);
  }

  interruptAllHere(): void {
    for (const { controller } of this.asking) controller.abort();
  }

  stop(): void {
    this.stopping = true;
    this.tellAll();
  }

  private tellAll(): void {
    for (const channel of this.listeners.keys()) this.tell(channel, 'unsure');
  }

  private tell(channel: string, signal: Signal): void {
    for (const listener of this.listeners.get(channel) ?? []) listener(signal);
  }
}
