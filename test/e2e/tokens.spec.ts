import { randomUUID } from 'node:crypto';
import { Api, target, User, waitFor } from '../support/index.js';

const { url, admin } = target();

async function tokenFor({ id }: { id: string }, body?: object) {
  const { token, expiresAt } = await admin.ok('POST', `/v1/users/${id}/tokens`, body);
  return Object.assign(new User(url, token, id), { expiresAt });
}

it("lets an app's backend find its user and hand a token to its frontend", async () => {
  const externalId = `auth|${randomUUID()} 张+三@example.com`;
  const find = async () => (await admin.ok('GET', `/v1/users?${new URLSearchParams({ externalId })}`)).users;
  expect(await find()).toEqual([]);
  const user = await admin.signUp({ externalId });
  const found = await find();
  expect(found).toMatchObject([{ id: user.id, externalId }]);

  const frontend = await tokenFor(found[0]);
  expect((Date.parse(frontend.expiresAt) - Date.now()) / 60_000).toBeCloseTo(15, 0);
  await frontend.tool('create_item', { category: '餐饮', amount: 35, title: '午饭' });
  expect(await user.items()).toHaveLength(1);
  expect((await frontend.get('/v1/models')).status).toBe(200);
});

it('says that a token has expired', async () => {
  const frontend = await tokenFor(await admin.signUp(), { expiresInSeconds: 1 });
  const refused = await waitFor('the token to expire', async () => {
    const answer = await frontend.get('/v1/me');
    return answer.status !== 200 && answer;
  });
  expect(refused).toMatchObject({ status: 401, body: { code: 'token_expired' } });
});

it.each(['keys', 'tokens'])('lets neither a token nor a key mint %s', async (what) => {
  const user = await admin.signUp();
  for (const caller of [user, await tokenFor(user)]) {
    expect((await caller.post(`/v1/users/${user.id}/${what}`)).status).toBe(401);
  }
});

it("revokes one user's tokens, and leaves their key", async () => {
  const [user, other] = [await admin.signUp(), await admin.signUp()];
  const callers = [await tokenFor(user), await tokenFor(user), user, await tokenFor(other)];
  await admin.ok('DELETE', `/v1/users/${user.id}/tokens`);
  const answers = await Promise.all(callers.map((caller) => caller.get('/v1/me')));
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 200, 200]);
});

it('ends a token with its user', async () => {
  const user = await admin.signUp();
  const frontend = await tokenFor(user);
  await admin.ok('DELETE', `/v1/users/${user.id}`);
  expect((await frontend.get('/v1/me')).status).toBe(401);
  expect((await admin.post(`/v1/users/${user.id}/tokens`)).status).toBe(404);
});

it.each([0, 86_401, 1.5, '60', null])('refuses a lifetime of %p', async (expiresInSeconds) => {
  const { id } = await admin.signUp();
  expect(await admin.post(`/v1/users/${id}/tokens`, { expiresInSeconds })).toMatchObject({
    status: 422,
    body: { detail: expect.stringContaining('expiresInSeconds') },
  });
});

it('names the missing setting to the holder of a JWT', async () => {
  expect(await new Api(url, 'e30.e30.e30').get('/v1/me')).toMatchObject({
    status: 401,
    body: { detail: expect.stringContaining('JWT_ISSUER') },
  });
});
