import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { testToolset, type ToolsetUnderTest } from 'tallyline/toolkit';
import { Receiver } from '../testing/receiver.js';
import { ticketsToolset } from '../toolset.js';
import { readWebhook } from './webhook.js';

let receiver: Receiver;
let tools: ToolsetUnderTest;
let key: string;

beforeAll(async () => {
  receiver = await Receiver.start();
  tools = await testToolset(ticketsToolset({ ...readWebhook(receiver.env)!, retrySeconds: [0, 0, 0] }));
});
beforeEach(() => void (key = randomUUID()));
afterAll(async () => {
  await tools.close();
  receiver.close();
});

const notify = () => tools.call('send_notification', { text: '打印机修好了' }, { key, userId: 'mei' });

/** The notification's status, once it is final. */
async function fate() {
  for (; ; await sleep(50)) {
    const { status } = await tools.connection.model('Notification').findById(key);
    if (status !== 'waiting') return status;
  }
}

it("sends one signed request under the call's key, however often the call is delivered", async () => {
  expect(await Promise.all([notify(), notify()])).toMatchObject([{ notificationId: key }, { notificationId: key }]);
  expect(await fate()).toBe('delivered');
  const data = { userId: 'mei', text: '打印机修好了' };
  expect(await receiver.received(key)).toMatchObject([{ isSigned: true, payload: { data } }]);
});

it('tries again after an error, a dropped connection and a redirect, with the same key and body', async () => {
  receiver.answers = [503, 'drop', 307];
  await notify();
  expect(await fate()).toBe('delivered');
  const tries = await receiver.received(key);
  expect(tries).toEqual(Array(4).fill({ id: key, path: '/hook', isSigned: true, payload: tries[0].payload }));
});

it('gives up after its last try', async () => {
  receiver.answers = [500, 500, 500, 500];
  await notify();
  expect(await fate()).toBe('abandoned');
  expect(await receiver.received(key)).toHaveLength(4);
});

it.each([
  ['TICKETS_WEBHOOK_URL', 'localhost/hook'],
  ['TICKETS_WEBHOOK_URL', 'http://name:password@127.0.0.1/hook'],
  ['TICKETS_WEBHOOK_SECRET', ''],
  ['TICKETS_WEBHOOK_SECRET', 'whsec_short'],
])('names %s when it is "%s"', (name, value) => {
  expect(() => readWebhook({ ...receiver.env, [name]: value })).toThrow(name);
});
