import type { Connection, mongo } from 'mongoose';
import {
  type AttemptRecord,
  NAMES_COLLECTION,
  type NamesRecord,
  SHARED_DATABASE,
  type ToolsetRecord,
  TOOLSETS_COLLECTION,
} from '#contracts';
import { FileStore } from './file-store.js';
import { checkFormats } from './formats.js';
import { databaseName } from './mongo.js';
import { Payloads } from './payloads.js';
import type { StoreSettings } from './settings.js';

/** The only stored things that both gateways and toolsets open. */
export interface SharedDatabase {
  toolsets: mongo.Collection<ToolsetRecord>;
  names: mongo.Collection<NamesRecord>;
  attempts: mongo.Collection<AttemptRecord>;
  files: FileStore;
  payloads: Payloads;
}

export async function openSharedDatabase(own: Connection, settings: StoreSettings): Promise<SharedDatabase> {
  const name = databaseName(settings, SHARED_DATABASE);
  await checkFormats(own.useDb(name), {
    toolsets: { version: 1 },
    files: { version: 1 },
    names: { version: 1 },
    attempts: { version: 1 },
    parcels: { version: 1 },
  });
  const database = own.getClient().db(name);
  const toolsets = database.collection<ToolsetRecord>(TOOLSETS_COLLECTION);
  await database.collection(NAMES_COLLECTION).createIndex({ sharedAs: 1 }, { sparse: true });
  await toolsets.createIndex({ claims: 1 }, { unique: true, sparse: true });
  const attempts = database.collection<AttemptRecord>('attempts');
  await attempts.createIndexes([
    { key: { userId: 1, tool: 1, unknownAt: 1 } },
    { key: { dueAt: 1 }, sparse: true },
    { key: { unknownAt: 1 }, sparse: true },
    { key: { untold: 1 }, sparse: true },
    { key: { expiresAt: 1 }, expireAfterSeconds: 0, sparse: true },
  ]);
  return {
    toolsets,
    attempts,
    names: database.collection(NAMES_COLLECTION),
    files: await FileStore.open(database),
    payloads: await Payloads.open(database),
  };
}
