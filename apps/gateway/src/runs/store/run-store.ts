import { Inject, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Model, mongo, QueryFilter } from 'mongoose';
import { SETTINGS, type Settings } from '../../settings.js';
import type { Answerer } from '../logic/approvals.js';
import { type Rules, type Run, WAITING } from '../logic/run.js';
import { GroupWriter } from './group-writer.js';
import {
  documentOf,
  inBindingOf,
  IS_OPEN,
  type Notice,
  OPEN_INDEX,
  RUN_MODEL,
  type RunDocument,
  runOf,
  updateOf,
} from './run.schema.js';

const MAX_TITLE_LENGTH = 60;
const REMOVED_AT_ONCE = 1000;
/**
 * A bulk write says which of its updates failed, but not which matched nothing. With this, an upsert that matches
 * nothing fails, since it would give the new document two ids.
 */
const FAILS_AS_INSERT = { $setOnInsert: { _id: '' } };

export type OpenRun = Pick<RunDocument, '_id' | 'conversationId' | 'status' | 'fencingToken' | 'open'>;

/** A user's runs, or only those of one conversation. */
export interface Owner {
  userId: string;
  conversationId?: string;
}

@Injectable()
export class RunStore {
  private readonly rules: Pick<Rules, 'callDeadlineMs'>;
  // MongoDB takes a mixed bulk write as two, one after the other.
  private readonly inserts: GroupWriter<RunDocument>;
  private readonly saves: GroupWriter<RunDocument>;

  constructor(
    @InjectModel(RUN_MODEL.name) private readonly documents: Model<RunDocument>,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.rules = { callDeadlineMs: settings.CALL_DEADLINE_SECONDS * 1000 };
    this.inserts = new GroupWriter(this.uncast);
    this.saves = new GroupWriter(this.uncast);
  }

  /** Rejects with a duplicate key error if its idempotency key, or its place in the conversation, is already taken. */
  async insert(run: Run): Promise<void> {
    const title = [...(run.message ?? '').slice(0, 500).trim().replace(/\s+/g, ' ')]
      .slice(0, MAX_TITLE_LENGTH)
      .join('');
    const head = run.conversationId && run.seq === 1 ? { title, activeAt: run.id } : undefined;
    const document = Object.assign(documentOf(run, this.rules), { head });
    await this.inserts.write({
      inGroup: { insertOne: { document } },
      alone: async () => (await this.uncast.insertOne(document)).acknowledged,
    });
  }

  /** Null where someone else has saved the run since it was `read`. A new notice replaces any earlier one. */
  async save(read: Run, changed: Run, withNotice = false): Promise<Run | null> {
    const saved = { ...changed, version: read.version + 1, updatedAt: new Date() };
    const { updatedAt: at } = saved;
    const update = updateOf(read, saved, this.rules);
    if (withNotice) update.$set.notice = { id: `${saved.id}-${saved.version}`, at, dueAt: at, tries: 0 };
    const filter = { _id: read.id, version: read.version };
    const isSaved = await this.saves.write({
      inGroup: { updateOne: { filter, update: { ...update, ...FAILS_AS_INSERT }, upsert: true, hint: '_id_' } },
      alone: async () => (await this.uncast.updateOne(filter, update, { hint: '_id_' })).matchedCount > 0,
    });
    return isSaved ? saved : null;
  }

  find(id: string): Promise<Run | null> {
    return this.findOne({ _id: id });
  }

  findByRequest(key: string): Promise<Run | null> {
    return this.findOne({ 'requests.key': key });
  }

  async versionsOf(ids: string[]): Promise<Map<string, number>> {
    const found = await this.documents.find({ _id: { $in: ids } }, { version: 1 }).lean();
    return new Map(found.map(({ _id, version }) => [_id, version]));
  }

  /** Open runs that have not been saved since then. One that waits for an answer is included only once that has expired. */
  quietSince(since: Date): Promise<OpenRun[]> {
    const needsLook = [{ status: { $nin: WAITING } }, { 'open.deadlineMs': { $lte: Date.now() } }];
    const fields = { conversationId: 1, status: 1, fencingToken: 1, open: 1 };
    return this.documents
      .find({ ...IS_OPEN, updatedAt: { $lt: since }, $or: needsLook }, fields)
      .hint(OPEN_INDEX)
      .lean();
  }

  /** How many runs each user has queued or running. */
  async countUnderWay(): Promise<Map<string, number>> {
    const stages = [{ $match: { ...IS_OPEN, status: { $in: ['queued', 'running'] } } }, { $sortByCount: '$userId' }];
    const counts = await this.documents.aggregate<{ _id: string; count: number }>(stages, { hint: OPEN_INDEX });
    return new Map(counts.map(({ _id, count }) => [_id, count]));
  }

  async openOf(owner: Owner): Promise<Run[]> {
    return (
      await this.documents
        .find({ ...owner, ...IS_OPEN })
        .hint(OPEN_INDEX)
        .lean()
    ).map(runOf);
  }

  /** Runs with a call that asks this user or one of their roles for approval, the oldest first. */
  async awaiting(by: Answerer, afterId: string, limit: number): Promise<Run[]> {
    const { _id: userId, roles = [], tenant = null } = by;
    const asked = [{ userId, approvers: { $exists: true } }, { approvers: { $in: roles } }];
    const filter = { ...IS_OPEN, tenant, ...inBindingOf(by), _id: { $gt: afterId }, $or: asked };
    return (await this.documents.find(filter).sort({ _id: 1 }).limit(limit).hint(OPEN_INDEX).lean()).map(runOf);
  }

  async remove(id: string): Promise<void> {
    await this.documents.deleteOne({ _id: id });
  }

  /** It looks again after each batch, so it also removes a run that was stored meanwhile. */
  async removeAll(owner: Owner, beforeEachBatch: (ids: string[]) => Promise<void>): Promise<void> {
    // First runs go last, so that a conversation is still listed if its deletion is cut short.
    for (const filter of [{ ...owner, seq: { $gt: 1 } }, owner]) {
      const next = async (): Promise<string[]> =>
        (await this.documents.find(filter, { _id: 1 }).limit(REMOVED_AT_ONCE).lean()).map(({ _id }) => _id);
      for (let ids = await next(); ids.length > 0; ids = await next()) {
        await beforeEachBatch(ids);
        await this.documents.deleteMany({ _id: { $in: ids } });
      }
    }
  }

  /** For the writes that every step waits for. They have nothing to cast, and Mongoose would take 0.3 ms over each. */
  private get uncast(): mongo.Collection<RunDocument> {
    return this.documents.collection as unknown as mongo.Collection<RunDocument>;
  }

  private async findOne(filter: QueryFilter<RunDocument>): Promise<Run | null> {
    const document = await this.documents.findOne(filter).lean();
    return document && runOf(document);
  }
}

/** Reads the pending webhook calls that `RunStore.save` stores in runs. */
@Injectable()
export class NoticeStore {
  constructor(@InjectModel(RUN_MODEL.name) private readonly documents: Model<RunDocument>) {}

  /** Claims the most overdue notice. No other gateway gets it before `until`. */
  async take(until: Date): Promise<{ run: Run; notice: Notice } | null> {
    const document = await this.documents
      .findOneAndUpdate(
        { 'notice.dueAt': { $lte: new Date() } },
        { $set: { 'notice.dueAt': until }, $inc: { 'notice.tries': 1 } },
        { sort: { 'notice.dueAt': 1 }, returnDocument: 'after' },
      )
      .lean();
    return document && { run: runOf(document), notice: document.notice! };
  }

  /** Sets the time of the next try. With no `dueAt`, the notice is removed. */
  async putOff(runId: string, { id }: Notice, dueAt: Date | null): Promise<void> {
    const change = dueAt ? { $set: { 'notice.dueAt': dueAt } } : { $unset: { notice: true as const } };
    await this.documents.updateOne({ _id: runId, 'notice.id': id }, change);
  }
}
