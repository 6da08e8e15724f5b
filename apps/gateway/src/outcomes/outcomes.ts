import { Inject, Injectable } from '@nestjs/common';
import type { mongo } from 'mongoose';
import { type AttemptRecord, type CallJob, decidedAs, inLanguage, type ToolResult } from '#contracts';
import type { Logger, SharedDatabase } from '#platform';
import { notFound, Problem } from '../http/problem.js';
import { Runs } from '../runs/index.js';
import { Chores } from '../stores/chores.js';
import { LOG, SHARED } from '../stores/connections.js';

const TELL_MS = 500;

export interface Finding {
  done: boolean;
  message?: string;
}

/** External calls whose outcome was unknown: lets an operator settle them, and brings late results to their runs. */
@Injectable()
export class Outcomes {
  private readonly attempts: mongo.Collection<AttemptRecord>;

  constructor(
    private readonly runs: Runs,
    @Inject(SHARED) shared: SharedDatabase,
    chores: Chores,
    @Inject(LOG) private readonly log: Logger,
  ) {
    this.attempts = shared.attempts;
    chores.onOneGateway('tell late results', TELL_MS, async () => {
      for await (const attempt of this.attempts.find({ untold: true }, { projection: { job: 0 } }))
        await this.tell(attempt);
    });
  }

  /** The oldest first. */
  unknown(afterId: string | undefined, limit: number): Promise<AttemptRecord[]> {
    const filter = { unknownAt: { $lte: new Date() }, _id: { $gt: afterId ?? '' } };
    return this.attempts.find(filter, { sort: { _id: 1 }, hint: { unknownAt: 1 }, limit }).toArray();
  }

  /** An operator may change their own earlier decision, but never a result that the tool reported. */
  async settle(id: string, finding: Finding): Promise<ToolResult> {
    const attempt = await this.attempts.findOne({ _id: id });
    if (!attempt?.job) throw notFound('unknown outcome');
    const result = resultOf(JSON.parse(attempt.job) as CallJob, finding);
    const now = new Date();
    // A call cannot be settled as "not done" while a try is under way, since that try may succeed.
    const atRest = finding.done ? {} : { tryingUntil: { $not: { $gt: now } } };
    const settled = await this.attempts.findOneAndUpdate(
      { _id: id, ...atRest, $or: [{ unknownAt: { $lte: now } }, { byOperator: true }] },
      { $set: { ...decidedAs(result), byOperator: true }, $unset: { unknownAt: true, dueAt: true } },
      { returnDocument: 'after' },
    );
    if (!settled) throw new Problem(409, 'conflict', 'This call is under way, or its tool has told how it ended.');
    this.log.info({ key: id, done: finding.done }, 'an operator settled an unknown outcome');
    await this.tell(settled);
    return result;
  }

  private async tell({ _id, runId, result }: AttemptRecord): Promise<void> {
    const isTold = await this.runs.takeLateResult(runId, _id, JSON.parse(result!) as ToolResult);
    if (isTold) await this.attempts.updateOne({ _id, result }, { $unset: { untold: true } });
  }
}

function resultOf({ tool, context: { locale } }: CallJob, { done, message }: Finding): ToolResult {
  const said = done
    ? inLanguage(locale, `管理员已确认 ${tool} 已执行。`, `An operator has confirmed that ${tool} was done.`)
    : inLanguage(locale, `管理员已确认 ${tool} 没有执行。`, `An operator has confirmed that ${tool} was not done.`);
  const told = { message: message ?? said, settledBy: 'operator' };
  return done ? { success: true, ...told } : { success: false, code: 'not_done', ...told };
}
