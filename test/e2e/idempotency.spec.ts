import type { User } from '../support/index.js';
import { admin, amountsOf, expectProblem, LUNCH, model, recordLunch, TAXI } from './fixtures.js';

const once = { 'idempotency-key': 'the-same-key' };

let user: User;
beforeEach(async () => void (user = await admin.signUp()));

it('gives one run to requests that share a key, at once or later', async () => {
  const script = await model.script('午饭35', [recordLunch, '好。']);
  const runs = await Promise.all(Array.from({ length: 8 }, () => user.run(script.message, {}, once)));
  runs.push(await user.run(script.message, {}, once));
  expect(runs).toEqual(runs.map(() => runs[0]));
  expect(await script.requests()).toHaveLength(2);
  expect(await amountsOf(user)).toEqual([35]);
});

it('gives one result to direct calls that share a key, whatever the order of their fields', async () => {
  const reordered = Object.fromEntries(Object.entries(LUNCH).reverse());
  const results = await Promise.all([LUNCH, reordered, LUNCH].map((args) => user.tool('create_item', args, once)));
  expect(results).toEqual(results.map(() => results[0]));
  expect(await amountsOf(user)).toEqual([35]);
});

it('refuses a key that comes with another request', async () => {
  await user.tool('create_item', LUNCH, once);
  expectProblem(await user.post('/v1/tools/create_item', TAXI, once), 422, 'idempotency_key_reused');
  expectProblem(await user.post('/v1/runs', { message: '打车20' }, once), 422, 'idempotency_key_reused');
  expect(await amountsOf(user)).toEqual([35]);
});

it("keeps each user's keys apart", async () => {
  const other = await admin.signUp();
  await user.tool('create_item', LUNCH, once);
  await other.tool('create_item', LUNCH, once);
  expect([await amountsOf(user), await amountsOf(other)]).toEqual([[35], [35]]);
});

it('takes a message sent twice with no key as meant twice', async () => {
  const script = await model.script('午饭35', [recordLunch, '好。']);
  await user.run(script.message);
  await user.run(script.message);
  expect(await amountsOf(user)).toEqual([35, 35]);
});
