import { setTimeout as sleep } from 'node:timers/promises';
import type { mongo } from 'mongoose';
import { type AttemptRecord, type CallJob, decidedAs, type ToolResult } from '#contracts';
import { isDuplicateKey, isOutage } from '#platform';
import { ERASED } from '../receipts/receipts.js';

/** What a receiver answered exists nowhere else, so storing it outwaits an outage of about an hour. */
const MAX_STORING_TRIES = 1500;
const STORING_PAUSE_MS = 500;

const UNDECIDED = { result: { $exists: false } };

/** One toolset's calls of external tools. Each change here is one atomic write, so any two executors may race. */
export class Attempts {
  constructor(
    private readonly records: mongo.Collection<AttemptRecord>,
    private readonly toolset: string,
  ) {}

  find(key: string): Promise<AttemptRecord | null> {
    return this.records.findOne({ _id: key });
  }

  /** Stores the call's first try. False where the call has been started or forbidden before. */
  begin(job: CallJob, fields: Pick<AttemptRecord, 'subject' | 'retryUntil' | 'dueAt' | 'unknownAt'>): Promise<boolean> {
    return this.insert(job, { ...fields, job: JSON.stringify(job), tries: 1 });
  }

  /** Counts another try, unless the call has a result or may not be tried again. */
  async beginAgain(key: string, now: Date, lostAt: Date): Promise<boolean> {
    const filter = { _id: key, ...UNDECIDED, retryUntil: { $gt: now } };
    const change = { $inc: { tries: 1 }, $set: { dueAt: lostAt, tryingUntil: lostAt } };
    return (await this.records.updateOne(filter, change)).matchedCount > 0;
  }

  /** Ends the try that began with `lostAt`, unless a later one has begun. */
  async endAgain(key: string, lostAt: Date): Promise<void> {
    await this.records.updateOne({ _id: key, tryingUntil: lostAt }, { $unset: { tryingUntil: true } });
  }

  /** Makes `result` the outcome of a call that has not been started, so that it never is. False where it has been. */
  forbid(job: CallJob, result: ToolResult): Promise<boolean> {
    return this.insert(job, { ...decidedAs(result), tries: 0 });
  }

  /** With `tries`, the result stands only if the tool has been started that often and no more. */
  async decide(key: string, result: ToolResult, { tries }: { tries?: number } = {}): Promise<boolean> {
    const filter = { _id: key, $or: [UNDECIDED, { byOperator: true as const }], ...(tries && { tries }) };
    const change = { $set: decidedAs(result), $unset: { dueAt: true, unknownAt: true, byOperator: true } } as const;
    for (let stored = 1; ; stored++) {
      try {
        return (await this.records.updateOne(filter, change)).matchedCount > 0;
      } catch (error) {
        if (!isOutage(error) || stored === MAX_STORING_TRIES) throw error;
        await sleep(STORING_PAUSE_MS);
      }
    }
  }

  async stopRetrying(key: string): Promise<void> {
    await this.records.updateOne({ _id: key }, { $unset: { retryUntil: true } });
  }

  /** Shows the call to operators, if it still has no result, and gives it as it stands. */
  async leaveUnknown(key: string, dueAt: Date, cause?: string): Promise<AttemptRecord> {
    const change = { $min: { unknownAt: new Date() }, $set: { dueAt, cause, wasUnknown: true as const } };
    const open = await this.records.findOneAndUpdate({ _id: key, ...UNDECIDED }, change, { returnDocument: 'after' });
    return open ?? (await this.find(key))!;
  }

  /** Takes a call that is due, and keeps it from other executors until `until`. */
  takeDue(tools: string[], now: Date, until: Date): Promise<AttemptRecord | null> {
    const filter = { toolset: this.toolset, tool: { $in: tools }, dueAt: { $lte: now }, ...UNDECIDED };
    return this.records.findOneAndUpdate(filter, { $set: { dueAt: until } }, { sort: { dueAt: 1 } });
  }

  async stopFollowing(key: string): Promise<void> {
    await this.records.updateOne({ _id: key }, { $unset: { dueAt: true } });
  }

  /**
   * A call that `job` may be a repeat of: one about the same thing that has no result, or an earlier one of its run
   * whose outcome is or was unknown. The model may not have seen a late success, so only a refusal clears that.
   */
  async unknownLike({ key, tool, context }: CallJob, subject: string): Promise<AttemptRecord | null> {
    const { userId, runId } = context;
    const open = { unknownAt: { $type: 'date' as const } };
    const alike = [
      { subject, ...open },
      { runId, ...open },
      { runId, wasUnknown: true as const },
    ];
    for await (const attempt of this.records.find({ userId, tool, _id: { $ne: key }, $or: alike })) {
      if (!attempt.result || (JSON.parse(attempt.result) as ToolResult).success) return attempt;
    }
    return null;
  }

  /** Keeps the keys, which still stop late deliveries, and drops all that they say about the user. */
  async blank(userId: string): Promise<void> {
    const { result, expiresAt } = decidedAs(ERASED);
    const blank = { toolset: this.toolset, tool: '', runId: '', startedAt: new Date(), tries: 0, result, expiresAt };
    await this.records.updateMany({ userId, toolset: this.toolset }, [
      { $replaceWith: { $mergeObjects: [{ _id: '$_id' }, { $literal: blank }] } },
    ]);
  }

  private async insert(
    { key, tool, context: { userId, runId } }: CallJob,
    fields: Partial<AttemptRecord> & { tries: number },
  ): Promise<boolean> {
    const call = { _id: key, toolset: this.toolset, tool, runId, userId, startedAt: new Date() };
    try {
      await this.records.insertOne({ ...call, ...fields });
      return true;
    } catch (error) {
      if (isDuplicateKey(error)) return false;
      throw error;
    }
  }
}
