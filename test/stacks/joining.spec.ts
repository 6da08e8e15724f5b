import { randomUUID } from 'node:crypto';
import { Redis } from 'ioredis';
import mongoose from 'mongoose';
import { Api, sharedStores, Stack, User, waitFor } from '../support/index.js';

const HOME = { name: 'Ann', locale: 'en-GB', timeZone: 'Europe/London', currency: 'GBP' };

let stack: Stack;
/** One for each gateway. */
let strangers: Api[];
let redis: Redis;

beforeAll(async () => {
  stack = await Stack.start({ stores: sharedStores(), env: { SIGN_UP: 'true' }, scripted: false });
  await stack.addGateway({ PUBLIC_URL: 'https://home.example/books' });
  strangers = stack.gateways.map(({ url }) => new Api(url));
  redis = new Redis(stack.env.REDIS_URL);
});
afterAll(async () => {
  redis?.disconnect();
  await stack?.stop();
});
// Every test comes from one address.
beforeEach(async () => {
  for (const key of await redis.keys(`${stack.env.NAMESPACE}:*wrong codes*`)) await redis.del(key);
});

const holderOf = (apiKey: string) => new User(stack.url, apiKey, '');
const invitationOf = async (user: User) => (await user.tool('edit_book', { action: 'invite' })).code;
const codeOf = async (user: User) => (await user.ok('POST', '/v1/me/pairing')).code;
const usersIn = async (tenant: string) => (await stack.admin.ok('GET', `/v1/users?tenant=${tenant}`)).users;
const statusOf = async (user: Api) => (await user.get('/v1/me')).status;
const race = (path: string, bodyOf: (n: number) => object) =>
  Promise.all([0, 1, 2, 3, 4, 5].map((n) => strangers[n % 2].post(path, bodyOf(n))));

async function inUsers(work: (users: mongoose.mongo.Collection<any>) => Promise<unknown>) {
  const client = await mongoose.mongo.MongoClient.connect(stack.env.MONGO_URL);
  await work(client.db(`${stack.env.NAMESPACE}_gateway`).collection('users')).finally(() => client.close());
}

const changeUser = ({ id }: User, $set: object) => inUsers((users) => users.updateOne({ _id: id }, { $set }));

describe('an invitation', () => {
  it("makes a user with the inviter's profile, tenant and toolsets, and none of their roles", async () => {
    const tenant = randomUUID();
    const ann = await stack.signUp({ ...HOME, tenant, externalId: 'ann', roles: ['manager'], toolsets: ['ledger'] });
    const code = await invitationOf(ann);
    expect(await strangers[0].ok('POST', '/v1/invitation', { code, locale: 'en' })).toEqual({
      message: `Ann invites you to keep "Ann's book" together.`,
      locale: 'en-GB',
    });
    const sam = holderOf((await strangers[0].ok('POST', '/v1/sign-up', { code, name: ' Sam ' })).apiKey);
    const expected = { ...HOME, name: 'Sam', tenant, externalId: null, roles: [], toolsets: ['ledger'] };
    expect(await sam.ok('GET', '/v1/me')).toMatchObject(expected);
    expect((await sam.tool('list_books')).books[1]).toMatchObject({ name: "Ann's book", inUse: true, role: 'editor' });
  });

  it('makes one user, however many try it at once', async () => {
    const tenant = randomUUID();
    const ann = await stack.signUp({ tenant });
    const code = await invitationOf(ann);
    const answers = await race('/v1/sign-up', (n) => ({ code, name: `Guest ${n}` }));
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 404, 404, 404, 404, 404]);
    expect([(await usersIn(tenant)).length, (await ann.tool('list_books')).books[0].members.length]).toEqual([2, 2]);
  });

  it('gives a repeat the same key, also after a crash before the user was stored, until it is revoked', async () => {
    const tenant = randomUUID();
    const ann = await stack.signUp({ tenant });
    const body = { code: await invitationOf(ann), name: 'Sam', retrySecret: randomUUID() };
    const [first, ...others] = (await race('/v1/sign-up', () => body)).map((answer) => answer.body);
    expect(others).toEqual(Array(5).fill({ apiKey: first.apiKey }));
    const sam = holderOf(first.apiKey);
    const { id } = await sam.ok('GET', '/v1/me');

    await inUsers((users) => users.deleteOne({ _id: id }));
    // Any change to a user empties the gateways' caches.
    await ann.ok('PATCH', '/v1/me', { name: 'Annie' });
    expect(await statusOf(sam)).toBe(401);
    expect(await strangers[1].ok('POST', '/v1/sign-up', body)).toEqual(first);
    const again = await sam.ok('GET', '/v1/me');
    expect([again.id, (await usersIn(tenant)).length]).toEqual([id, 2]);

    await sam.ok('DELETE', `/v1/me/keys/${again.keyId}`);
    expect([(await strangers[0].post('/v1/sign-up', body)).status, await statusOf(sam)]).toEqual([404, 401]);
  });

  it('signs nobody up once it is withdrawn, or used by someone who had a key', async () => {
    const tenant = randomUUID();
    const [ann, bob] = [await stack.signUp({ tenant }), await stack.signUp({ tenant })];
    const codes = [await invitationOf(ann), await invitationOf(ann)];
    await ann.tool('edit_book', { action: 'withdraw', code: codes[0] });
    await bob.tool('edit_book', { action: 'join', code: codes[1] });
    for (const code of codes)
      expect((await strangers[0].post('/v1/sign-up', { code, name: 'Late' })).body.code).toBe('unknown_code');
    expect(await usersIn(tenant)).toHaveLength(2);
  });

  it('is not used up by a blank name, or on a gateway without SIGN_UP', async () => {
    const code = await invitationOf(await stack.signUp());
    const closed = await stack.addGateway({ SIGN_UP: '' });
    expect((await new Api(closed.url).post('/v1/sign-up', { code, name: 'Sam' })).status).toBe(403);
    await closed.stop();
    expect((await strangers[0].post('/v1/sign-up', { code, name: ' ' })).body.detail).toContain('name');
    expect((await strangers[0].post('/v1/sign-up', { code, name: 'Sam' })).status).toBe(201);
  });
});

describe("a device's code", () => {
  it('gives one key, however it is typed and however many try it, and gives it again to a repeat', async () => {
    const ann = await stack.signUp();
    const code = (await codeOf(ann)).toLowerCase().replaceAll('-', ' ');
    const bodyOf = (n: number) => ({ code, device: 'Phone', retrySecret: String(n).repeat(32) });
    const answers = await race('/v1/pair', bodyOf);
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 404, 404, 404, 404, 404]);
    const winner = answers.findIndex(({ status }) => status === 201);
    expect(await strangers[0].ok('POST', '/v1/pair', bodyOf(winner))).toEqual(answers[winner].body);
    expect((await holderOf(answers[winner].body.apiKey).ok('GET', '/v1/me')).id).toBe(ann.id);
    expect((await ann.ok('GET', '/v1/me/keys')).keys).toMatchObject([{}, { name: 'Phone', device: true }]);
  });

  it('ends with the next one, with its time, and with the key that made it', async () => {
    const ann = await stack.signUp();
    const tried = async (code: string) => (await strangers[0].post('/v1/pair', { code })).status;
    const [replaced, expired] = [await codeOf(ann), await codeOf(ann)];
    expect(await tried(replaced)).toBe(404);
    await changeUser(ann, { 'pairing.expiresAt': new Date(Date.now() - 1) });
    expect(await tried(expired)).toBe(404);
    const orphaned = await codeOf(ann);
    await ann.ok('DELETE', `/v1/me/keys/${(await ann.ok('GET', '/v1/me')).keyId}`);
    expect(await tried(orphaned)).toBe(404);
  });
});

it('allows ten wrong codes a minute over all gateways and routes, and does not count right ones', async () => {
  const ann = await stack.signUp();
  for (let n = 0; n < 11; n++) await strangers[0].ok('POST', '/v1/pair', { code: await codeOf(ann) });
  const code = await codeOf(ann);
  const guesses = await Promise.all([
    race('/v1/pair', (n) => ({ code: `BCDF-GHJK-LMN${n}` })),
    race('/v1/invitation', () => ({ code: 'BCDFG' })),
    race('/v1/sign-up', () => ({ code: 'BCDFG', name: 'Guess' })),
  ]);
  expect(
    guesses
      .flat()
      .map(({ status }) => status)
      .sort(),
  ).toEqual([...Array(10).fill(404), ...Array(8).fill(429)]);
  const { status, headers } = await strangers[1].post('/v1/pair', { code });
  expect([status, Number(headers.get('retry-after')) > 0]).toEqual([429, true]);
});

describe("a user's own keys", () => {
  it.each([
    ['a key that only reads', 'keys', { scopes: ['read'] }],
    ['a key that only adds', 'keys', { scopes: ['add'] }],
    ['a bound key', 'keys', { context: { shop: 1 } }],
    ['a token', 'tokens', {}],
  ])('are neither made, listed nor revoked by %s', async (_what, route, limits) => {
    const ann = await stack.signUp();
    const { apiKey, token } = await stack.admin.ok('POST', `/v1/users/${ann.id}/${route}`, limits);
    const narrow = holderOf(apiKey ?? token);
    const answers = await Promise.all([
      narrow.post('/v1/me/keys', { name: 'Wider' }),
      narrow.post('/v1/me/pairing'),
      narrow.get('/v1/me/keys'),
      narrow.send('DELETE', `/v1/me/keys/${(await ann.ok('GET', '/v1/me')).keyId}`),
      narrow.send('PATCH', '/v1/me', { name: 'The boss' }),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
  });

  it("leave out the operator's bound keys, and other users'", async () => {
    const [ann, bob] = [await stack.signUp(), await stack.signUp()];
    const bound = await stack.admin.ok('POST', `/v1/users/${ann.id}/keys`, { context: { secret: 1 } });
    expect((await ann.ok('GET', '/v1/me/keys')).keys).toHaveLength(1);
    for (const id of [bound.id, (await bob.ok('GET', '/v1/me')).keyId])
      expect((await ann.send('DELETE', `/v1/me/keys/${id}`)).status).toBe(404);
    expect((await ann.post('/v1/me/keys', { name: 'Bound', context: { secret: 2 } })).status).toBe(422);
  });

  it.each([
    ['DELETE', ''],
    ['POST', '/rotate'],
  ])(
    "end with the admin's %s of the key that they stem from, but not when the user signs one out",
    async (method, end) => {
      const ann = await stack.signUp();
      const { keyId } = await ann.ok('GET', '/v1/me');
      const unrelated = holderOf((await stack.admin.ok('POST', `/v1/users/${ann.id}/keys`)).apiKey);
      const child = await ann.ok('POST', '/v1/me/keys', { name: 'Laptop' });
      const grandchild = holderOf((await holderOf(child.apiKey).ok('POST', '/v1/me/keys', { name: '$keys' })).apiKey);
      await ann.ok('DELETE', `/v1/me/keys/${child.id}`);
      expect(await statusOf(grandchild)).toBe(200);
      await stack.admin.ok(method, `/v1/users/${ann.id}/keys/${keyId}${end}`);
      expect(await Promise.all([ann, grandchild, unrelated].map(statusOf))).toEqual([401, 401, 200]);
    },
  );

  it("end with the admin's revoking of a lost phone's key, which leaves the key that made that one", async () => {
    const ann = await stack.signUp();
    const phone = await ann.ok('POST', '/v1/me/keys', { name: 'Phone' });
    const spare = holderOf((await holderOf(phone.apiKey).ok('POST', '/v1/me/keys', { name: 'Spare' })).apiKey);
    await stack.admin.ok('DELETE', `/v1/users/${ann.id}/keys/${phone.id}`);
    expect(await Promise.all([ann, spare].map(statusOf))).toEqual([200, 401]);
  });

  it('say when they were last used', async () => {
    const ann = await stack.signUp();
    await changeUser(ann, { 'keys.0.createdAt': new Date('2020-01-01') });
    const usedAt = await waitFor('the use', async () => (await ann.ok('GET', '/v1/me/keys')).keys[0].usedAt);
    expect(new Date(usedAt).getFullYear()).toBeGreaterThan(2020);
  });
});

it('tells the page its public address', async () => {
  const ann = await stack.signUp();
  expect((await ann.at(strangers[1].url).ok('GET', '/v1/me')).publicUrl).toBe('https://home.example/books/');
});
