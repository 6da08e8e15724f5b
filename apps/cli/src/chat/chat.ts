import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type GatewayClient, Refusal } from '../client/gateway-client.js';
import type { Run } from '../client/types.js';
import type { Input } from './input.js';
import { RECONNECT_DELAY_MS, RECONNECT_TRIES, RunFollower } from './run-follower.js';
import type { Transcript } from './transcript.js';

export interface ChatOptions {
  conversation?: string;
  model?: string;
  yes?: boolean;
}

const YES = /^(y|yes|是|好|确认)$/i;
const NO = /^(n|no|否|不|取消)$/i;

/** One conversation with the gateway. */
export class Chat {
  private conversationId?: string;
  /** The run that is being followed, unless it has been cancelled already. */
  private cancellableId?: string;

  constructor(
    private readonly client: GatewayClient,
    private readonly input: Input,
    private readonly transcript: Transcript,
    private readonly options: ChatOptions,
  ) {
    this.conversationId = options.conversation;
  }

  /** Shows the run up to its end, or up to an approval that got no answer. */
  async send(message: string, fileIds?: string[]): Promise<Run> {
    const body = { message, fileIds, conversationId: this.conversationId, model: this.options.model };
    const { id, conversationId } = await this.postOnce('/v1/runs', body);
    this.conversationId = conversationId ?? undefined;

    const follower = new RunFollower(this.client, id, (event) => this.transcript.show(event));
    for (;;) {
      this.cancellableId = id;
      const run = await follower.untilSettled().finally(() => (this.cancellableId = undefined));
      if (run.status !== 'awaiting_approval') {
        this.transcript.finish(run);
        return run;
      }
      if (!(await this.answerApprovals(run))) return run;
    }
  }

  /** False when there is no run to cancel. */
  cancel(): boolean {
    const id = this.cancellableId;
    this.cancellableId = undefined;
    if (!id) return false;
    this.client.request('POST', `/v1/runs/${id}/cancel`, {}).catch((error: Error) => {
      this.transcript.note(error.message);
    });
    return true;
  }

  /** Retries under one idempotency key, since a request whose response was lost may have been accepted. */
  private async postOnce(path: string, body: object): Promise<Run> {
    const headers = { prefer: 'respond-async', 'idempotency-key': randomUUID() };
    for (let tries = 1; ; tries++) {
      try {
        return await this.client.request<Run>('POST', path, body, headers);
      } catch (error) {
        if ((error instanceof Refusal && error.status < 500) || tries === RECONNECT_TRIES) throw error;
        if (tries === 1) this.transcript.note(`${(error as Error).message} Trying again.`);
        await sleep(RECONNECT_DELAY_MS);
      }
    }
  }

  private async answerApprovals(run: Run): Promise<boolean> {
    for (const { toolCallId, description } of run.pendingApprovals) {
      this.transcript.note(`  ? ${description}`);
      const approve = this.options.yes || (await this.ask());
      if (approve === undefined) {
        this.transcript.note(`Not approved. To approve it: tallyline chat --conversation ${run.conversationId} yes`);
        return false;
      }
      await this.postOnce(`/v1/runs/${run.id}/approvals`, { approve, toolCallId });
    }
    return true;
  }

  /** A line that is neither yes nor no is the next message, and never counts as consent. */
  private async ask(): Promise<boolean | undefined> {
    const line = await this.input.next('  Go ahead? [y/n] ');
    if (line === undefined) return undefined;
    if (YES.test(line) || NO.test(line)) return YES.test(line);
    this.input.putBack(line);
    return false;
  }
}
