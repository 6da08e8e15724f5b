import mongoose from 'mongoose';
import { isOutage } from './mongo.js';

const { MongoBulkWriteError, MongoNetworkError, MongoServerError } = mongoose.mongo;

/** As the driver reports whatever interrupts `insertMany` or `bulkWrite`. */
const inBulk = (error: Error) => new MongoBulkWriteError(error, {} as never);

test('an outage is one however it is wrapped, and a refused write is none', () => {
  const lost = new MongoNetworkError('connection closed');
  const duplicate = new MongoServerError({ code: 11000 });
  const wrapped = (error: Error) => [error, inBulk(error), new Error('Staging failed.', { cause: inBulk(error) })];

  expect(wrapped(lost).map(isOutage)).toEqual([true, true, true]);
  expect(wrapped(duplicate).map(isOutage)).toEqual([false, false, false]);
});
