import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import {
  type Args,
  type AttemptRecord,
  type CallJob,
  coerceArguments,
  type Failure,
  failure,
  inLanguage,
  type ToolResult,
} from '#contracts';
import { digest, type Logger, withoutMessage } from '#platform';
import { ToolError } from '../declare/call.js';
import type { DeclaredTool } from '../declare/collect-tools.js';
import { CallCancelled, inTime, type Invocation, requireConsent, requireInTime, stage } from '../execute/invocation.js';
import { Invoker } from '../execute/invoker.js';
import { refusalIn, successOf } from '../execute/results.js';
import { LOG } from '../module/host.js';
import { ToolRegistry } from '../module/tool-registry.js';
import { takeSome } from '../timed/every.js';
import { Attempts } from './attempts.js';

export const FOLLOW_UP_MS = 1000;
/** The pauses before the retries that the caller waits for. `followUp` makes later ones in the background. */
const RETRY_PAUSES_MS = [200, 1000];
/** What a try may take beyond its tool's timeout before it is presumed lost. */
const GRACE_MS = 5000;
const MAX_PAUSE_MS = 3600_000;
const LOOK_UP_FOR_MS = 7 * 24 * 3600_000;

/** How a try ended. With neither field, another delivery has the call or has decided it. */
interface Ending {
  result?: ToolResult;
  error?: unknown;
}

/**
 * Runs tools whose effects no transaction covers. The attempt is stored first. From then on the call is "not done" only
 * if its one and only try refuses it, and is otherwise unknown until a try, a look-up or an operator decides it.
 */
@Injectable()
export class ExternalCalls {
  constructor(
    private readonly registry: ToolRegistry,
    private readonly invoker: Invoker,
    private readonly attempts: Attempts,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  private get tools(): Map<string, DeclaredTool> {
    return this.registry.declared.tools;
  }

  /** Rejects only where this delivery has not started the tool, or a store is out of reach. */
  async call(job: CallJob): Promise<ToolResult> {
    const earlier = await this.attempts.find(job.key);
    if (earlier?.result) return JSON.parse(earlier.result) as ToolResult;
    let ending = earlier ? await this.tryAgain(job) : await this.tryFirst(job);
    for (const pause of RETRY_PAUSES_MS) {
      if (!ending.error || isFinal(ending.error) || !this.tools.get(job.tool)?.idempotent) break;
      await sleep(pause);
      ending = { ...ending, ...(await this.tryAgain(job)) };
      if (ending.result) break;
    }
    return ending.result ?? (await this.lookUp(job)) ?? this.recordedOutcome(job, ending.error);
  }

  /** Fails a call that has not started. If the call has started, returns its recorded outcome. */
  async fail(job: CallJob, result: Failure): Promise<ToolResult> {
    if (await this.attempts.forbid(job, result)) return result;
    // A cancel stops the retries. A timeout does not, since the caller still wants the call done.
    if (result.code !== 'timed_out') await this.attempts.stopRetrying(job.key);
    return this.recordedOutcome(job);
  }

  /** The question for the user, if a model may be repeating a call whose outcome is unknown. */
  async warningFor({ tool, job }: Invocation): Promise<string | null> {
    const earlier = await this.attempts.unknownLike(job, subjectOf(tool, job.args));
    if (!earlier) return null;
    const [before, now] = [JSON.parse(earlier.job!) as CallJob, job].map(({ args }) => `${job.tool} ${brief(args)}`);
    return inLanguage(
      job.context.locale,
      `之前的 ${before} 可能已经执行。仍要执行 ${now} 吗？`,
      `An earlier ${before} may already have been done. Do ${now} all the same?`,
    );
  }

  /** Looks up, or tries again, the calls whose outcome is unknown and that are due. */
  async followUp(now: Date): Promise<void> {
    const tools = [...this.tools.values()].filter(({ idempotent, lookUp }) => idempotent || lookUp);
    if (tools.length === 0) return;
    const names = tools.map(({ entry }) => entry.name);
    const until = after(now, 2 * Math.max(...tools.map(({ timeoutMs }) => timeoutMs)) + GRACE_MS);
    const due = await takeSome(() => this.attempts.takeDue(names, now, until));
    await Promise.all(due.map((attempt) => this.follow(attempt, now)));
  }

  erase(userId: string): Promise<void> {
    return this.attempts.blank(userId);
  }

  private async follow({ job: stored, startedAt, retryUntil }: AttemptRecord, now: Date): Promise<void> {
    const job = JSON.parse(stored!) as CallJob;
    if (await this.lookUp(job)) return;
    const { result, error } = await this.tryAgain(job, now, { cancellable: false });
    if (result) return;
    const ageMs = now.getTime() - startedAt.getTime();
    const pauseMs = Math.min(Math.max(ageMs / 2, FOLLOW_UP_MS), MAX_PAUSE_MS);
    await this.attempts.leaveUnknown(job.key, after(now, pauseMs), causeOf(error));
    const continues = (retryUntil && retryUntil > now) || (this.tools.get(job.tool)?.lookUp && ageMs < LOOK_UP_FOR_MS);
    if (!continues) await this.attempts.stopFollowing(job.key);
  }

  private tryFirst(job: CallJob): Promise<Ending> {
    requireInTime(job);
    return this.invoker.invoke(job, async (invocation) => {
      const { tool, call } = invocation;
      if (!tool.entry.external) throw new ToolError('unknown_tool', `The tool ${job.tool} has changed its kind.`);
      await requireConsent(invocation);
      await stage(invocation);
      call.signal.throwIfAborted();
      const lostAt = after(new Date(), tool.timeoutMs + GRACE_MS);
      const retryUntil = tool.idempotent ? after(new Date(), tool.retryForMs) : undefined;
      const attempt = { subject: subjectOf(tool, job.args), retryUntil, dueAt: lostAt, unknownAt: lostAt };
      return (await this.attempts.begin(job, attempt)) ? this.run(invocation, { isFirst: true }) : {};
    });
  }

  /** The preview is not asked again: the first try may have changed what it reads. */
  private async tryAgain(job: CallJob, now = new Date(), options = {}): Promise<Ending> {
    const tool = this.tools.get(job.tool);
    if (!tool?.idempotent) return {};
    const lostAt = after(now, tool.timeoutMs + GRACE_MS);
    if (!(await this.attempts.beginAgain(job.key, now, lostAt))) return {};
    const work = (invocation: Invocation): Promise<Ending> => stage(invocation).then(() => this.run(invocation));
    const ending = await this.invoker.invoke(job, work, options).catch((error: unknown) => this.failed(job, error));
    if (!ending.result) await this.attempts.endAgain(job.key, lostAt);
    return ending;
  }

  private async run({ tool, args, call, job }: Invocation, { isFirst = false } = {}): Promise<Ending> {
    // This goes on after the call's time is up, so that a late result is stored too.
    const ending = tool.run(args, call).then(
      (outcome) => this.decide(job, successOf(outcome, { tool, call })),
      async (error: unknown) => {
        const refused = isFirst && isRefusal(error) && (await this.decide(job, refusalIn(error), { tries: 1 }));
        if (refused && refused.result) return refused;
        throw error;
      },
    );
    return inTime(call, ending).catch((error: unknown) => this.failed(job, error));
  }

  private async lookUp(job: CallJob): Promise<ToolResult | undefined> {
    const lookUp = this.tools.get(job.tool)?.lookUp;
    if (!lookUp) return undefined;
    const ask = ({ tool, args, call }: Invocation): Promise<ToolResult | null> =>
      inTime(call, lookUp(args, call)).then(
        (outcome) => (outcome ? successOf(outcome, { tool, call }) : null),
        (error: unknown) => (isRefusal(error) ? refusalIn(error) : Promise.reject(error)),
      );
    const found = await this.invoker
      .invoke(job, ask, { cancellable: false })
      .catch((error: unknown) => this.report(job, 'look-up threw', error));
    return found ? (await this.decide(job, found)).result : undefined;
  }

  private async decide({ key }: CallJob, result: ToolResult, only: { tries?: number } = {}): Promise<Ending> {
    return (await this.attempts.decide(key, result, only)) ? { result } : {};
  }

  private async failed(job: CallJob, error: unknown): Promise<Ending> {
    this.report(job, 'tool threw', error);
    if (isFinal(error)) await this.attempts.stopRetrying(job.key);
    return { error: error ?? new Error('The tool threw nothing.') };
  }

  private async recordedOutcome(job: CallJob, error?: unknown): Promise<ToolResult> {
    const attempt = await this.attempts.leaveUnknown(job.key, after(new Date(), FOLLOW_UP_MS), causeOf(error));
    if (attempt.result) return JSON.parse(attempt.result) as ToolResult;
    const message = inLanguage(
      job.context.locale,
      `不能确定 ${job.tool} 是否已执行，它可能已经生效。请先核实，不要重发。`,
      `It is not known whether ${job.tool} was done, and it may have been. Check first, and do not send it again.`,
    );
    return failure('outcome_unknown', message, error instanceof ToolError ? { lastAnswer: error.message } : {});
  }

  /** The message may quote the arguments, so it goes only to the attempt, where erasing a user removes it. */
  private report({ key, tool }: CallJob, what: string, error: unknown): undefined {
    this.log.error({ key, tool, ...withoutMessage(error) }, what);
  }
}

const after = (time: Date, ms: number): Date => new Date(time.getTime() + ms);

const isRefusal = (error: unknown): boolean => error instanceof ToolError && error.code !== 'outcome_unknown';

/** No retry after the receiver has refused the call, or the user has cancelled it. */
const isFinal = (error: unknown): boolean => error instanceof ToolError || error instanceof CallCancelled;

/** `fetch` says what went wrong only in its error's `cause`. */
const causeOf = (error: unknown): string | undefined =>
  error ? [error, (error as Error).cause].filter(Boolean).join(': ').slice(0, 1000) : undefined;

const brief = (args: Args): string => JSON.stringify(args).slice(0, 300);

/** Identifies what a call is about. Optional arguments are left out, since a model rewords them when it repeats a call. */
function subjectOf({ entry: { parameters } }: DeclaredTool, args: Args): string {
  const given = coerceArguments(parameters, args);
  return digest(parameters.required?.length ? parameters.required.map((name) => given[name]) : given);
}
