import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { mongo } from 'mongoose';
import { type AttemptRecord, type CallJob, decidedAs, type ToolResult } from '#contracts';
import { isDuplicateKey, isOutage, type SharedDatabase } from '#platform';
import { SHARED, TOOLSET } from '../module/host.js';
import { ERASED } from '../store/transactional-store.js';
import type { Toolset } from '../toolset.js';

/** A receiver's answer exists nowhere else, so storing it is retried through an outage of about an hour. */
const MAX_STORING_TRIES = 1500;
const STORING_PAUSE_MS = 500;

const UNDECIDED = { result: { $exists: false } };

/** The stored calls of a toolset's external tools. Each change is one atomic write, so executors may race safely. */
@Injectable()
export class Attempts {
  private readonly records: mongo.Collection<AttemptRecord>;
  private readonly toolset: string;

  constructor(@Inject(SHARED) { attempts }: SharedDatabase, @Inject(TOOLSET) { name }: Toolset) {
    this.records = attempts;
    this.toolset = name;
  }

  find(key: string): Promise<AttemptRecord | null> {
    return this.records.findOne({ _id: key });
  }

  /** Stores the call's first try. False if the call has a record already. */
  begin(job: CallJob, fields: Pick<AttemptRecord, 'subject' | 'retryUntil' | 'dueAt' | 'unknownAt'>): Promise<boolean> {
    return this.insert(job, { ...fields, job: JSON.stringify(job), tries: 1 });
  }

  /** Counts another try, unless the call has a result or may not be tried again. */
  async beginAgain(key: string, now: Date, lostAt: Date): Promise<boolean> {
    const filter = { _id: key, ...UNDECIDED, retryUntil: { $gt: now } };
    const change = { $inc: { tries: 1 }, $set: { dueAt: lostAt, tryingUntil: lostAt } };
    return (await this.records.updateOne(filter, change)).matchedCount > 0;
  }

  /** Marks a try as ended. `lostAt` identifies it, so a later try is left alone. */
  async endAgain(key: string, lostAt: Date): Promise<void> {
    await this.records.updateOne({ _id: key, tryingUntil: lostAt }, { $unset: { tryingUntil: true } });
  }

  /** Stores `result` as the outcome, so that the call never starts. False if it has a record already. */
  forbid(job: CallJob, result: ToolResult): Promise<boolean> {
    return this.insert(job, { ...decidedAs(result), tries: 0 });
  }

  /** Stores the call's result. With `tries`, only if the tool has been started exactly that often. */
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

  /** Marks a call that has no result as unknown, which lists it for operators. Returns its record either way. */
  async leaveUnknown(key: string, dueAt: Date, cause?: string): Promise<AttemptRecord> {
    const change = { $min: { unknownAt: new Date() }, $set: { dueAt, cause, wasUnknown: true as const } };
    const open = await this.records.findOneAndUpdate({ _id: key, ...UNDECIDED }, change, { returnDocument: 'after' });
    return open ?? (await this.find(key))!;
  }

  /** Takes a call that is due, and hides it from other executors until `until`. */
  takeDue(tools: string[], now: Date, until: Date): Promise<AttemptRecord | null> {
    const filter = { toolset: this.toolset, tool: { $in: tools }, dueAt: { $lte: now }, ...UNDECIDED };
    return this.records.findOneAndUpdate(filter, { $set: { dueAt: until } }, { sort: { dueAt: 1 } });
  }

  async stopFollowing(key: string): Promise<void> {
    await this.records.updateOne({ _id: key }, { $unset: { dueAt: true } });
  }

  /**
   * Finds an earlier call that `job` may be repeating: an unknown one with the same required arguments, or one of the
   * same run that is or was unknown. A late success still counts, since the model may not have seen it.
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

  /** Removes the user's data from their attempts. The keys stay, to stop late deliveries. */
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
