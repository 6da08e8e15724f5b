import { Catch, type ExceptionFilter } from '@nestjs/common';
import { type CustomTransportStrategy, Server } from '@nestjs/microservices';
import { type Processor, Worker, type WorkerOptions } from 'bullmq';
import { isObservable, lastValueFrom, type Observable, throwError } from 'rxjs';
import { type Logger, within } from '#platform';
import type { Handler } from '../declare/collect-tools.js';
import type { Declaration } from '../declare/decorators.js';

/** Nest would turn every error into "Internal server error", and the transport needs to tell them apart. */
@Catch()
export class PassErrors implements ExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

export interface TransportOptions {
  queue: string;
  worker: WorkerOptions;
  drainMs: number;
  log: Logger;
  /** Gets the app's handlers before any job is taken, and returns what processes jobs with them. */
  prepare(handlers: Handler[]): Promise<Processor>;
}

/** A Nest transport on which each message reaches one replica. Nest's own Redis transport reaches all of them. */
export class BullMqTransport extends Server implements CustomTransportStrategy {
  private worker?: Worker;

  constructor(private readonly options: TransportOptions) {
    super();
  }

  async listen(callback: (error?: unknown) => void): Promise<void> {
    const { queue, worker, log } = this.options;
    try {
      this.worker = new Worker(queue, await this.options.prepare(this.declaredHandlers()), worker);
      this.worker.on('error', (err) => log.debug({ err }, 'worker error'));
      await this.worker.waitUntilReady();
      callback();
    } catch (error) {
      callback(error);
    }
  }

  /** A job that outlasts the drain is delivered again elsewhere, as after a kill. */
  async close(): Promise<void> {
    if (this.worker) await within(this.options.drainMs, this.worker.close());
  }

  on(): never {
    throw new Error('This transport has no events of its own: listen on the worker that unwrap() gives.');
  }

  unwrap<T>(): T {
    return this.worker as T;
  }

  private declaredHandlers(): Handler[] {
    return [...this.getHandlers().values()].flatMap((handler) => {
      const declaration = handler.extras?.declaration as Declaration | undefined;
      const invoke = async (args: unknown, call: unknown): Promise<never> => {
        const result: unknown = await handler(args, call);
        return (isObservable(result) ? await lastValueFrom(result) : result) as never;
      };
      return declaration ? [{ ...declaration, invoke }] : [];
    });
  }
}
