import type { Migration, MigrationStep } from '#platform';

const BATCH = 200;

interface StoredRun {
  _id: string;
  ticket?: number;
  rounds: string;
  given?: string;
}

interface StoredRound {
  turn?: unknown;
  calls?: { seal?: string }[];
}

/** Format 2 names a run's fields as the code does. */
export const RUNS_TO_FORMAT_2: MigrationStep = { to: 2, name: 'rename the fields of runs', run: rewriteAll };

async function rewriteAll({ connection, checkpoint = '', done, advance }: Migration): Promise<void> {
  const runs = connection.db!.collection<StoredRun>('runs');
  const total = await runs.estimatedDocumentCount();
  // Only a run in format 1 has a `ticket`, so a batch is safe to run twice.
  const after = (id: string): Promise<StoredRun[]> =>
    runs.find({ _id: { $gt: id }, ticket: { $exists: true } }, { sort: { _id: 1 }, limit: BATCH }).toArray();
  for (let batch = await after(checkpoint as string); batch.length > 0; batch = await after(batch.at(-1)!._id)) {
    await runs.bulkWrite(
      batch.map((run) => ({ replaceOne: { filter: { _id: run._id }, replacement: inFormat2(run) } })),
    );
    await advance({ checkpoint: batch.at(-1)!._id, done: (done += batch.length), total });
  }
}

function inFormat2({ ticket, rounds, given, ...run }: StoredRun): StoredRun & { fencingToken?: number } {
  return {
    ...run,
    fencingToken: ticket,
    rounds: JSON.stringify((JSON.parse(rounds) as StoredRound[]).map(renameRound)),
    given: given && renameGiven(given),
  };
}

function renameGiven(json: string): string {
  const given = JSON.parse(json) as { history: { rounds: StoredRound[] }[] };
  const history = given.history.map((exchange) => ({ ...exchange, rounds: exchange.rounds.map(renameRound) }));
  return JSON.stringify({ ...given, history });
}

const renameRound = ({ turn, calls, ...round }: StoredRound): object => ({
  ...round,
  assistant: turn,
  calls: calls?.map(({ seal, ...call }) => ({ ...call, previewHash: seal })),
});
