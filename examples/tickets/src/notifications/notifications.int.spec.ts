import { randomUUID } from 'node:crypto';
import { testToolset, type ToolsetUnderTest } from 'tallyline/toolkit';
import { Receiver } from '../testing/receiver.js';
import { ticketsToolset } from '../toolset.js';
import { moveToOutbox } from './format.js';
import { readWebhook } from './webhook.js';

let receiver: Receiver;
let tools: ToolsetUnderTest;
let key: string;

beforeAll(async () => {
  receiver = await Receiver.start();
  tools = await testToolset(ticketsToolset(readWebhook(receiver.env)));
});
beforeEach(() => void (key = randomUUID()));
afterAll(async () => {
  await tools.close();
  receiver.close();
});

const notify = () => tools.call('send_notification', { text: '打印机修好了' }, { key, userId: 'mei' });
const data = { userId: 'mei', text: '打印机修好了' };

/** All that is sent of the notification in twelve days. */
async function sent() {
  for (let day = 1; day <= 12; day++) await tools.tick(new Date(Date.now() + day * 86_400_000));
  return receiver.deliveries.filter(({ id }) => id === key);
}

it("sends one signed request under the call's key, however often the call is delivered", async () => {
  expect(await Promise.all([notify(), notify()])).toMatchObject([{ notificationId: key }, { notificationId: key }]);
  expect(await sent()).toMatchObject([{ isSigned: true, payload: { data } }]);
});

it('tries again after an error, a dropped connection and a redirect, with the same key and body', async () => {
  receiver.answers = [503, 'drop', 307];
  await notify();
  const tries = await sent();
  expect(tries).toEqual(Array(4).fill({ id: key, path: '/hook', isSigned: true, payload: tries[0].payload }));
});

it('gives up after its last try', async () => {
  receiver.answers = Array(9).fill(500);
  await notify();
  expect(await sent()).toHaveLength(9);
});

it('sends what format 1 left waiting', async () => {
  const stored = { ...data, createdAt: new Date(), tries: 2, dueAt: new Date(), __v: 0 };
  await tools.connection.collection<any>('notifications').insertMany([
    { ...stored, _id: key, status: 'waiting' },
    { ...stored, _id: 'earlier', status: 'delivered' },
  ]);
  const migration = { connection: tools.connection, checkpoint: undefined, done: 0, advance: async () => {} };
  await moveToOutbox.run(migration);
  await moveToOutbox.run(migration);
  expect(await sent()).toMatchObject([{ isSigned: true, payload: { data } }]);
  expect(receiver.deliveries.map(({ id }) => id)).not.toContain('earlier');
});

it.each([
  ['TICKETS_WEBHOOK_URL', 'localhost/hook'],
  ['TICKETS_WEBHOOK_URL', 'http://name:password@127.0.0.1/hook'],
  ['TICKETS_WEBHOOK_SECRET', ''],
  ['TICKETS_WEBHOOK_SECRET', 'whsec_short'],
])('names %s when it is "%s"', (name, value) => {
  expect(() => readWebhook({ ...receiver.env, [name]: value })).toThrow(name);
});
