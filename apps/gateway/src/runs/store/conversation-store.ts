import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Model } from 'mongoose';
import type { Timing } from '../logic/conversation-order.js';
import { type Caller, isFinished, owns, type Run } from '../logic/run.js';
import { inBindingOf, IS_OPEN, OPEN_INDEX, RUN_MODEL, type RunDocument, runOf } from './run.schema.js';

export interface Conversation {
  id: string;
  /** The id that a UI chat gave it. */
  chatId?: string;
  title: string;
  createdAt: Date;
  /** The id of its latest run, by which conversations are ordered. */
  latestRunId: string;
}

interface Selection {
  id?: string;
  before?: string;
  limit?: number;
}

type Unfinished = Pick<RunDocument, '_id' | 'status' | 'seq' | 'followed' | 'open'> & Timing;

/** A conversation has no document of its own. It is the runs that share a `conversationId`. */
@Injectable()
export class ConversationStore {
  constructor(@InjectModel(RUN_MODEL.name) private readonly documents: Model<RunDocument>) {}

  /** The newest first. There are fewer than `limit` where they would not fit in one batch, which is 16 MB. */
  async latestIn(conversationId: string, beforeSeq: number, limit: number): Promise<Run[]> {
    const options = { sort: { seq: -1 }, limit, batchSize: limit, singleBatch: true } as const;
    return (await this.documents.find({ conversationId, seq: { $lt: beforeSeq } }, null, options).lean()).map(runOf);
  }

  async list(caller: Caller, { id, before = '~', limit = 1 }: Selection): Promise<Conversation[]> {
    const of = { userId: caller._id, ...inBindingOf(caller), ...(id !== undefined && { conversationId: id }) };
    const found = await this.documents
      .find(
        { ...of, 'head.activeAt': { $gt: '', $lt: before } },
        { conversationId: 1, head: 1, createdAt: 1, 'chat.id': 1 },
      )
      .sort({ 'head.activeAt': -1 })
      .limit(limit)
      .lean();
    return found.map(({ conversationId, head, createdAt, chat }) => ({
      id: conversationId!,
      chatId: chat?.id,
      title: head!.title,
      createdAt,
      latestRunId: head!.activeAt,
    }));
  }

  /** The conversation's latest run. Null where the caller reaches no such conversation. */
  async lastIn(caller: Caller, conversationId: string): Promise<Pick<Run, 'seq' | 'status' | 'binding'> | null> {
    const last = await this.documents
      .findOne({ conversationId }, { seq: 1, status: 1, userId: 1, binding: 1 })
      .sort({ seq: -1 })
      .lean();
    return last && owns(caller, last) ? last : null;
  }

  /** The runs with an open request for approval, the newest first. */
  async askingIn(conversationId: string): Promise<Run[]> {
    const filter = { conversationId, ...IS_OPEN, approvers: { $exists: true } };
    return (await this.documents.find(filter).sort({ seq: -1 }).hint(OPEN_INDEX).lean()).map(runOf);
  }

  /** The oldest first. Runs that have stepped aside hold up no other, and are left out. */
  async unfinishedIn(conversationId: string): Promise<Unfinished[]> {
    const fields = { status: 1, seq: 1, followed: 1, open: 1, sentAt: 1, createdAt: 1, seenApprovals: 1 };
    const open = await this.documents
      .find({ conversationId, ...IS_OPEN, aside: { $exists: false } }, fields, { hint: OPEN_INDEX })
      .lean();
    return open.filter((run) => !isFinished(run)).sort((a, b) => a.seq - b.seq);
  }

  async awaitingApproval(conversationId: string): Promise<Run[]> {
    const filter = { conversationId, ...IS_OPEN, approvers: { $exists: true } };
    return (await this.documents.find(filter, null, { hint: OPEN_INDEX }).lean()).map(runOf);
  }

  /** Moves the run's conversation to the top of the list. False if the conversation has been deleted. */
  async markActive({ id, conversationId }: Run): Promise<boolean> {
    const change = { $max: { 'head.activeAt': id } };
    // It need not be durable: if a crash loses it, only the order of the list suffers.
    const { matchedCount } = await this.documents.updateOne({ conversationId, seq: 1 }, change, {
      writeConcern: { w: 1 },
    });
    return matchedCount > 0;
  }
}
