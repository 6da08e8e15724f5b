import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Model } from 'mongoose';
import { isFinished, type Run } from '../logic/run.js';
import { IS_OPEN, OPEN_INDEX, RUN_MODEL, type RunDocument, runOf } from './run.schema.js';

export interface Conversation {
  id: string;
  title: string;
  createdAt: Date;
  /** The id of its latest run, by which conversations are ordered. */
  latestRunId: string;
}

/** The queries that treat runs as the conversations that they make up. */
@Injectable()
export class ConversationStore {
  constructor(@InjectModel(RUN_MODEL.name) private readonly documents: Model<RunDocument>) {}

  /** The newest first. There are fewer than `limit` where they would not fit in one batch, which is 16 MB. */
  async latestIn(conversationId: string, beforeSeq: number, limit: number): Promise<Run[]> {
    const options = { sort: { seq: -1 }, limit, batchSize: limit, singleBatch: true } as const;
    return (await this.documents.find({ conversationId, seq: { $lt: beforeSeq } }, null, options).lean()).map(runOf);
  }

  async list(of: { userId: string; _id?: string }, before = '~', limit = 1): Promise<Conversation[]> {
    const found = await this.documents
      .find({ ...of, 'head.activeAt': { $gt: '', $lt: before } }, { head: 1, createdAt: 1 })
      .sort({ 'head.activeAt': -1 })
      .limit(limit)
      .lean();
    return found.map(({ _id, head, createdAt }) => ({
      id: _id,
      title: head!.title,
      createdAt,
      latestRunId: head!.activeAt,
    }));
  }

  /** Null where the user has no such conversation. */
  async lastSeq(userId: string, conversationId: string): Promise<number | null> {
    const last = await this.documents.findOne({ conversationId }, { seq: 1, userId: 1 }).sort({ seq: -1 }).lean();
    return last?.userId === userId ? last.seq : null;
  }

  /** The first comes first. Runs that have stepped aside for a long call are left out. */
  async unfinishedIn(
    conversationId: string,
  ): Promise<Pick<RunDocument, '_id' | 'status' | 'seq' | 'followed' | 'approvers' | 'open' | 'createdAt'>[]> {
    const fields = { status: 1, seq: 1, followed: 1, approvers: 1, open: 1, createdAt: 1 };
    const open = await this.documents
      .find({ conversationId, ...IS_OPEN, aside: { $exists: false } }, fields, { hint: OPEN_INDEX })
      .lean();
    return open.filter((run) => !isFinished(run)).sort((a, b) => a.seq - b.seq);
  }

  async markActive({ id, conversationId }: Run): Promise<void> {
    await this.documents.updateOne({ _id: conversationId! }, { $max: { 'head.activeAt': id } });
  }
}
