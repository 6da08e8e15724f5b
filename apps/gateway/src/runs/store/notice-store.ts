import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Model } from 'mongoose';
import type { Run } from '../logic/run.js';
import { type Notice, RUN_MODEL, type RunDocument, runOf } from './run.schema.js';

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
