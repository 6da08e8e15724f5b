import mongoose from 'mongoose';
import { removeDir, temporaryDir } from '../../../../test/support/index.js';
import { freePort, locate, MONGO, mongoService, mongoUrl } from './index.js';

it('runs transactions, and keeps its data when it comes back on another port after a kill', async () => {
  const dir = temporaryDir();
  const binary = await locate(MONGO);
  const counts = [];
  for (const port of await Promise.all([freePort(), freePort()])) {
    const mongo = await mongoService(binary, dir, port).start();
    const client = new mongoose.mongo.MongoClient(mongoUrl(port));
    try {
      const notes = client.db('test').collection('notes');
      await client.withSession((session) => session.withTransaction(() => notes.insertOne({ port }, { session })));
      counts.push(await notes.countDocuments());
    } finally {
      await client.close();
      await mongo.kill();
    }
  }
  removeDir(dir);
  expect(counts).toEqual([1, 2]);
});
