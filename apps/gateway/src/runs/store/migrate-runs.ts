import type { mongo } from 'mongoose';
import type { Migration, MigrationStep } from '#platform';
import type { RunCall } from '../logic/run.js';
import { failedToolsIn } from './run.schema.js';

const MAX_BATCH = 200;

/** Release 0.1 stored none of the optional fields. */
interface RunInFormat1 {
  _id: string;
  ticket: number;
  userId: string;
  userName?: string;
  roles?: string[];
  approvers?: string[];
  rounds: string;
  updatedAt: Date;
}

interface RoundInFormat1 {
  turn: unknown;
  calls: (Pick<RunCall, 'name' | 'tool' | 'result' | 'state'> & { seal?: string; approval?: { askedAtMs?: number } })[];
}

/** Renames `ticket`, `turn` and `seal`, and fills in the fields that format 1 did not have. */
export const RUNS_TO_FORMAT_2: MigrationStep = { to: 2, name: 'rewrite runs', run: rewriteAll };

async function rewriteAll({ connection, checkpoint = '', done, advance }: Migration): Promise<void> {
  const runs = connection.db!.collection<RunInFormat1>('runs');
  const users = connection.db!.collection<{ _id: string; name: string }>('users');
  const total = await runs.estimatedDocumentCount();
  // Only a run in format 1 has a `ticket`, so a batch is safe to run twice. `singleBatch` bounds it to 16 MB.
  const after = (id: string): Promise<RunInFormat1[]> =>
    runs
      .find({ _id: { $gt: id }, ticket: { $exists: true } }, { batchSize: MAX_BATCH, singleBatch: true })
      .sort({ _id: 1 })
      .toArray();

  for (let batch = await after(checkpoint as string); batch.length > 0; batch = await after(batch.at(-1)!._id)) {
    const owners = users.find({ _id: { $in: batch.map(({ userId }) => userId) } }, { projection: { name: 1 } });
    const names = new Map((await owners.toArray()).map(({ _id, name }) => [_id, name]));
    // The name is missing for a user whose erasure is under way.
    const rewritten = batch.map((run) => inFormat2(run, names.get(run.userId) ?? ''));
    await connection
      .db!.collection('runs')
      .bulkWrite(rewritten.map((run) => ({ replaceOne: { filter: { _id: run._id }, replacement: run } })));
    await advance({ checkpoint: batch.at(-1)!._id, done: (done += batch.length), total });
  }
}

function inFormat2({ ticket, ...run }: RunInFormat1, userName: string): mongo.Document {
  const rounds = (JSON.parse(run.rounds) as RoundInFormat1[]).map(({ turn, calls }) => ({
    assistant: turn,
    calls: calls.map(({ seal, approval, ...call }) => ({
      ...call,
      previewHash: seal,
      approval: approval && { askedAtMs: run.updatedAt.getTime(), ...approval },
    })),
  }));
  const asks = rounds.some(({ calls }) => calls.some(({ state }) => state === 'asking'));
  return {
    userName,
    roles: [],
    ...(asks && { approvers: [] }),
    ...run,
    fencingToken: ticket,
    failedTools: failedToolsIn(rounds.flatMap(({ calls }) => calls)),
    rounds: JSON.stringify(rounds),
  };
}
