import { Inject, Injectable } from '@nestjs/common';
import { type Job, UnrecoverableError } from 'bullmq';
import {
  type CallJob,
  failure,
  type FailureCode,
  inLanguage,
  type PreviewResult,
  type ToolResult,
  type ToolsetJob,
} from '#contracts';
import { describeSpan, handBack, type Logger, type SharedDatabase, stackFrames, traced } from '#platform';
import { CallRunner } from '../execute/call-runner.js';
import { ToolTimeout } from '../execute/invocation.js';
import { LOG, SHARED } from '../module/host.js';
import { isStoreOutage } from '../store/transactional-store.js';
import { Presence } from './presence.js';
import { UserSlots } from './user-slots.js';

const OUTAGE_PAUSE_MS = 500;
const OTHER_VERSION_PAUSE_MS = 20;
/** A job stalls when its executor dies. After this many stalls, it is suspected of causing the deaths. */
const SUSPECT_AFTER_STALLS = 2;
const MAX_SUSPECT_STARTS = 2;

/** Runs a job, and decides how it ends: with a result, another try, or a final failure. */
@Injectable()
export class JobProcessor {
  private suspects: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runner: CallRunner,
    private readonly presence: Presence,
    private readonly slots: UserSlots,
    @Inject(SHARED) private readonly shared: SharedDatabase,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  process(job: Job<ToolsetJob>): Promise<unknown> {
    return this.slots.during(job, () => this.processInSlot(job));
  }

  private async processInSlot(job: Job<ToolsetJob>): Promise<unknown> {
    const { data } = job;
    try {
      return await this.presence.whileWorking(() =>
        data.kind === 'erase' ? this.runner.erase(data) : this.deliverWithPayloads(job as Job<CallJob>),
      );
    } catch (error) {
      if (isStoreOutage(error)) {
        this.log.warn({ err: error, jobId: job.id }, 'a store is out of reach; the job waits');
        return handBack(job, OUTAGE_PAUSE_MS);
      }
      if (data.kind === 'erase') this.log.error({ err: error, userId: data.userId }, 'erasing a user failed');
      throw error;
    }
  }

  private async deliverWithPayloads(job: Job<CallJob>): Promise<unknown> {
    job.data = { ...job.data, args: await this.shared.payloads.unpackArgs(job.data) };
    return this.shared.payloads.packResult(job.data, await this.deliver(job));
  }

  private async deliver(job: Job<CallJob>): Promise<unknown> {
    const { data } = job;
    if (data.kind === 'settle') return this.runner.settle(data);
    const revision = this.runner.toolset.tools.get(data.tool)?.entry.revision;
    if (revision !== data.revision && (await this.presence.someoneServes(data.revision))) {
      return handBack(job, OTHER_VERSION_PAUSE_MS);
    }
    if (job.stalledCounter < SUSPECT_AFTER_STALLS) return this.attempt(job);
    const attempt = this.suspects.then(() => this.attemptAsSuspect(job));
    this.suspects = attempt.catch(() => undefined);
    return attempt;
  }

  /** Suspects run one at a time, so that a death is counted against the job that caused it and not its neighbours. */
  private async attemptAsSuspect(job: Job<CallJob>): Promise<unknown> {
    const starts = job.data.suspectStarts ?? 0;
    if (starts >= MAX_SUSPECT_STARTS)
      return this.giveUp(job, 'tool_failed', new Error('It ended its executor each time.'));
    await job.updateData({ ...job.data, suspectStarts: starts + 1 });
    try {
      return await this.attempt(job);
    } catch (error) {
      await job.updateData({ ...job.data, suspectStarts: starts });
      throw error;
    }
  }

  /** A call's span follows OpenTelemetry's GenAI conventions, which have none for a preview. */
  private runInSpan(job: CallJob): Promise<ToolResult | PreviewResult> {
    const { kind, key, tool, context, trace: parent } = job;
    const named = { runId: context.runId, 'gen_ai.tool.name': tool, 'gen_ai.tool.call.id': key };
    if (kind === 'preview')
      return traced(`preview ${tool}`, { parent, attributes: named }, () => this.runner.preview(job));
    const attributes = { ...named, 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.type': 'function' };
    return traced(`execute_tool ${tool}`, { parent, attributes }, async () => {
      const result = await this.runner.call(job);
      if (!result.success) describeSpan({ 'error.type': result.code });
      return result;
    });
  }

  private async attempt(job: Job<CallJob>): Promise<unknown> {
    const { kind, key, tool, context } = job.data;
    const fields = { runId: context.runId, key, tool, kind };
    const began = performance.now();
    try {
      const result = await this.runInSpan(job.data);
      const outcome = result.success ? 'success' : result.code;
      this.log.info({ ...fields, outcome, ms: Math.round(performance.now() - began) }, 'tool call');
      return result;
    } catch (thrown) {
      if (isStoreOutage(thrown)) throw thrown;
      // Retried without using up a try, since the tool was not at fault. The call's deadline still applies.
      if (thrown instanceof ToolTimeout && this.presence.mayBeBlocked && this.runner.kindOf(job.data) === 'write') {
        this.log.warn(fields, "a write may be blocked by a dead executor's transaction; the job waits");
        return handBack(job, OUTAGE_PAUSE_MS);
      }
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      // The message may quote the arguments, so it goes only to the job, where erasing a user removes it.
      this.log.error({ ...fields, error: error.name, at: stackFrames(error) }, 'tool threw');
      if (error instanceof ToolTimeout) return this.giveUp(job, 'timed_out', error);
      // Conflicts and outages never get here. Running a write again after a bug would only repeat its side effects.
      const mayRunAgain = this.runner.kindOf(job.data) !== 'write';
      if (mayRunAgain && job.attemptsMade + 1 < (job.opts.attempts ?? 1)) throw error;
      return this.giveUp(job, 'tool_failed', error);
    }
  }

  /**
   * Stores the failure and fails the job, so that Bull Board shows it, unless another delivery has committed the write.
   * A read has no receipt in which to store a timeout, so that is returned as the job's result.
   */
  private async giveUp({ data }: Job<CallJob>, code: FailureCode, cause: Error): Promise<ToolResult> {
    const message =
      code === 'timed_out'
        ? inLanguage(
            data.context.locale,
            `${data.tool} 超时，没有完成。`,
            `${data.tool} took too long, and was not done.`,
          )
        : inLanguage(data.context.locale, `${data.tool} 出错了，没有完成。`, `${data.tool} failed, and was not done.`);
    const result = await this.runner.fail(data, failure(code, message));
    if (result.success || (code === 'timed_out' && this.runner.kindOf(data) === 'read')) return result;
    throw Object.assign(new UnrecoverableError(cause.message), { stack: cause.stack });
  }
}
