import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import mongoose, { type mongo } from 'mongoose';

const { GridFSBucket, ObjectId } = mongoose.mongo;

export const FILE_LIFETIME_MS = 24 * 3600_000;
const BUCKET = 'files';
const MAX_COPIES = 20;
/** An existing copy is reused only if it has at least this long until it expires. */
const COPY_MARGIN_MS = 3600_000;

export interface FileInfo {
  id: string;
  name: string;
  contentType: string;
  size: number;
  expiresAt: Date;
}

export interface StoredFile extends FileInfo {
  stream(): Readable;
}

export interface NewFile {
  name: string;
  contentType: string;
  content: Uint8Array | string | AsyncIterable<Uint8Array | string>;
  /**
   * The id of something unchanging that the toolset keeps itself. Saving it again gives the same file, without reading
   * `content`. Such copies take none of the user's room for uploads, and only their latest 20 are kept.
   */
  copyOf?: string;
}

/**
 * Files that tools read or write, in one GridFS bucket. Each belongs to one user, and lasts for a day.
 * A caller with a `binding` finds only the files that were saved with it.
 */
export class FileStore {
  private readonly bucket: mongo.GridFSBucket;

  private constructor(private readonly database: mongo.Db) {
    this.bucket = new GridFSBucket(database, { bucketName: BUCKET });
  }

  static async open(database: mongo.Db): Promise<FileStore> {
    await database.collection(`${BUCKET}.files`).createIndex({ 'metadata.userId': 1 });
    await database.collection(`${BUCKET}.chunks`).createIndex({ files_id: 1, n: 1 }, { unique: true });
    return new FileStore(database);
  }

  async save(userId: string, { name, contentType, content, copyOf }: NewFile, binding?: string): Promise<FileInfo> {
    const copy = copyOf && (await this.existingCopy(userId, copyOf, binding));
    if (copy)
      return { id: copy._id.toHexString(), name, contentType, size: copy.length, expiresAt: expiryOf(copy._id) };
    const metadata = { userId, contentType, ...(copyOf && { copyOf }), ...(binding && { binding }) };
    const upload = this.bucket.openUploadStream(name, { metadata });
    try {
      await pipeline(Readable.from(content instanceof Uint8Array ? [content] : content), upload);
    } catch (error) {
      // If this fails, `removeExpired` deletes the chunks later.
      await upload.abort().catch(() => undefined);
      throw error;
    }
    return { id: upload.id.toHexString(), name, contentType, size: upload.length, expiresAt: expiryOf(upload.id) };
  }

  /** Null for an unknown id, and for another user's. */
  async find(userId: string, id: string, binding?: string): Promise<StoredFile | null> {
    if (!/^[0-9a-f]{24}$/.test(id)) return null;
    const file = await this.bucket.find({ _id: new ObjectId(id), 'metadata.userId': userId }).next();
    if (!file || (binding && file.metadata?.binding !== binding)) return null;
    return {
      id,
      name: file.filename,
      contentType: String(file.metadata?.contentType),
      size: file.length,
      expiresAt: expiryOf(file._id),
      stream: () => this.bucket.openDownloadStream(file._id),
    };
  }

  async bytesHeldBy(userId: string): Promise<number> {
    const files = await this.bucket.find({ 'metadata.userId': userId, 'metadata.copyOf': null }).toArray();
    return files.reduce((sum, file) => sum + file.length, 0);
  }

  async removeAllOf(userId: string): Promise<void> {
    const files = await this.bucket.find({ 'metadata.userId': userId }).toArray();
    await this.remove({ $in: files.map((file) => file._id) });
  }

  /** Selects by the timestamp in the id, so that it also finds the chunks of an interrupted upload. */
  async removeExpired(nowMs: number): Promise<void> {
    await this.remove({ $lt: ObjectId.createFromTime(Math.floor((nowMs - FILE_LIFETIME_MS) / 1000)) });
  }

  /** Finds an existing copy. If there is none, it deletes the oldest copies to make room for a new one. */
  private async existingCopy(userId: string, copyOf: string, binding?: string): Promise<mongo.GridFSFile | undefined> {
    const query = { 'metadata.userId': userId, 'metadata.copyOf': { $exists: true } };
    const copies = await this.bucket.find(query).sort({ uploadDate: -1 }).toArray();
    const lasts = ({ _id }: mongo.GridFSFile): boolean => expiryOf(_id).getTime() > Date.now() + COPY_MARGIN_MS;
    const found = copies.find(
      (copy) => copy.metadata!.copyOf === copyOf && copy.metadata!.binding === binding && lasts(copy),
    );
    if (!found && copies.length >= MAX_COPIES)
      await this.remove({ $in: copies.slice(MAX_COPIES - 1).map(({ _id }) => _id) });
    return found;
  }

  private async remove(ids: mongo.FilterOperators<mongo.ObjectId>): Promise<void> {
    await this.database.collection(`${BUCKET}.chunks`).deleteMany({ files_id: ids });
    await this.database.collection(`${BUCKET}.files`).deleteMany({ _id: ids });
  }
}

const expiryOf = (id: mongo.ObjectId): Date => new Date(id.getTimestamp().getTime() + FILE_LIFETIME_MS);
