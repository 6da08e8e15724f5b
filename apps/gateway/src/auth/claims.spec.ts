import { claimedIn } from './claims.js';

const tenantOf = (claims: object, JWT_TENANT_CLAIM = 'org') =>
  claimedIn({ sub: 'a', ...claims }, { JWT_TENANT_CLAIM }).tenant;
const rolesOf = (claims: object, JWT_ROLES_CLAIM = 'roles') =>
  claimedIn({ sub: 'a', ...claims }, { JWT_ROLES_CLAIM }).roles;

test.each([
  ['realm_access.roles', { realm_access: { roles: ['manager'] } }],
  ['resource_access.shop.example.roles', { resource_access: { shop: {}, 'shop.example': { roles: ['manager'] } } }],
  ['https://example.com/roles', { 'https://example.com/roles': ['manager'] }],
  ['https://example.com/app.roles', { 'https://example.com/app': { roles: ['manager'] } }],
  ['role', { role: 'manager' }],
])('roles are found at %s', (claim, claims) => {
  expect(rolesOf(claims, claim)).toEqual(['manager']);
});

test('a token with no roles has none, and one with something else there is refused', () => {
  expect([rolesOf({}), rolesOf({}, 'constructor')]).toEqual([[], []]);
  for (const roles of [{ manager: true }, [1], Array(501).fill('a')])
    expect(() => rolesOf({ roles })).toThrow('"roles"');
});

test('a tenant is text, a whole number, or a list of one', () => {
  expect([tenantOf({ org: 'acme' }), tenantOf({ org: 0 }), tenantOf({ org: ['acme'] })]).toEqual(['acme', '0', 'acme']);
});

test.each([undefined, null, '', true, 2 ** 60, [], ['acme', 'globex'], { id: 'acme' }].map((org) => [org]))(
  'a token whose tenant is %j is refused',
  (org) => expect(() => tenantOf({ org })).toThrow('"org" claim must name one tenant'),
);
