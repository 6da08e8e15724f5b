import { setTimeout as sleep } from 'node:timers/promises';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { type GatewayClient, Refusal } from '../client/gateway-client.js';
import type { Run } from '../client/types.js';

export type RunEvent =
  | { type: 'reply_delta'; text: string }
  | { type: 'reply_reset' }
  | { type: 'tool_call'; name: string; args: object | null }
  | { type: 'tool_result'; result: { success: boolean; message: string } };

/** Long enough for a gateway to be restarted. */
export const RECONNECT_TRIES = 30;
export const RECONNECT_DELAY_MS = 1_000;

/** Reads one run's events, each once, across approvals and dropped connections. */
export class RunFollower {
  private lastEventId?: string;

  constructor(
    private readonly client: GatewayClient,
    private readonly runId: string,
    private readonly onEvent: (event: RunEvent) => void,
  ) {}

  /** The run, when it has ended or awaits approval. */
  async untilSettled(): Promise<Run> {
    for (let tries = 1; tries <= RECONNECT_TRIES; tries++) {
      const before = this.lastEventId;
      const run = await this.read().catch((error: unknown) => {
        if (error instanceof Refusal && error.status < 500) throw error;
      });
      if (run) return run;
      if (this.lastEventId !== before) tries = 0;
      await sleep(RECONNECT_DELAY_MS);
    }
    throw new Error(`Lost the gateway. Run ${this.runId} goes on when it is back, so do not send the message again.`);
  }

  private async read(): Promise<Run | undefined> {
    const headers = { accept: 'text/event-stream', ...(this.lastEventId && { 'last-event-id': this.lastEventId }) };
    const { body } = await this.client.open(`/v1/runs/${this.runId}/events`, { headers });
    const events = body!.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    for await (const { id, event, data } of events) {
      this.lastEventId = id ?? this.lastEventId;
      if (event === 'run') return JSON.parse(data) as Run;
      this.onEvent({ ...JSON.parse(data), type: event });
    }
    return undefined;
  }
}
