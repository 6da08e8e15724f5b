import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { Api, sharedStores, Stack, waitFor } from '../support/index.js';

const CLAIMS = { iss: 'https://login.example/', aud: 'tallyline' };
const now = () => Math.floor(Date.now() / 1000);
const claimsWith = (own: object) => ({ ...CLAIMS, sub: randomUUID(), exp: now() + 600, ...own });

const published: object[] = [];
let isUp = true;
const issuer = createServer((_request, response) => {
  response.writeHead(isUp ? 200 : 500).end(JSON.stringify({ keys: published }));
});

async function newSigner(alg: string, kid: string, { publish = true } = {}) {
  const { publicKey, privateKey } = await generateKeyPair(alg);
  if (publish) published.push({ ...(await exportJWK(publicKey)), kid });
  return (claims: object = {}) => new SignJWT(claimsWith(claims)).setProtectedHeader({ alg, kid }).sign(privateKey);
}

let stack: Stack;
let sign: Awaited<ReturnType<typeof newSigner>>;
const me = (jwt: string, url = stack.url) => new Api(url, jwt).get('/v1/me');

beforeAll(async () => {
  sign = await newSigner('RS256', 'first');
  await once(issuer.listen(0, '127.0.0.1'), 'listening');
  const env = {
    JWT_ISSUER: CLAIMS.iss,
    JWT_AUDIENCE: CLAIMS.aud,
    JWT_JWKS_URL: `http://127.0.0.1:${(issuer.address() as AddressInfo).port}/jwks`,
    DEFAULT_TIME_ZONE: 'Europe/Berlin',
    DEFAULT_LOCALE: 'de-DE',
    DEFAULT_CURRENCY: 'EUR',
  };
  stack = await Stack.start({ stores: sharedStores(), gateways: 2, executors: 0, env });
});

afterAll(async () => {
  await stack?.stop();
  issuer.close();
});

it("tells the issuer's outage from a bad token, and recovers", async () => {
  isUp = false;
  const refused = await me(await sign());
  isUp = true;
  expect(refused).toMatchObject({ status: 503, body: { code: 'issuer_unavailable' } });
  expect((await me(await sign())).status).toBe(200);
});

it('makes one user of a subject that two gateways first see at once', async () => {
  const jwt = await sign({ sub: 'auth|ada', name: 'Ada', aud: ['another', CLAIMS.aud] });
  const answers = await Promise.all(Array.from({ length: 20 }, (_, n) => me(jwt, stack.gateways[n % 2]!.url)));
  const { users } = await stack.admin.ok('GET', '/v1/users?externalId=auth|ada');
  expect(users).toMatchObject([{ name: 'Ada', timeZone: 'Europe/Berlin', locale: 'de-DE', currency: 'EUR' }]);
  expect(answers.map(({ body }) => body.id)).toEqual(Array(20).fill(users[0].id));
});

it('gives a subject the user who already has it as externalId', async () => {
  const user = await stack.signUp({ externalId: 'known', currency: 'JPY' });
  expect((await me(await sign({ sub: 'known' }))).body).toMatchObject({ id: user.id, currency: 'JPY' });
});

it.each([
  ['another issuer', { iss: 'https://other.example/' }, 'iss'],
  ['another audience', { aud: 'another' }, 'aud'],
  ['no expiry', { exp: undefined }, 'exp'],
  ['a start in the future', { nbf: now() + 3600 }, 'nbf'],
  ['no subject', { sub: undefined }, 'sub'],
  ['a subject that is no text', { sub: { id: 1 } }, 'sub'],
])('refuses %s, and names the claim', async (_name, claims, claim) => {
  expect(await me(await sign(claims))).toMatchObject({
    status: 401,
    body: { code: 'unauthorized', detail: expect.stringContaining(`"${claim}"`) },
  });
});

it('says that a JWT has expired', async () => {
  expect(await me(await sign({ exp: now() - 60 }))).toMatchObject({ status: 401, body: { code: 'token_expired' } });
});

it('refuses what the issuer did not sign, and makes no user of it', async () => {
  const claims = { sub: 'unsigned' };
  const jwts = [
    await (await newSigner('RS256', 'first', { publish: false }))(claims),
    await (await newSigner('ES256', 'unknown', { publish: false }))(claims),
    await new SignJWT(claimsWith(claims)).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.alloc(32)),
    new UnsecuredJWT(claimsWith(claims)).encode(),
    'not.a.jwt',
  ];
  for (const jwt of jwts) expect((await me(jwt)).status).toBe(401);
  expect((await stack.admin.ok('GET', '/v1/users?externalId=unsigned')).users).toEqual([]);
});

it('opens no admin route', async () => {
  expect((await new Api(stack.url, await sign()).get('/v1/users')).status).toBe(401);
});

it("follows the issuer's new key with no restart", async () => {
  const jwt = await (await newSigner('ES256', 'second'))({ sub: 'rotated' });
  const user = await waitFor('the new key to work', async () => (await me(jwt)).body.externalId, 30_000);
  expect(user).toBe('rotated');
});

it('refuses to start with only some of its settings', async () => {
  await expect(stack.addGateway({ JWT_AUDIENCE: '' })).rejects.toThrow(/JWT_AUDIENCE: is required/);
});

it('keeps the tenant that the admin gave a user, where tokens name none, and does not choose between two', async () => {
  const user = await stack.signUp({ externalId: 'placed', tenant: 'acme', roles: ['manager'] });
  const jwt = await sign({ sub: 'placed' });
  expect((await me(jwt)).body).toMatchObject({ id: user.id, tenant: 'acme', roles: ['manager'] });
  await stack.signUp({ externalId: 'placed', tenant: 'globex' });
  expect((await me(jwt)).status).toBe(401);
});

it('takes the tenant and the roles from each token, where their claims are set', async () => {
  const { url } = await stack.addGateway({ JWT_TENANT_CLAIM: 'org', JWT_ROLES_CLAIM: 'realm_access.roles' });
  const as = async (claims: object) => me(await sign({ sub: '1', ...claims }), url);
  const { body: boss } = await as({ org: 'acme', realm_access: { roles: ['manager'] } });
  expect(boss).toMatchObject({ tenant: 'acme', roles: ['manager'] });
  expect((await as({ org: 'acme' })).body).toMatchObject({ id: boss.id, roles: [] });
  expect((await as({ org: 'globex' })).body.id).not.toBe(boss.id);
  expect(await as({})).toMatchObject({ status: 401, body: { detail: expect.stringContaining('"org"') } });
});
