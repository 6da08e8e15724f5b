import type { Args } from '#contracts';
import { digest } from '#platform';
import type { Binding, Limits, User } from './user.schema.js';

/** A user, as the key or token of one request lets them act. */
export interface Principal extends User {
  readOnly?: true;
  /** It may only hand text to `POST /v1/capture`. */
  addOnly?: true;
  binding?: Binding;
  /** The request came with the admin token and `On-Behalf-Of`. */
  viaAdmin?: true;
}

/** Null where the key was bound in a tenant that its user has left, since its context was granted there. */
export function principalOf(user: User, { scopes, binding }: Limits): Principal | null {
  if (binding && binding.tenant !== user.tenant) return null;
  if (scopes?.includes('add')) return { ...user, binding, addOnly: true };
  return { ...user, binding, ...(scopes && !scopes.includes('write') && { readOnly: true }) };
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
