import mongoose from 'mongoose';
import { removeDir, temporaryDir } from '../../../../test/support/index.js';
import { freePort, locate, MONGO, mongoService, mongoUrl } from './index.js';

const { MongoClient } = mongoose.mongo;

it('keeps its data through kills, as it gets a password, another password and other ports', async () => {
  const dir = temporaryDir();
  const binary = await locate(MONGO);
  const counts = [];
  for (const password of [undefined, 'first', 'second']) {
    const port = await freePort();
    const mongo = await mongoService({ binary, dir, port, password }).start();
    const [client, stranger] = [new MongoClient(mongoUrl(port, password)), new MongoClient(mongoUrl(port))];
    try {
      const notes = client.db('test').collection('notes');
      await client.withSession((session) => session.withTransaction(() => notes.insertOne({ port }, { session })));
      const seen = stranger.db('test').collection('notes').countDocuments();
      counts.push([await seen.catch(({ codeName }) => codeName), await notes.countDocuments()]);
    } finally {
      await Promise.all([client.close(), stranger.close()]);
      await mongo.kill();
    }
  }
  removeDir(dir);
  expect(counts).toEqual([
    [1, 1],
    ['Unauthorized', 2],
    ['Unauthorized', 3],
  ]);
});
