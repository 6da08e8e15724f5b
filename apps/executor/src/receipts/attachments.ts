import { buffer } from 'node:stream/consumers';
import type { mongo } from 'mongoose';
import { type Call, Injectable, InjectModel, type Model, Schema, type ToolError, Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import type { EntryFacts } from '../core/entry/entry.js';
import { bookIsFull, limitReached, notFound } from '../wording/refusals.js';

export const ATTACHMENT = 'Attachment';

/** It must fit in one document. A phone's photo is under half of this. */
const MAX_MB = 12;
const MAX_MB_IN_BOOK = 10_000;

export type Attachment = NonNullable<EntryFacts['attachment']>;

export interface StoredAttachment {
  _id: Types.ObjectId;
  bookId: Types.ObjectId;
  size: number;
  content: Buffer | mongo.Binary;
}

export const attachmentSchema = new Schema<StoredAttachment>(
  { bookId: Schema.Types.ObjectId, size: Number, content: Buffer },
  { versionKey: false, collection: 'attachments' },
).index({ bookId: 1, size: 1 });

/** The files of entries' receipts. An upload lasts for a day, so the book keeps a copy. */
@Injectable()
export class Attachments {
  constructor(@InjectModel(ATTACHMENT) private readonly model: Model<StoredAttachment>) {}

  /** Within the write's transaction. `ReceiptRemoval` says when the copy goes. */
  async keep(fileId: string, { id: bookId }: Book, { files, locale }: Call): Promise<Attachment> {
    const file = await files.find(fileId);
    if (!file) {
      throw notFound(
        locale,
        '没有找到 receipt 所指的文件。文件只保留一天，请重新上传。',
        'receipt names no file. Files last for a day, so upload it again.',
      );
    }
    const { name, contentType, size } = file;
    if (size > MAX_MB * 2 ** 20) {
      throw limitReached(locale, `票据（receipt）最大 ${MAX_MB} MB。`, `receipt can be at most ${MAX_MB} MB.`);
    }
    const [held] = await this.model
      .aggregate<{ size: number }>()
      .match({ bookId })
      .group({ _id: null, size: { $sum: '$size' } });
    if ((held?.size ?? 0) + size > MAX_MB_IN_BOOK * 2 ** 20) {
      throw bookIsFull(locale, MAX_MB_IN_BOOK, ['MB 票据', 'MB of receipts']);
    }
    const id = new Types.ObjectId();
    await this.model.insertMany([{ _id: id, bookId, size, content: await buffer(file.stream()) }], { lean: true });
    return { id, name, contentType, size };
  }

  /** Nothing is loaded until it is read. */
  async *contentOf({ id }: Attachment, locale: string): AsyncIterable<Uint8Array> {
    const stored = await this.model.findOne({ _id: id }).lean();
    if (!stored) throw noReceipt(locale);
    yield (stored.content as unknown as mongo.Binary).value();
  }
}

export const noReceipt = (locale: string): ToolError =>
  notFound(locale, '这笔记录没有票据。', 'That entry has no receipt.');
