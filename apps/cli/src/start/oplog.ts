import mongoose from 'mongoose';
import { GATEWAY_DATABASE } from '#contracts';
import { oplogDropper } from '../servers/index.js';
import type { ProvidedMongo, StartContext } from './local-stores.js';

/**
 * MongoDB's oplog keeps a copy of every write, so it still holds what an erased user said. If it shows an erasure, it
 * is dropped whole: a replica set of one has no other member that needs it. Call this before any app has started.
 */
export async function dropOplogAfterErasure({ url, local }: ProvidedMongo, context: StartContext): Promise<void> {
  if (!local || !(await showsErasure(url, context.settings.NAMESPACE))) return;
  context.progress("Removing erased users' words from MongoDB's oplog");
  await local.service.stop();
  if (local.service.exitCode === 0) {
    const dropper = oplogDropper(local);
    await context.supervisor.start(dropper);
    await dropper.stop();
  }
  await local.service.start();
}

async function showsErasure(url: string, namespace: string): Promise<boolean> {
  const client = await mongoose.mongo.MongoClient.connect(url);
  const userDeleted = { op: 'd', ns: `${namespace}_${GATEWAY_DATABASE}.users` };
  const found = client.db('local').collection('oplog.rs').findOne(userDeleted);
  return (await found.finally(() => client.close())) !== null;
}
