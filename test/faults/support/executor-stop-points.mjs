// For --import: the points of a write, from its delivery to its acknowledgement.
import { AsyncLocalStorage } from 'node:async_hooks';
import mongoose from 'mongoose';
import { CallRunner } from '../../../dist/libs/toolkit/src/execute/call-runner.js';
import { Postgres } from '../../../dist/libs/toolkit/src/postgres/postgres.js';
import { PostgresReceipts } from '../../../dist/libs/toolkit/src/postgres/postgres-receipts.js';
import { MongoReceipts } from '../../../dist/libs/toolkit/src/store/mongo-store.js';
import { stopAt, wrap } from './stop-point.mjs';

const args = new AsyncLocalStorage();
const at = (point) => stopAt(point, args.getStore());

wrap(CallRunner.prototype, 'call', (call, job) => args.run(job.args, () => call(job)));

async function aroundWrite(commit, key, userId, write) {
  await at('before-transaction');
  const result = await commit(key, userId, async (...given) => {
    const written = await write(...given);
    await at('before-receipt');
    return written;
  });
  await at('after-commit');
  return result;
}

async function beforeCommit(commit, ...given) {
  await at('before-commit');
  return commit(...given);
}

wrap(MongoReceipts.prototype, 'commit', aroundWrite);
wrap(mongoose.mongo.ClientSession.prototype, 'commitTransaction', beforeCommit);
wrap(PostgresReceipts.prototype, 'commit', aroundWrite);
wrap(Postgres.prototype, 'commit', beforeCommit);
