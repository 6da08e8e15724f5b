import { waitFor } from '../support/index.js';
import { load, readDump } from '../upgrade/dump.js';
import { stacksOfSuite } from '../stacks/support/stacks.js';

const start = stacksOfSuite();

/** Messages name the year unless it is this one, so they change with the day on which the test runs. */
const withoutWords = (value: unknown) =>
  JSON.parse(JSON.stringify(value, (key, field) => (['message', 'description'].includes(key) ? undefined : field)));

it("finishes a migration that was killed within a batch, and then gives every one of the release's answers", async () => {
  const { stack, inspector } = await start({ executors: 0 });
  const user = await stack.signUp();
  const { documents, answers } = readDump(user.id);
  const [history, entries, items] = ['history', 'entries', 'items'].map((name) => inspector.collection('ledger', name));
  const { db } = history!;
  await load(documents, db);
  await db.createCollection('history');

  // An open transaction that holds one of the new rows' ids stops the migration just there.
  const typed = documents.filter(({ document }) => document.creation);
  const session = db.client.startSession();
  session.startTransaction();
  await history!.insertOne({ _id: typed.at(-2)!.document._id }, { session });
  const executor = await stack.addExecutor();
  await waitFor('part of the entries to be copied', async () => (await entries!.countDocuments()) > 0, 50_000);
  await executor.kill();
  await session.abortTransaction();
  await session.endSession();
  expect(await items!.countDocuments()).toBeGreaterThan(0);
  expect(await history!.countDocuments({ kind: 'update' })).toBe(0);

  await Promise.all([executor.start(), stack.addExecutor()]);
  await stack.waitForTool('create_item');
  for (const { tool, args, result } of answers.filter(({ step }) => step !== 'preview')) {
    const { body } = await user.post(`/v1/tools/${tool}`, args);
    expect({ tool, args, ...body }).toMatchObject({ tool, args, ...withoutWords(result) });
  }
});
