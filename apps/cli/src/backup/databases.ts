import mongoose, { type mongo } from 'mongoose';
import { type CollectionHeader, type Heading, readArchive, writeArchive } from './archive.js';

const OF_THE_SERVER = ['admin', 'config', 'local'];
const BATCH_BYTES = 4 * 1024 * 1024;
const SNAPSHOT_TOO_OLD = 239;

/** Writes every database as it was at one moment, and gives the number of documents. */
export async function dumpDatabases(url: string, path: string, { isInUse = true } = {}): Promise<number> {
  const client = await mongoose.mongo.MongoClient.connect(url);
  // A snapshot lasts five minutes, so it is taken only where something may write.
  const session = client.startSession({ snapshot: isInUse });
  let count = 0;
  async function* parts(): AsyncGenerator<CollectionHeader | Uint8Array> {
    // The first read sets the snapshot's time. The collections are listed after it, so that none is missed.
    await client.db('tallyline').collection('none').findOne({}, { session });
    for (const header of await listCollections(client)) {
      yield header;
      if (header.options.viewOn) continue;
      const cursor = client.db(header.database).collection(header.collection).find({}, { session, raw: true });
      // A batch at a time, since each write to the compressor is a trip to another thread.
      while (await cursor.hasNext()) {
        const documents = cursor.readBufferedDocuments() as unknown as Uint8Array[];
        count += documents.length;
        yield Buffer.concat(documents);
      }
    }
  }
  try {
    await writeArchive(path, parts());
    return count;
  } catch (error) {
    if ((error as mongo.MongoError).code !== SNAPSHOT_TOO_OLD) throw error;
    throw new Error('There is too much data to back up while it is in use. Stop Tallyline first.', { cause: error });
  } finally {
    await client.close();
  }
}

async function listCollections(client: mongo.MongoClient): Promise<CollectionHeader[]> {
  const { databases } = await client.db().admin().listDatabases({ nameOnly: true });
  const headers: CollectionHeader[] = [];
  for (const { name: database } of databases.filter(({ name }) => !OF_THE_SERVER.includes(name))) {
    const db = client.db(database);
    for (const { name, options = {} } of await db.listCollections({}, { nameOnly: false }).toArray()) {
      if (name.startsWith('system.')) continue;
      const indexes = options.viewOn ? [] : await db.collection(name).listIndexes().toArray();
      headers.push({ database, collection: name, options, indexes: indexes.filter((index) => index.name !== '_id_') });
    }
  }
  return headers;
}

/** Fills an empty server from a backup. */
export async function loadDatabases(url: string, path: string): Promise<{ madeAt: Date; count: number }> {
  const client = await mongoose.mongo.MongoClient.connect(url);
  let heading!: Heading;
  let collection!: mongo.Collection;
  const headers: CollectionHeader[] = [];
  let [batch, bytes, count] = [[] as mongo.Document[], 0, 0];
  const flush = async (): Promise<void> => {
    if (batch.length) await collection.insertMany(batch, { bypassDocumentValidation: true });
    [batch, bytes, count] = [[], 0, count + batch.length];
  };
  try {
    for await (const part of readArchive(path)) {
      if ('heading' in part) {
        heading = part.heading;
      } else if ('header' in part) {
        await flush();
        const { database, collection: name, options } = part.header;
        collection = await client.db(database).createCollection(name, options);
        headers.push(part.header);
      } else {
        batch.push(part.document);
        if ((bytes += part.bytes) >= BATCH_BYTES) await flush();
      }
    }
    await flush();
    // Building an index over all the documents is quicker than keeping it up as they come.
    for (const { database, collection: name, indexes } of headers) {
      if (indexes.length) await client.db(database).command({ createIndexes: name, indexes });
    }
    return { madeAt: heading.madeAt, count };
  } finally {
    await client.close();
  }
}
