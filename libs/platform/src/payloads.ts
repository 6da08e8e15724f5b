import type { mongo } from 'mongoose';
import { type Args, type CallJob, isRecord } from '#contracts';

/** Redis holds its data in memory and keeps finished jobs, so a job carries no more JSON than this. */
const MAX_INLINE_LENGTH = 32_000;
const MAX_INLINE_MESSAGE_LENGTH = 1000;
/** How long a payload is kept past the call's deadline, for an executor that was down. */
const KEEP_MS = 24 * 3600_000;
/** The placeholder's key. No tool has such an argument, so an unresolved placeholder fails validation. */
const PLACEHOLDER = '$parcel';

type Addressed = Pick<CallJob, 'key' | 'kind' | 'deadline' | 'context'>;

interface Payload {
  _id: string;
  userId: string;
  json: string;
  expiresAt: Date;
}

/** A call's large arguments or result. It goes through MongoDB, and the job carries only a placeholder. */
export class Payloads {
  private constructor(private readonly payloads: mongo.Collection<Payload>) {}

  static async open(database: mongo.Db): Promise<Payloads> {
    const payloads = database.collection<Payload>('parcels');
    await payloads.createIndexes([{ key: { expiresAt: 1 }, expireAfterSeconds: 0 }, { key: { userId: 1 } }]);
    return new Payloads(payloads);
  }

  async packArgs(job: CallJob): Promise<CallJob> {
    return (await this.keepIfLarge(`${job.key} args`, job, job.args)) ? { ...job, args: { [PLACEHOLDER]: true } } : job;
  }

  unpackArgs({ key, args }: CallJob): Promise<Args> {
    return this.unpack(`${key} args`, args);
  }

  /** The job keeps a shortened result, which is used if the payload has expired. */
  async packResult(job: Addressed, result: unknown): Promise<unknown> {
    if (!isRecord(result) || !(await this.keepIfLarge(`${job.key} ${job.kind}`, job, result))) return result;
    const message = String(result.message).slice(0, MAX_INLINE_MESSAGE_LENGTH);
    return { success: result.success, code: result.code, message, shortened: true, [PLACEHOLDER]: true };
  }

  unpackResult<T>({ key, kind }: Pick<CallJob, 'key' | 'kind'>, result: T): Promise<T> {
    return this.unpack(`${key} ${kind}`, result);
  }

  async removeAllOf(userId: string): Promise<void> {
    await this.payloads.deleteMany({ userId });
  }

  private async keepIfLarge(id: string, { context, deadline }: Addressed, value: unknown): Promise<boolean> {
    const json = JSON.stringify(value);
    if (json.length <= MAX_INLINE_LENGTH) return false;
    const expiresAt = new Date(Math.max(deadline, Date.now()) + KEEP_MS);
    await this.payloads.replaceOne({ _id: id }, { userId: context.userId, json, expiresAt }, { upsert: true });
    return true;
  }

  private async unpack<T>(id: string, value: T): Promise<T> {
    const payload = isRecord(value) && PLACEHOLDER in value && (await this.payloads.findOne({ _id: id }));
    return payload ? (JSON.parse(payload.json) as T) : value;
  }
}
