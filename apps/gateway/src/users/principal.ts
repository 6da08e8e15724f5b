import type { Args } from '#contracts';
import { digest } from '#platform';
import { forbidden } from '../http/problem.js';
import type { Binding, Limits, StoredKey, User } from './user.schema.js';

/** A user, as the key or token of one request lets them act. */
export interface Principal extends User {
  readOnly?: true;
  /** It may only hand text to `POST /v1/capture`. */
  addOnly?: true;
  binding?: Binding;
  /** Absent for a token, a JWT or the admin. */
  keyId?: string;
  /** The request came with the admin token and `On-Behalf-Of`. */
  viaAdmin?: true;
}

/** Null where the key was bound in a tenant that its user has left, since its context was granted there. */
export function principalOf(user: User, { scopes, binding }: Limits): Principal | null {
  if (binding && binding.tenant !== user.tenant) return null;
  if (scopes?.includes('add')) return { ...user, binding, addOnly: true };
  return { ...user, binding, ...(scopes && !scopes.includes('write') && { readOnly: true }) };
}

/** The caller's key, if it has no limits. Only such a key makes others, since they must not be wider or last longer. */
export function fullKeyOf({ keys, keyId, readOnly, addOnly, binding }: Principal): StoredKey {
  const key = keys.find(({ id }) => id === keyId);
  if (key && !readOnly && !addOnly && !binding) return key;
  throw forbidden('This takes a key with no limits, and not a token, a JWT or a narrower key.');
}

export function bindingOf(
  { tenant }: User,
  { agent, context }: { agent?: string; context?: Args },
): Binding | undefined {
  if (!agent && !context) return undefined;
  const id = digest([tenant, agent, context ?? {}]);
  return { id, tenant, agent: agent ?? undefined, context: context ? JSON.stringify(context) : undefined };
}

export const contextOf = (binding: Binding | undefined): Args | undefined =>
  binding?.context ? (JSON.parse(binding.context) as Args) : undefined;
