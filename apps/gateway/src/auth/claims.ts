import type { JWTPayload } from 'jose';
import { isRecord } from '#contracts';
import { Problem } from '../http/problem.js';
import type { Settings } from '../settings.js';
import { isTenant, MAX_EXTERNAL_ID_LENGTH, TENANT_RULE } from '../users/users.dto.js';
import type { Subject } from '../users/users.js';

const MAX_ROLES = 500;

/** `roles` is left out where they do not come from tokens. */
export type Claimed = Subject & { roles?: string[] };

export const refusal = (why: string): Problem => new Problem(401, 'unauthorized', `This JWT was refused: ${why}.`);

/** Who a verified JWT says that its holder is. */
export function claimedIn(
  payload: JWTPayload,
  settings: Pick<Settings, 'JWT_TENANT_CLAIM' | 'JWT_ROLES_CLAIM'>,
): Claimed {
  const { sub, name } = payload;
  if (typeof sub !== 'string' || !sub || sub.length > MAX_EXTERNAL_ID_LENGTH)
    throw refusal(`its "sub" claim must be text of 1 to ${MAX_EXTERNAL_ID_LENGTH} characters`);
  return {
    externalId: sub,
    name: (typeof name === 'string' && name.trim()) || sub,
    tenant: settings.JWT_TENANT_CLAIM ? tenantIn(payload, settings.JWT_TENANT_CLAIM) : undefined,
    roles: settings.JWT_ROLES_CLAIM ? rolesIn(payload, settings.JWT_ROLES_CLAIM) : undefined,
  };
}

/** Keycloak gives even one organization as a list. */
function tenantIn(payload: JWTPayload, claim: string): string {
  const [value, ...others] = [valueAt(payload, claim)].flat();
  const tenant = Number.isSafeInteger(value) ? String(value) : value;
  if (isTenant(tenant) && others.length === 0) return tenant;
  throw refusal(`its "${claim}" claim must name one tenant, as a whole number or as ${TENANT_RULE}`);
}

/** Issuers leave the claim out for a user who has no role. */
function rolesIn(payload: JWTPayload, claim: string): string[] {
  const value = valueAt(payload, claim) ?? [];
  const roles: unknown = typeof value === 'string' ? [value] : value;
  if (Array.isArray(roles) && roles.length <= MAX_ROLES && roles.every((role) => typeof role === 'string'))
    return roles;
  throw refusal(`its "${claim}" claim must be a role's name, or a list of at most ${MAX_ROLES}`);
}

/**
 * A dot may lead into an object, as in Keycloak's `realm_access.roles`, or be part of a name, as in Auth0's
 * `https://example.com/roles`. The longest name that the object has is taken.
 */
function valueAt(value: unknown, path: string): unknown {
  if (!isRecord(value)) return undefined;
  if (Object.hasOwn(value, path)) return value[path];
  const [name] = Object.keys(value)
    .filter((key) => path.startsWith(`${key}.`))
    .sort((a, b) => b.length - a.length);
  return name === undefined ? undefined : valueAt(value[name], path.slice(name.length + 1));
}
