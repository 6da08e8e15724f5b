import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { mongo } from 'mongoose';
import { SETTINGS, type Settings } from '../../settings.js';
import { Stores } from '../../stores/stores.js';
import { deadlineOf } from '../logic/end-run.js';
import { callsWithJobs, isFinished, type Run } from '../logic/run.js';

const TITLE_LENGTH = 60;
const HOUR_MS = 3600_000;
const OPEN_INDEX = 'open';

/**
 * Arguments and results are kept as JSON text: they come from models and tools, and may hold keys that MongoDB refuses.
 * A conversation is its runs, and its first run is its `head`, so starting one takes a single write.
 */
export interface RunDocument extends Omit<Run, 'id' | 'rounds' | 'given'> {
  _id: string;
  rounds: string;
  given?: string;
  head?: { title: string; activeAt: string };
  /** There while the run is unfinished or has a job out. The sweep sees only these. */
  open?: { deadlineMs: number };
  expiresAt?: Date;
}

export type OpenRun = Pick<RunDocument, '_id' | 'conversationId' | 'status' | 'ticket' | 'open'>;

const IS_OPEN = { open: { $exists: true } };

@Injectable()
export class RunStore implements OnModuleInit {
  readonly documents: mongo.Collection<RunDocument>;

  constructor(
    stores: Stores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    this.documents = stores.mongo.db!.collection('runs');
  }

  async onModuleInit(): Promise<void> {
    const where = (filter: object): object => ({ partialFilterExpression: filter });
    await this.documents.createIndexes([
      { key: { userId: 1, 'head.activeAt': -1 } },
      { key: { conversationId: 1, seq: 1 }, unique: true, ...where({ conversationId: { $gt: '' } }) },
      { key: { conversationId: 1, status: 1 }, name: OPEN_INDEX, ...where(IS_OPEN) },
      { key: { 'requests.key': 1 }, unique: true, ...where({ 'requests.key': { $exists: true } }) },
      { key: { expiresAt: 1 }, expireAfterSeconds: 0, sparse: true },
    ]);
  }

  /** Rejects with a duplicate key where its request, or its place in the conversation, is already taken. */
  async insert(run: Run): Promise<void> {
    const { id, given, ...fixed } = run;
    const title = [...(run.message ?? '').slice(0, 500).trim().replace(/\s+/g, ' ')].slice(0, TITLE_LENGTH).join('');
    const head = run.conversationId && run.seq === 1 ? { title, activeAt: id } : undefined;
    await this.documents.insertOne({
      ...fixed,
      ...this.changingFields(run),
      _id: id,
      given: given && JSON.stringify(given),
      head,
    });
  }

  /** Null where someone else has saved the run since it was read. */
  async save(run: Run): Promise<Run | null> {
    const saved = { ...run, version: run.version + 1, updatedAt: new Date() };
    const fields = this.changingFields(saved);
    const { matchedCount } = await this.documents.updateOne(
      { _id: run.id, version: run.version },
      { $set: fields, ...(!fields.open && { $unset: { open: true } }) },
      { hint: '_id_' },
    );
    return matchedCount ? saved : null;
  }

  find(id: string): Promise<Run | null> {
    return this.findOne({ _id: id });
  }

  findByRequest(key: string): Promise<Run | null> {
    return this.findOne({ 'requests.key': key });
  }

  /** The runs from `fromSeq` up to, and not including, `beforeSeq`. */
  async between(conversationId: string, fromSeq: number, beforeSeq: number): Promise<Run[]> {
    const found = this.documents.find({ conversationId, seq: { $gte: fromSeq, $lt: beforeSeq } }).sort({ seq: 1 });
    return (await found.toArray()).map(runOf);
  }

  /** Null where the user has no such conversation. */
  async lastSeq(userId: string, conversationId: string): Promise<number | null> {
    const last = await this.documents.findOne(
      { conversationId },
      { sort: { seq: -1 }, projection: { seq: 1, userId: 1 } },
    );
    return last?.userId === userId ? last.seq : null;
  }

  /** In their order. */
  async unfinishedIn(conversationId: string): Promise<Pick<RunDocument, '_id' | 'status' | 'seq' | 'followed'>[]> {
    const options = { projection: { status: 1, seq: 1, followed: 1 }, hint: OPEN_INDEX };
    const open = await this.documents.find({ conversationId, ...IS_OPEN }, options).toArray();
    return open.filter((run) => !isFinished(run)).sort((a, b) => a.seq - b.seq);
  }

  async markActive({ id, conversationId }: Run): Promise<void> {
    await this.documents.updateOne({ _id: conversationId! }, { $max: { 'head.activeAt': id } });
  }

  /** Open runs that nobody has saved lately. One that waits for its user is left until its time is up. */
  quietSince(since: Date): Promise<OpenRun[]> {
    const needsLook = [{ status: { $ne: 'awaiting_approval' as const } }, { 'open.deadlineMs': { $lte: Date.now() } }];
    const options = { projection: { conversationId: 1, status: 1, ticket: 1, open: 1 }, hint: OPEN_INDEX };
    return this.documents.find({ ...IS_OPEN, updatedAt: { $lt: since }, $or: needsLook }, options).toArray();
  }

  countUnderWay(): Promise<number> {
    return this.documents.countDocuments({ ...IS_OPEN, status: { $in: ['queued', 'running'] } }, { hint: OPEN_INDEX });
  }

  async openMatching(filter: { userId: string; conversationId?: string }): Promise<Run[]> {
    return (await this.documents.find({ ...filter, ...IS_OPEN }, { hint: OPEN_INDEX }).toArray()).map(runOf);
  }

  private async findOne(filter: mongo.Filter<RunDocument>): Promise<Run | null> {
    const document = await this.documents.findOne(filter);
    return document && runOf(document);
  }

  private changingFields(run: Run): Pick<RunDocument, 'rounds' | 'open'> & Partial<RunDocument> {
    const { version, ticket, status, requests, mode, reply, replay, cutShort, usage, faults, updatedAt } = run;
    const isOpen = !isFinished(run) || callsWithJobs(run).length > 0;
    return {
      ...{ version, ticket, status, requests, mode, reply, replay, cutShort, usage, faults, updatedAt },
      followed: run.followed,
      rounds: JSON.stringify(run.rounds),
      open: isOpen
        ? { deadlineMs: deadlineOf(run, { callDeadlineMs: this.settings.CALL_DEADLINE_SECONDS * 1000 }) }
        : undefined,
      expiresAt: isOpen ? undefined : expiryOf(run),
    };
  }
}

export function runOf({ _id, rounds, given, head, open, expiresAt, ...rest }: RunDocument): Run {
  return {
    ...rest,
    id: _id,
    rounds: JSON.parse(rounds) as Run['rounds'],
    given: given ? (JSON.parse(given) as Run['given']) : undefined,
  };
}

/** A conversation's runs stay until it is deleted. Others stay long enough for any retry, and plain reads only briefly. */
function expiryOf({ conversationId, model, requests, rounds, updatedAt }: Run): Date | undefined {
  if (conversationId) return undefined;
  const isPlainRead = !model && requests.length === 0 && rounds[0]?.calls[0]?.tool?.effect === 'read';
  return new Date(updatedAt.getTime() + (isPlainRead ? HOUR_MS : 30 * 24 * HOUR_MS));
}
