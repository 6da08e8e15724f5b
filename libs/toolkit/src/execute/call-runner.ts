import type { Connection } from 'mongoose';
import {
  type CallJob,
  type EraseJob,
  type Failure,
  failure,
  inLanguage,
  OUTCOME_LIFETIME_MS,
  type PreviewResult,
  type ToolResult,
} from '#contracts';
import { StageAgain } from '../declare/call.js';
import type { DeclaredToolset } from '../declare/collect-tools.js';
import type { ExternalCalls } from '../external/external-calls.js';
import type { OutboxRelay } from '../outbox/outbox-relay.js';
import { ERASED, type Receipts } from '../receipts/receipts.js';
import {
  CallCancelled,
  inTime,
  type Invocation,
  refusalIn,
  requireConsent,
  requireInTime,
  previewHashOf,
  stage,
  successOf,
} from './invocation.js';
import type { Invoker } from './invoker.js';
import type { NameBoard } from './name-board.js';

/** Each restaging means that another write got through, so this many can start at once, as two years of monthly bills do. */
const MAX_STAGINGS = 25;

export interface Parts {
  connection: Connection;
  invoker: Invoker;
  receipts: Receipts;
  external: ExternalCalls;
  names: NameBoard;
  relay: OutboxRelay;
}

/** Carries out a toolset's jobs, so that each write has one effect and one outcome. It knows nothing of queues. */
export class CallRunner {
  constructor(
    readonly toolset: DeclaredToolset,
    private readonly parts: Parts,
  ) {}

  /** Rejects where the tool threw or ran out of time, and then nothing is decided yet. */
  async call(job: CallJob): Promise<ToolResult> {
    const { receipts, external, invoker } = this.parts;
    const kind = this.kindOf(job);
    const harmless = kind === 'read' || this.toolset.tools.get(job.tool)?.repeatable;
    // An external tool may have been a write in the version that first got this call.
    const earlier = harmless ? null : await receipts.find(job.key);
    if (earlier) return earlier;
    if (job.effect === 'read' && this.toolset.tools.get(job.tool)?.entry.effect === 'write') {
      return this.fail(job, failure('unknown_tool', `The tool ${job.tool} no longer only reads, so it was not run.`));
    }
    try {
      if (kind === 'external') return await external.call(job);
      requireInTime(job);
      return await invoker.invoke(job, async (invocation) => {
        const result = await (kind === 'read' ? read(invocation) : this.write(invocation));
        await this.postNames(invocation);
        return result;
      });
    } catch (error) {
      return this.fail(job, failureIn(error, job));
    }
  }

  async preview(job: CallJob): Promise<PreviewResult> {
    const describe = async (invocation: Invocation): Promise<PreviewResult> => {
      const { tool, args, call } = invocation;
      const proposal = (await inTime(call, tool.preview?.(args, call))) ?? null;
      const warning = tool.entry.external ? await this.parts.external.warningFor(invocation) : null;
      const draft =
        job.doubted && !proposal ? await inTime(call, this.toolset.draft?.({ tool: job.tool, args }, call)) : null;
      const lines = [proposal?.message ?? draft, warning].filter((line) => typeof line === 'string');
      return { success: true, message: lines.length > 0 ? lines.join('\n') : null, seal: previewHashOf(proposal) };
    };
    return this.parts.invoker.invoke(job, describe).catch((error: unknown) => failureIn(error, job));
  }

  /** Tells how a call ended, after making sure that it cannot still begin. */
  async settle(job: CallJob): Promise<ToolResult> {
    // A call begins at most a day before its deadline, so its receipt is there for all but the last day of this.
    const forgotten = Date.now() - job.deadline > OUTCOME_LIFETIME_MS - 24 * 3600_000;
    if (!forgotten) return this.fail(job, job.otherwise!);
    return this.fail(job, failure('outcome_unknown', 'This call is too old for its outcome to be known.'));
  }

  /** A call that changes something is reported as failed only once that is stored, which stops any late delivery. */
  async fail(job: CallJob, result: Failure): Promise<ToolResult> {
    const { receipts, external } = this.parts;
    switch (this.kindOf(job)) {
      case 'read':
        return result;
      case 'write':
        return receipts.settle(job.key, job.context.userId, result);
      case 'external':
        return (await receipts.find(job.key)) ?? external.fail(job, result);
    }
  }

  async erase({ userId, openKeys }: EraseJob): Promise<void> {
    const { receipts, external, connection } = this.parts;
    for (const key of openKeys) await receipts.settle(key, userId, ERASED);
    await receipts.blank(userId);
    await external.erase(userId);
    await this.parts.relay.erase(userId);
    for (const eraser of this.toolset.erasers) await eraser(userId);
    for (const model of Object.values(connection.models)) {
      if (model.schema.path('userId')) await model.deleteMany({ userId });
    }
    await this.parts.names.erase(userId);
  }

  /** It comes before the result is handed back, so that the user's next message finds what this call has named. */
  private async postNames({ job, call }: Invocation): Promise<void> {
    const { names } = this.toolset;
    if (names)
      await this.parts.names.postAfter(call.userId, this.kindOf(job) === 'read' ? null : job, () =>
        inTime(call, names(call)),
      );
  }

  /** A tool that this version does not know may be another's write. */
  kindOf(job: CallJob): 'read' | 'write' | 'external' {
    const entry = this.toolset.tools.get(job.tool)?.entry;
    if (job.kind === 'preview') return 'read';
    return job.external || entry?.external ? 'external' : (entry?.effect ?? 'write');
  }

  private async write(invocation: Invocation): Promise<ToolResult> {
    for (let stagings = 1; ; stagings++) {
      try {
        return await this.stageAndCommit(invocation);
      } catch (error) {
        if (!(error instanceof StageAgain) || stagings === MAX_STAGINGS) throw error;
        // What overtook it may be another delivery of this very call.
        const earlier = await this.parts.receipts.find(invocation.job.key);
        if (earlier) return earlier;
      }
    }
  }

  private async stageAndCommit(invocation: Invocation): Promise<ToolResult> {
    const { tool, args, call } = invocation;
    // A staged write's preview is as large as its staging, so it too stays out of the transaction.
    if (tool.stage) {
      await requireConsent(invocation);
      await stage(invocation);
      // Staging may have picked up data that came after the first check.
      await requireConsent(invocation);
    }
    return this.parts.receipts.commit(call.key, call.userId, async () => {
      call.signal.throwIfAborted();
      if (!tool.stage) await requireConsent(invocation);
      const messages: { sender: string; payload: string }[] = [];
      const afterCommit = (sender: string, payload: unknown): void => {
        if (!this.toolset.senders.has(sender)) throw new Error(`This toolset has no @Sender named ${sender}.`);
        messages.push({ sender, payload: JSON.stringify(payload ?? null) });
      };
      const result = successOf(await inTime(call, tool.run(args, { ...call, afterCommit })));
      await this.parts.relay.post(call, messages);
      return result;
    });
  }
}

async function read(invocation: Invocation): Promise<ToolResult> {
  const { tool, args, call } = invocation;
  await requireConsent(invocation);
  await stage(invocation);
  return successOf(await inTime(call, tool.run(args, call)));
}

function failureIn(error: unknown, { context }: CallJob): Failure {
  if (!(error instanceof CallCancelled)) return refusalIn(error);
  return failure('cancelled', inLanguage(context.locale, '已取消，没有执行。', 'Cancelled, and not done.'));
}
