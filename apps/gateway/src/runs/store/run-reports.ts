import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { type Model, mongo } from 'mongoose';
import { invalidRequest } from '../../http/problem.js';
import { firstIdAt } from '../../stores/new-id.js';
import { isFinished, type RunStatus } from '../logic/run.js';
import { IS_OPEN, LIST_INDEXES, OPEN_INDEX, RUN_MODEL, type RunDocument } from './run.schema.js';

const MAX_SEARCH_MS = 10_000;
const TIMED_OUT = 50;
/** An id's time is only close to its run's `createdAt`. */
const ID_SLACK_MS = 60_000;

const LISTED = [
  ...(['userId', 'externalId', 'tenant', 'agent', 'conversationId', 'model', 'status', 'cutShort'] as const),
  ...(['failedTools', 'usage', 'createdAt', 'updatedAt'] as const),
];

export type ListedRun = Pick<RunDocument, '_id' | (typeof LISTED)[number]>;

export interface RunFilter {
  userId?: string;
  tenant?: string;
  status?: RunStatus;
  failedTool?: string;
  since?: Date;
  until?: Date;
}

/** What operators ask of all users' runs. */
@Injectable()
export class RunReports {
  constructor(@InjectModel(RUN_MODEL.name) private readonly documents: Model<RunDocument>) {}

  /** The newest first. */
  async list(filter: RunFilter, beforeId: string | undefined, limit: number): Promise<ListedRun[]> {
    const { userId, tenant, status, failedTool, since, until } = filter;
    const conditions = [
      { _id: { $lt: beforeId || '~' } },
      userId && { userId },
      tenant && { tenant },
      status && { status, ...(!isFinished({ status }) && IS_OPEN) },
      failedTool && { failedTools: failedTool },
      since && { createdAt: { $gte: since }, _id: { $gte: firstIdAt(since.getTime() - ID_SLACK_MS) } },
      until && { createdAt: { $lt: until }, _id: { $lt: firstIdAt(until.getTime() + ID_SLACK_MS) } },
    ].filter((condition) => typeof condition === 'object');
    const options = { sort: { _id: -1 }, limit, hint: indexFor(filter), maxTimeMS: MAX_SEARCH_MS } as const;
    try {
      return await this.documents.find({ $and: conditions }, LISTED, options).lean();
    } catch (error) {
      if (!(error instanceof mongo.MongoServerError && error.code === TIMED_OUT)) throw error;
      throw invalidRequest(`This search took over ${MAX_SEARCH_MS / 1000} s. Narrow it with since and until.`);
    }
  }

  /** The calls that have no result yet, by the toolset and the version that they were made for. */
  async countOpenCalls(): Promise<{ toolset: string; version: string | null; calls: number }[]> {
    const version = { $ifNull: ['$open.calls.version', null] };
    return this.documents.aggregate(
      [
        { $match: IS_OPEN },
        { $unwind: '$open.calls' },
        { $group: { _id: { toolset: '$open.calls.toolset', version }, calls: { $sum: 1 } } },
        { $sort: { _id: 1 } },
        { $project: { _id: 0, toolset: '$_id.toolset', version: '$_id.version', calls: 1 } },
      ],
      { hint: OPEN_INDEX },
    );
  }
}

/** The index that usually leaves the fewest runs to read. Most runs are completed, so that status needs none. */
function indexFor({ userId, tenant, status, failedTool }: RunFilter): string {
  if (status && !isFinished({ status })) return OPEN_INDEX;
  if (failedTool) return LIST_INDEXES.failedTool;
  if (userId) return LIST_INDEXES.user;
  if (status && status !== 'completed') return LIST_INDEXES.unsuccessful;
  return tenant ? LIST_INDEXES.tenant : '_id_';
}
