import type { ServerContext } from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { failure, type ToolResult } from '#contracts';
import { RunFlags } from '#platform';
import { type Accepted, approvalPromptOf, callsOf, isSettled, type Run, RunFollower, Runs } from '../runs/index.js';

const STILL_GOING =
  'This call is stored, and will still be carried out. Do not make it again: look up its effect in a while.';

const DO_NOT_REPEAT = 'It is carried out by itself once it is approved. Do not make it again.';

type McpRequest = Pick<ServerContext['mcpReq'], '_meta' | 'notify'>;

/** Waits with an MCP client for its call, and passes on the tool's progress. */
@Injectable()
export class McpCalls {
  constructor(
    private readonly follower: RunFollower,
    private readonly runs: Runs,
    private readonly flags: RunFlags,
  ) {}

  /** The call's run once it has settled, or as it stands when the wait ends. */
  async follow({ run: start, isNew }: Accepted, request: McpRequest, gone: AbortSignal): Promise<Run> {
    const answered = new AbortController();
    const reporting = this.report(start, request, AbortSignal.any([gone, answered.signal]));
    // Without progress notices a client soon times out, so it gets an early answer that says not to repeat the write.
    const isPatient = isRead(start) || request._meta?.progressToken !== undefined;
    let run = await this.follower.wait(start, { gone, isNew });
    while (isPatient && !isSettled(run) && !gone.aborted && (await this.isAtWork(run))) {
      const began = Date.now();
      run = await this.follower.wait(run, { gone });
      // Only a gateway that is stopping, or a run that is gone, ends a wait so soon.
      if (Date.now() - began < 1000) break;
    }
    if (!isSettled(run)) answered.abort();
    await reporting;
    // The client has gone, and with no idempotency key it cannot fetch the result later.
    if (gone.aborted && isRead(run) && run.requests.length === 0) await this.runs.cancel(run);
    return run;
  }

  /** What the client is told of a call that has no result yet. */
  async pendingResult(run: Run): Promise<ToolResult> {
    if (run.status === 'awaiting_approval')
      return failure('awaiting_approval', approvalPromptOf(run), { runId: run.id, advice: DO_NOT_REPEAT });
    if (!isRead(run)) return failure('outcome_unknown', STILL_GOING, { runId: run.id });
    const state = (await this.isAtWork(run)) ? 'The tool is still running.' : 'No executor has taken the call yet.';
    return failure('timed_out', `${state} Try again in a while.`, { runId: run.id });
  }

  private async isAtWork({ id }: Run): Promise<boolean> {
    return (await this.flags.having('working', [id]).catch(() => null))?.has(id) ?? false;
  }

  private async report(run: Run, { _meta, notify }: McpRequest, gone: AbortSignal): Promise<void> {
    const progressToken = _meta?.progressToken;
    if (progressToken === undefined) return;
    // The protocol wants progress to grow, and a call that is delivered again counts from the start.
    let reached = -Infinity;
    for await (const event of this.follower.events(run, { gone })) {
      if (event?.event !== 'tool_progress') continue;
      const { done, total, message } = event.data as { done: number; total?: number; message?: string };
      if (!(done > reached)) continue;
      reached = done;
      const params = { progressToken, progress: done, total, message };
      await notify({ method: 'notifications/progress', params }).catch(() => undefined);
    }
  }
}

const isRead = (run: Run): boolean => callsOf(run)[0]!.tool?.effect === 'read';
