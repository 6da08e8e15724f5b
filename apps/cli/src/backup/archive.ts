import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline as connect, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import mongoose, { type mongo } from 'mongoose';

const { BSON } = mongoose.mongo;

/**
 * A backup is a gzip of BSON documents: a heading, then each collection's description and its documents, then an end
 * header. Only the stored documents have an `_id`.
 */
export interface Heading {
  tallylineBackup: number;
  madeAt: Date;
}

export interface CollectionHeader {
  database: string;
  collection: string;
  options: mongo.Document;
  indexes: mongo.IndexDescription[];
}

export type Part = { heading: Heading } | { header: CollectionHeader } | { document: mongo.Document; bytes: number };

const FORMAT = 1;
const LENGTH_BYTES = 4;
/** MongoDB's own limit, with room to spare. */
const MAX_DOCUMENT_BYTES = 17 * 1024 * 1024;

export async function writeArchive(path: string, parts: AsyncIterable<CollectionHeader | Uint8Array>): Promise<void> {
  async function* records(): AsyncGenerator<Uint8Array> {
    yield BSON.serialize({ tallylineBackup: FORMAT, madeAt: new Date() } satisfies Heading);
    for await (const part of parts) yield part instanceof Uint8Array ? part : BSON.serialize(part);
    yield BSON.serialize({ end: true });
  }
  await pipeline(
    Readable.from(records(), { objectMode: false }),
    createGzip(),
    createWriteStream(path, { mode: 0o600, flush: true }),
  );
}

/** Throws unless the file is a whole backup, which is known only at its end. */
export async function* readArchive(path: string): AsyncGenerator<Part> {
  let isFirst = true;
  let isWhole = false;
  for await (const record of recordsOf(path)) {
    // Numbers keep the types that they were stored with.
    const document = BSON.deserialize(record, { promoteValues: false, bsonRegExp: true });
    if (isFirst) yield { heading: checkHeading(path, BSON.deserialize(record)) };
    else if ('_id' in document) yield { document, bytes: record.length };
    else if ('end' in document) isWhole = true;
    else yield { header: BSON.deserialize(record) as CollectionHeader };
    isFirst = false;
  }
  if (!isWhole) throw unreadable(path, 'it ends early');
}

const unreadable = (path: string, why: string): Error =>
  new Error(`${path} is not a whole backup from "tallyline backup": ${why}.`);

function checkHeading(path: string, heading: Partial<Heading>): Heading {
  if (!heading.tallylineBackup) throw unreadable(path, 'it has no heading');
  if (heading.tallylineBackup > FORMAT) throw new Error(`A newer release made ${path}. Upgrade, and restore it then.`);
  return heading as Heading;
}

async function* recordsOf(path: string): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0);
  try {
    for await (const chunk of connect(createReadStream(path), createGunzip({ chunkSize: 1 << 20 }), () => {})) {
      held = Buffer.concat([held, chunk as Buffer]);
      while (held.length >= LENGTH_BYTES) {
        const length = held.readUInt32LE();
        if (length <= LENGTH_BYTES || length > MAX_DOCUMENT_BYTES) throw new Error('it holds something else');
        if (held.length < length) break;
        yield held.subarray(0, length);
        held = held.subarray(length);
      }
    }
  } catch (error) {
    throw unreadable(path, (error as Error).message);
  }
}
