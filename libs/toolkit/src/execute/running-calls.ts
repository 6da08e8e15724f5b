import { Injectable } from '@nestjs/common';
import { RunFlags } from '#platform';
import { CallCancelled } from './invocation.js';

export const WATCH_MS = 250;

/** The calls that this executor is running. It polls for cancels, since a published message could be missed. */
@Injectable()
export class RunningCalls {
  private readonly runIds = new Map<AbortController, string>();

  constructor(private readonly flags: RunFlags) {}

  add(stop: AbortController, runId: string): void {
    this.runIds.set(stop, runId);
  }

  delete(stop: AbortController): void {
    this.runIds.delete(stop);
  }

  /** Tells gateways that these calls' runs are being worked on, and stops the calls of those that are cancelled. */
  async watch(): Promise<void> {
    const runIds = [...new Set(this.runIds.values())];
    const [cancelled] = await Promise.all([this.flags.having('cancelled', runIds), this.flags.set('working', runIds)]);
    for (const [stop, runId] of this.runIds) {
      if (cancelled.has(runId)) stop.abort(new CallCancelled('The call was cancelled.'));
    }
  }
}
