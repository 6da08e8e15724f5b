import { Inject, Injectable } from '@nestjs/common';
import { DateTime } from 'luxon';
import { type Args, callIdOf, type CallJob, inLanguage, isDirect, SECRET_FROM_MODEL, splitSecrets } from '#contracts';
import { CallSecrets, EventLog, type SharedDatabase } from '#platform';
import { type Call, ToolError } from '../declare/call.js';
import { readArguments } from '../input/input.js';
import { SHARED } from '../module/host.js';
import { ToolRegistry } from '../module/tool-registry.js';
import { type Invocation, ToolTimeout } from './invocation.js';
import { RunningCalls } from './running-calls.js';

const PROGRESS_GAP_MS = 200;

/** Prepares a job for its tool: checks its arguments, builds its `call`, and aborts `call.signal` on a timeout. */
@Injectable()
export class Invoker {
  constructor(
    private readonly registry: ToolRegistry,
    private readonly running: RunningCalls,
    private readonly events: EventLog,
    private readonly secrets: CallSecrets,
    @Inject(SHARED) private readonly shared: SharedDatabase,
  ) {}

  /** Background retries and look-ups outlive their run, so they are not `cancellable`. */
  async invoke<T>(job: CallJob, work: (invocation: Invocation) => Promise<T>, { cancellable = true } = {}): Promise<T> {
    const tool = this.registry.declared.tools.get(job.tool);
    if (!tool) throw new ToolError('unknown_tool', `There is no longer a tool named ${job.tool}.`);
    if (!isDirect(tool.entry) && job.context.caller === 'direct') {
      throw new ToolError('unknown_tool', `The tool ${job.tool} cannot be called directly.`);
    }
    const given = job.hasSecrets ? { ...job.args, ...(await this.secretsOf(job)) } : job.args;
    const { secret } = splitSecrets(given, tool.entry.secrets);
    if (secret && job.context.caller === 'model') throw new ToolError('invalid_arguments', SECRET_FROM_MODEL);
    const stop = new AbortController();
    const timer = setTimeout(
      () => stop.abort(new ToolTimeout(`No result within ${tool.timeoutMs} ms.`)),
      tool.timeoutMs,
    );
    if (cancellable) this.running.add(stop, job.context.runId);
    try {
      const args = await readArguments(job.tool, tool.input, given, tool.entry.secrets);
      return await work({ tool, args, job, call: this.callOf(job, stop.signal) });
    } catch (error) {
      throw secret ? withoutSecrets(error, secret) : error;
    } finally {
      clearTimeout(timer);
      this.running.delete(stop);
    }
  }

  private async secretsOf({ context: { runId, locale } }: CallJob): Promise<Args> {
    const secrets = await this.secrets.find(runId);
    if (secrets) return secrets;
    const message = inLanguage(
      locale,
      '密码等保密参数已过期，没有执行。请重新发送。',
      'Its secret arguments are no longer at hand, so it was not done. Send it again.',
    );
    throw new ToolError('timed_out', message);
  }

  private callOf({ key, context }: CallJob, signal: AbortSignal): Call {
    const {
      events,
      shared: { files },
    } = this;
    let reportedAt = 0;
    return {
      ...context,
      roles: context.roles ?? [],
      // Missing from the external attempts and queued calls that release 0.2 stored, which must still run.
      receivedAt: context.receivedAt ?? new Date().toISOString(),
      key,
      today: DateTime.fromMillis(Date.parse(context.now), { zone: context.timeZone }).toISODate()!,
      signal,
      staged: undefined,
      files: {
        find: (id) => files.find(context.userId, id, context.binding),
        save: (file) => files.save(context.userId, file, context.binding),
      },
      afterCommit() {
        throw new Error('Only the method of a write may use call.afterCommit.');
      },
      progress(progress) {
        if (Date.now() - reportedAt < PROGRESS_GAP_MS && progress.done !== progress.total) return;
        reportedAt = Date.now();
        void events.append(context.runId, [
          { name: 'tool_progress', data: { toolCallId: callIdOf(key), ...progress } },
        ]);
      },
    };
  }
}

/** Masks secret arguments in an error, whose text is stored with the job or as the call's result. */
function withoutSecrets(thrown: unknown, secrets: Args): Error {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  for (const secret of Object.values(secrets).map(String).filter(Boolean)) {
    for (const field of ['stack', 'message'] as const) {
      // Some errors have these as getters.
      Object.defineProperty(error, field, {
        value: error[field]?.replaceAll(secret, '***'),
        writable: true,
        configurable: true,
      });
    }
  }
  return error;
}
