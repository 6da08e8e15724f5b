import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Model } from 'mongoose';
import type { Run } from '../logic/run.js';
import { IS_OPEN, OPEN_INDEX, RUN_MODEL, type RunDocument, runOf } from './run.schema.js';

/** Finds the runs of captured text, which no conversation lists. */
@Injectable()
export class CaptureStore {
  constructor(@InjectModel(RUN_MODEL.name) private readonly documents: Model<RunDocument>) {}

  countOpen(userId: string): Promise<number> {
    return this.documents.countDocuments({ ...IS_OPEN, userId, addOnly: true }).hint(OPEN_INDEX);
  }

  /** The newest first. */
  async unhandled(userId: string, beforeId: string | undefined, limit: number): Promise<Run[]> {
    const filter = { unhandledBy: userId, ...(beforeId && { _id: { $lt: beforeId } }) };
    return (await this.documents.find(filter).sort({ _id: -1 }).limit(limit).lean()).map(runOf);
  }
}
