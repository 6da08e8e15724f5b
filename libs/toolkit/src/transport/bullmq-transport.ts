import { EventEmitter } from 'node:events';
import { type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { Worker, type WorkerOptions } from 'bullmq';
import { within } from '#platform';

export interface TransportOptions {
  worker: WorkerOptions;
  drainMs: number;
}

type TransportEvents = Record<'listening' | 'error', (error?: Error) => void>;

/**
 * A Nest transport on which each message reaches one replica, where Nest's own Redis transport reaches all of them.
 * A handler's pattern is the name of a queue, and its data is a job.
 */
export class BullMqTransport extends Server<TransportEvents> implements CustomTransportStrategy {
  private readonly events = new EventEmitter();
  private workers: Worker[] = [];
  private options!: TransportOptions;

  /** Nest wants the transport before it makes any provider, so the Redis connection is given later. */
  configure(options: TransportOptions): void {
    this.options = options;
  }

  listen(callback: (error?: unknown) => void): void {
    this.startWorkers().then(() => callback(), callback);
  }

  /** A job that outlasts the drain is delivered again elsewhere, as after a kill. */
  async close(): Promise<void> {
    await Promise.all(this.workers.splice(0).map((worker) => within(this.options.drainMs, worker.close())));
  }

  on(event: keyof TransportEvents, listener: (error?: Error) => void): void {
    this.events.on(event, listener);
  }

  unwrap<T>(): T {
    return this.workers as T;
  }

  private async startWorkers(): Promise<void> {
    this.workers = [...this.getHandlers()].map(([queue, handler]) =>
      new Worker(queue, (job) => handler(job), this.options.worker).on('error', (error) =>
        this.events.emit('error', error),
      ),
    );
    await Promise.all(this.workers.map((worker) => worker.waitUntilReady()));
    this.events.emit('listening');
  }
}
