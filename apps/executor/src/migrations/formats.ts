import mongoose, { type mongo } from 'mongoose';
import type { Format, Migration, Types } from '#toolkit';
import { type Copies, fromChange, fromItem, fromLedger, fromStaging } from './to-format-2.js';
import { toFormat3 } from './to-format-3.js';

const DOCUMENTS_PER_BATCH = 2000;
const DUPLICATE_KEY = 11_000;

/** The kinds keep their first names, which are what an older release checks before it starts. */
export const FORMATS: Record<string, Format> = {
  ledgers: copied('ledgers', 'books', fromLedger),
  items: {
    version: 3,
    steps: [...copied('items', 'entries', fromItem).steps!, { to: 3, name: 'rows as evidence', run: toFormat3 }],
  },
  changes: copied('changes', 'history', fromChange),
  stagings: copied('stagings', 'unpublished batches', fromStaging),
  balances: { version: 1 },
  rates: { version: 1 },
  schedules: { version: 1 },
  attachments: { version: 1 },
  billmemos: { version: 1 },
  rules: { version: 1 },
  feed: { version: 1 },
  rechecks: { version: 1 },
};

function copied<Old>(collection: string, into: string, transform: (document: Old) => Copies): Format {
  const run = (migration: Migration): Promise<void> => copy(collection, transform, migration);
  return { version: 2, steps: [{ to: 2, name: `${collection} to ${into}`, run }] };
}

/** The old collection stays whole until all of it is copied, so a kill at any point loses nothing. */
async function copy<Old>(name: string, transform: (document: Old) => Copies, migration: Migration): Promise<void> {
  const database = migration.connection.db!;
  const source = database.collection(name);
  const total = await source.estimatedDocumentCount();
  let [last, done] = [migration.checkpoint as Types.ObjectId | undefined, migration.done];
  for (;;) {
    const batch = await source
      .find(last ? { _id: { $gt: last } } : {})
      .sort({ _id: 1 })
      .limit(DOCUMENTS_PER_BATCH)
      .toArray();
    if (batch.length === 0) break;
    const copies = batch.map((document) => transform(document as Old));
    const targets = new Set(copies.flatMap((one) => Object.keys(one) as (keyof Copies)[]));
    await Promise.all(
      [...targets].map((target) =>
        insertMissing(
          database.collection(target),
          copies.flatMap((one) => one[target] ?? []),
        ),
      ),
    );
    [last, done] = [batch.at(-1)!._id, done + batch.length];
    await migration.advance({ checkpoint: last, done, total });
  }
  if (await database.listCollections({ name }).hasNext()) await source.drop();
}

/** After a kill, part of a batch may be there already. */
async function insertMissing(collection: mongo.Collection, documents: object[]): Promise<void> {
  if (documents.length === 0) return;
  try {
    await collection.insertMany(documents, { ordered: false });
  } catch (error) {
    const faults = error instanceof mongoose.mongo.MongoBulkWriteError ? [error.writeErrors].flat() : [];
    if (faults.length === 0 || faults.some(({ code }) => code !== DUPLICATE_KEY)) throw error;
  }
}
