import { createHmac } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from '#platform';
import { SETTINGS, type Settings } from '../../settings.js';
import { Chores } from '../../stores/chores.js';
import { LOG } from '../../stores/connections.js';
import { callsAsking, isSettled, type Run } from '../logic/run.js';
import { isDegraded } from '../logic/wording.js';
import { NoticeStore } from '../store/run-store.js';
import type { Notice } from '../store/run.schema.js';

const LOOK_MS = 500;
const MAX_AT_ONCE = 32;
const TIMEOUT_MS = 10_000;
/** After the first try, and each that follows: about a day in all. */
const PAUSES_SECONDS = [1, 10, 60, 300, 1800, 7200, 28_800, 50_400];

const fromNow = (ms: number): Date => new Date(Date.now() + ms);

/** Tells the operator's webhook, at least once, when a run ends or awaits approval. */
@Injectable()
export class Webhook {
  private readonly sending = new Set<Promise<unknown>>();

  constructor(
    private readonly notices: NoticeStore,
    chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    if (settings.RUN_WEBHOOK_URL) chores.onEachGateway('tell the webhook', LOOK_MS, () => this.sendDue());
  }

  private async sendDue(): Promise<void> {
    for (let due; (due = await this.notices.take(fromNow(2 * TIMEOUT_MS)));) {
      const sent: Promise<unknown> = this.deliver(due.run, due.notice)
        .catch((err: unknown) => this.log.debug({ err }, 'a notice will be taken again'))
        .finally(() => this.sending.delete(sent));
      if (this.sending.add(sent).size >= MAX_AT_ONCE) await Promise.race(this.sending);
    }
  }

  private async deliver(run: Run, notice: Notice): Promise<void> {
    let dueAt: Date | null = null;
    try {
      // A request for approval that has been answered meanwhile is no longer news.
      if (isSettled(run)) await this.post(notice.id, JSON.stringify(viewOfNotice(run, notice.at)));
    } catch (error) {
      const pause = PAUSES_SECONDS[notice.tries - 1];
      if (pause) dueAt = fromNow(pause * 1000);
      const { message, cause } = error as Error & { cause?: { code?: string } };
      const fields = { runId: run.id, tries: notice.tries, cause: cause?.code ?? message };
      this.log.warn(fields, dueAt ? 'the webhook failed, and will be tried again' : 'gave up on telling the webhook');
    }
    await this.notices.putOff(run.id, notice, dueAt);
  }

  /** Signed in the Standard Webhooks format. */
  private async post(id: string, body: string): Promise<void> {
    const secret = Buffer.from(this.settings.RUN_WEBHOOK_SECRET!.replace('whsec_', ''), 'base64');
    const timestamp = String(Math.floor(Date.now() / 1000));
    const signature = `v1,${createHmac('sha256', secret).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
    const signed = { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signature };
    const headers = { 'content-type': 'application/json', ...signed };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(this.settings.RUN_WEBHOOK_URL!, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal,
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`It answered ${response.status}.`);
  }
}

/** What the webhook is sent: ids and states, and none of the user's words. */
function viewOfNotice(run: Run, at: Date): object {
  const { id: runId, userId, externalId = null, tenant = null, conversationId, status } = run;
  const approvals = callsAsking(run).map(({ id, name, tool, approval }) => ({
    toolCallId: id,
    name,
    approver: tool!.approver ?? null,
    expiresAt: new Date(approval!.expiresAtMs).toISOString(),
  }));
  const whose = { userId, externalId, tenant, agent: run.agent?.name ?? null };
  return {
    type: `run.${status}`,
    timestamp: at.toISOString(),
    data: { runId, ...whose, conversationId, status, degraded: isDegraded(run), approvals },
  };
}
