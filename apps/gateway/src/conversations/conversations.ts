import { Injectable } from '@nestjs/common';
import { notFound } from '../http/problem.js';
import { RunChanges } from '../runs/engine/run-changes.js';
import { type RunDocument, runOf, RunStore } from '../runs/engine/run-store.js';
import type { Run } from '../runs/logic/run.js';
import { Stores } from '../stores/stores.js';
import { timeOfId } from '../stores/new-id.js';

export interface Conversation {
  id: string;
  title: string;
  createdAt: Date;
  updatedAt: Date;
  /** The id of its latest run, by which conversations are ordered. */
  cursor: string;
}

const HEAD_FIELDS = { projection: { head: 1, createdAt: 1 } };

@Injectable()
export class Conversations {
  constructor(
    private readonly runs: RunStore,
    private readonly changes: RunChanges,
    private readonly stores: Stores,
  ) {}

  /** The most recently used first. */
  async list(userId: string, before: string | undefined, limit: number): Promise<Conversation[]> {
    const filter = { userId, 'head.activeAt': { $gt: '', ...(before && { $lt: before }) } };
    return (
      await this.runs.documents.find(filter, HEAD_FIELDS).sort({ 'head.activeAt': -1 }).limit(limit).toArray()
    ).map(conversationOf);
  }

  async get(userId: string, id: string): Promise<Conversation> {
    const first = await this.runs.documents.findOne({ _id: id, userId }, HEAD_FIELDS);
    if (!first?.head) throw notFound('conversation');
    return conversationOf(first);
  }

  /** Newest first. */
  async runsOf(userId: string, id: string, beforeSeq: number, limit: number): Promise<Run[]> {
    await this.get(userId, id);
    const found = this.runs.documents
      .find({ conversationId: id, seq: { $lt: beforeSeq } })
      .sort({ seq: -1 })
      .limit(limit);
    return (await found.toArray()).map(runOf);
  }

  /** Stops its runs and forgets them. What they wrote stays. */
  async remove(userId: string, conversationId: string): Promise<void> {
    await this.get(userId, conversationId);
    // The last first, or cancelling one would start the next.
    const open = (await this.runs.openMatching({ userId, conversationId })).sort((a, b) => b.seq - a.seq);
    for (const run of open) await this.changes.cancel(run);
    const ids = await this.runs.documents.distinct('_id', { conversationId });
    await this.stores.events.remove(ids);
    // The head goes last, so that a delete that was cut short can be made again.
    await this.runs.documents.deleteMany({ conversationId, seq: { $gt: 1 } });
    await this.runs.documents.deleteMany({ conversationId });
  }
}

function conversationOf({ _id, head, createdAt }: RunDocument): Conversation {
  const updatedAt = new Date(Math.max(createdAt.getTime(), timeOfId(head!.activeAt)));
  return { id: _id, title: head!.title, createdAt, updatedAt, cursor: head!.activeAt };
}
