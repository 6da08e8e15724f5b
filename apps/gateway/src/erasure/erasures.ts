import { Inject, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Job, Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { type Model, Schema } from 'mongoose';
import type { EraseJob, ToolsetJob } from '#contracts';
import { FileStore, type Logger, Payloads } from '#platform';
import { Tokens } from '../auth/tokens.js';
import { Catalogue } from '../catalogue/catalogue.js';
import { TokenUsage } from '../limits/token-usage.js';
import { RunQueues, Runs } from '../runs/index.js';
import { Chores } from '../stores/chores.js';
import { LOG, REDIS } from '../stores/connections.js';
import { newId } from '../stores/new-id.js';
import { Users } from '../users/users.js';

/** A request or a tool that was running at the start may still write, so everything is erased again after this long. */
const STRAGGLER_MS = 60_000;

interface Erasure {
  /** The user's id, which is all that is kept of them, and only until every toolset has answered. */
  _id: string;
  /** The id of the current pass, which its jobs carry. Empty before the first. `lastLookAt` starts the second and last. */
  round: string;
  toolsets: string[];
  openKeys: string[];
  lastLookAt: Date;
  isLastLook?: boolean;
}

export const ERASURE_MODEL = {
  name: 'Erasure',
  collection: 'erasures',
  schema: new Schema<Erasure>(
    { _id: String, round: String, toolsets: [String], openKeys: [String], lastLookAt: Date, isLastLook: Boolean },
    { versionKey: false },
  ),
};

/** Erases a user everywhere. It is stored first, so it goes on after a crash and waits for executors that are down. */
@Injectable()
export class Erasures {
  constructor(
    @InjectModel(ERASURE_MODEL.name) private readonly erasures: Model<Erasure>,
    private readonly users: Users,
    private readonly tokens: Tokens,
    private readonly runs: Runs,
    private readonly queues: RunQueues,
    private readonly catalogue: Catalogue,
    private readonly usage: TokenUsage,
    private readonly files: FileStore,
    private readonly payloads: Payloads,
    @Inject(REDIS) private readonly redis: Redis,
    chores: Chores,
    @Inject(LOG) private readonly log: Logger,
  ) {
    chores.onOneGateway('erase users', 1000, async () => {
      for await (const erasure of this.erasures.find().lean()) await this.advance(erasure);
    });
  }

  async begin(userId: string): Promise<void> {
    const started = { round: '', toolsets: [], openKeys: [], lastLookAt: new Date(Date.now() + STRAGGLER_MS) };
    await this.erasures.updateOne({ _id: userId }, { $setOnInsert: started }, { upsert: true });
  }

  /** Moves the erasure on, and gives the toolsets that have yet to confirm it. */
  async waitingFor(userId: string): Promise<string[]> {
    const erasure = await this.erasures.findById(userId).lean();
    return erasure ? this.advance(erasure) : [];
  }

  private async advance(erasure: Erasure): Promise<string[]> {
    const { _id: userId, round, toolsets, isLastLook, lastLookAt } = erasure;
    if (!round) return this.startRound(userId, {});
    // The second pass begins on time, even if a toolset has not answered the first.
    if (!isLastLook && lastLookAt.getTime() < Date.now()) return this.startRound(userId, { isLastLook: true });
    if (toolsets.length > 0) return this.collect(erasure);
    if (isLastLook) {
      await this.erasures.deleteOne({ _id: userId, round });
      this.log.info({ userId }, 'user erased');
    }
    return [];
  }

  private async startRound(userId: string, flags: Pick<Erasure, 'isLastLook'>): Promise<string[]> {
    await this.users.remove(userId);
    await this.tokens.revokeAllOf(userId);
    const keys = await this.runs.cancelAll({ userId });
    await this.erasures.updateOne({ _id: userId }, { $addToSet: { openKeys: { $each: keys } } });
    await this.runs.removeAll({ userId });
    await this.removeTraces(userId);
    await this.catalogue.refresh();
    const toolsets = this.catalogue.toolsetNames;
    await this.erasures.updateOne({ _id: userId }, { $set: { ...flags, round: newId(), toolsets } });
    return toolsets;
  }

  private async collect({ _id: userId, round, toolsets, openKeys }: Erasure): Promise<string[]> {
    const waiting: string[] = [];
    for (const toolset of toolsets) {
      const queue = this.queues.ofToolset(toolset);
      const jobId = `erase-${round}`;
      const state = await queue.getJobState(jobId);
      if (state === 'completed') {
        // Jobs that were running at the start have ended by now, and may have left results and files.
        await this.removeTraces(userId);
        await this.erasures.updateOne({ _id: userId, round }, { $pull: { toolsets: toolset } });
        await queue.remove(jobId);
        continue;
      }
      waiting.push(toolset);
      const data: EraseJob = { kind: 'erase', userId, openKeys };
      const opts = { jobId, attempts: 10, backoff: { type: 'exponential', delay: 1000 }, removeOnFail: true };
      if (state === 'unknown') await queue.add('erase user', data, opts);
    }
    return waiting;
  }

  private async removeTraces(userId: string): Promise<void> {
    await this.files.removeAllOf(userId);
    await this.payloads.removeAllOf(userId);
    await this.usage.erase(userId);
    for (const queue of this.queues.ofAllToolsets) await this.removeJobs(queue, userId);
  }

  private async removeJobs(queue: Queue<ToolsetJob>, userId: string): Promise<void> {
    const jobs: (Job<ToolsetJob> | undefined)[] = await queue.getJobs([
      'waiting',
      'delayed',
      'active',
      'completed',
      'failed',
    ]);
    for (const job of jobs) {
      // One that is running cannot be removed. The next pass gets it.
      if (job && job.data.kind !== 'erase' && job.data.context.userId === userId) await queue.remove(job.id!);
    }
    await this.redis.unlink(queue.toKey('events'));
  }
}
