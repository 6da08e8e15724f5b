import { Inject, Injectable } from '@nestjs/common';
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
import { ExternalCalls } from '../external/external-calls.js';
import { Host } from '../module/host.js';
import { CONNECTION } from '../module/stores.module.js';
import { ToolRegistry } from '../module/tool-registry.js';
import { ERASED, type OutboxMessage, TransactionalStore } from '../store/transactional-store.js';
import {
  CallCancelled,
  inTime,
  type Invocation,
  consentFor,
  requireConsent,
  requireInTime,
  stage,
} from './invocation.js';
import { Invoker } from './invoker.js';
import { NamePublisher } from './name-publisher.js';
import { refusalIn, successOf, unlessTooLarge } from './results.js';

/** Limit on restaging. Each restage means that a rival write committed, so this many racing writes can all succeed. */
const MAX_STAGINGS = 25;

/** Carries out a toolset's jobs, so that each write has one effect and one outcome. It knows nothing of queues. */
@Injectable()
export class CallRunner {
  constructor(
    private readonly registry: ToolRegistry,
    private readonly invoker: Invoker,
    private readonly store: TransactionalStore,
    private readonly external: ExternalCalls,
    private readonly names: NamePublisher,
    private readonly host: Host,
    @Inject(CONNECTION) private readonly connection: Connection,
  ) {}

  get toolset(): DeclaredToolset {
    return this.registry.declared;
  }

  /** Rejects if the tool threw or ran out of time. The call then has no outcome yet. */
  async call(job: CallJob): Promise<ToolResult> {
    const kind = this.kindOf(job);
    const harmless = kind === 'read' || this.toolset.tools.get(job.tool)?.repeatable;
    // This covers external tools too, since an earlier version of the toolset may have run the call as a write.
    const earlier = harmless ? null : await this.store.receipts.find(job.key);
    if (earlier) return earlier;
    if (job.effect === 'read' && this.toolset.tools.get(job.tool)?.entry.effect === 'write') {
      return this.fail(job, failure('unknown_tool', `The tool ${job.tool} no longer only reads, so it was not run.`));
    }
    try {
      if (kind === 'external') return await this.external.call(job);
      requireInTime(job);
      return await this.invoker.invoke(job, async (invocation) => {
        const result = await (kind === 'read' ? read(invocation) : this.write(invocation));
        await this.publishNames(invocation);
        return result;
      });
    } catch (error) {
      return this.fail(job, failureIn(error, job));
    }
  }

  async preview(job: CallJob): Promise<PreviewResult> {
    const describe = async (invocation: Invocation): Promise<PreviewResult> => {
      const { tool, args, call } = invocation;
      const { approver, isShown, proposal, hash } = await consentFor(invocation);
      const warning = tool.entry.external && isShown ? await this.external.warningFor(invocation) : null;
      const draft =
        job.doubted && !proposal ? await inTime(call, this.toolset.draft?.({ tool: job.tool, args }, call)) : null;
      const shown = proposal ?? (typeof draft === 'string' ? { message: draft } : draft);
      const lines = [shown?.message, warning].filter((line) => typeof line === 'string');
      const message = lines.length > 0 ? lines.join('\n') : null;
      return unlessTooLarge({ success: true, message, details: shown?.details, seal: hash, approver });
    };
    return this.invoker.invoke(job, describe).catch((error: unknown) => failureIn(error, job));
  }

  /** Returns a call's outcome. If it has none yet, stores `job.otherwise`, so that it can no longer run. */
  async settle(job: CallJob): Promise<ToolResult> {
    // A receipt is written at most a day before the deadline, so past this age it may have expired.
    const forgotten = Date.now() - job.deadline > OUTCOME_LIFETIME_MS - 24 * 3600_000;
    if (!forgotten) return this.fail(job, job.otherwise!);
    return this.fail(job, failure('outcome_unknown', 'This call is too old for its outcome to be known.'));
  }

  /** Stores the failure before it is reported, so that a late delivery cannot carry the call out after all. */
  async fail(job: CallJob, result: Failure): Promise<ToolResult> {
    const { receipts } = this.store;
    switch (this.kindOf(job)) {
      case 'read':
        return result;
      case 'write':
        return receipts.settle(job.key, job.context.userId, result);
      case 'external':
        return (await receipts.find(job.key)) ?? this.external.fail(job, result);
    }
  }

  async erase({ userId, openKeys }: EraseJob): Promise<void> {
    const { receipts, outbox } = this.store;
    for (const key of openKeys) await receipts.settle(key, userId, ERASED);
    await receipts.blank(userId);
    await this.external.erase(userId);
    await outbox.erase(userId);
    for (const eraser of this.toolset.erasers) await eraser(userId);
    for (const model of Object.values(this.connection.models)) {
      if (model.schema.path('userId')) await model.deleteMany({ userId });
    }
    await this.names.erase(userId);
  }

  /** Runs before the result is returned, so that the user's next message sees any name that this call added. */
  private async publishNames({ job, call }: Invocation): Promise<void> {
    const { names } = this.toolset;
    const write = this.kindOf(job) === 'read' ? null : job;
    if (names) await this.names.publishAfter(call, write, () => inTime(call, names(call)));
  }

  /** An unknown tool counts as a write, since another version of the toolset may have run it as one. */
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
        // The write that made the staging stale may be another delivery of this same call.
        const earlier = await this.store.receipts.find(invocation.job.key);
        if (earlier) return earlier;
      }
    }
  }

  private async stageAndCommit(invocation: Invocation): Promise<ToolResult> {
    const { tool, args, call } = invocation;
    // A staged write's preview reads as much as its staging does, so it also runs outside the transaction.
    if (tool.stage) {
      await requireConsent(invocation);
      await stage(invocation);
      // Staging may have picked up data that came after the first check.
      await requireConsent(invocation);
    }
    return this.store.receipts.commit(call.key, call.userId, async (transaction) => {
      call.signal.throwIfAborted();
      if (!tool.stage) await requireConsent(invocation);
      const messages: OutboxMessage[] = [];
      const afterCommit = (sender: string, payload: unknown): void => {
        if (!this.toolset.senders.has(sender)) throw new Error(`This toolset has no @Sender named ${sender}.`);
        // A call's first message has the call's key, and later ones are numbered.
        const key = messages.length === 0 ? call.key : `${call.key}-${messages.length + 1}`;
        messages.push({
          key,
          sender,
          userId: call.userId,
          payload: JSON.stringify(payload ?? null),
          createdAt: new Date(),
        });
      };
      const result = successOf(await inTime(call, tool.run(args, { ...call, afterCommit })), invocation);
      for (const message of messages) await transaction.addMessage(message);
      // A staged write may find that it has nothing to publish.
      if (!transaction.isUsed() && !tool.stage) this.reportUnusedTransaction(invocation);
      return result;
    });
  }

  /** The write has probably used another connection, where it is not exactly-once. */
  private reportUnusedTransaction({ job: { tool, key } }: Invocation): void {
    const fault = `The write ${tool} made no query in its transaction, so what it changed is not exactly-once.`;
    const advice = 'Use its models, Sql or the TransactionPool in "postgres", or declare it as external.';
    if (this.host.kind === 'test') throw new Error(`${fault} ${advice}`);
    this.host.log.warn({ tool, key }, `${fault} ${advice}`);
  }
}

async function read(invocation: Invocation): Promise<ToolResult> {
  const { tool, args, call } = invocation;
  await requireConsent(invocation);
  await stage(invocation);
  return successOf(await inTime(call, tool.run(args, call)), invocation);
}

function failureIn(error: unknown, { context }: CallJob): Failure {
  if (!(error instanceof CallCancelled)) return refusalIn(error);
  return failure('cancelled', inLanguage(context.locale, '已取消，没有执行。', 'Cancelled, and not done.'));
}
