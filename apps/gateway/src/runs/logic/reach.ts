import type { Principal } from '../../users/principal.js';
import type { Run } from './run.js';

export type Caller = Pick<Principal, '_id' | 'tenant' | 'binding'>;

/** A bound key reaches only what was made under the same binding. Any other key reaches all that its user does. */
export const isWithinBinding = ({ binding }: Caller, run: Pick<Run, 'binding'>): boolean =>
  !binding || binding.id === run.binding?.id;

export const owns = (caller: Caller, run: Pick<Run, 'userId' | 'binding'>): boolean =>
  caller._id === run.userId && isWithinBinding(caller, run);

/** The caller who began the run. */
export const callerOf = ({ userId, tenant, binding }: Run): Caller => ({ _id: userId, tenant, binding });

/** Prefixes the names that a client chooses, such as idempotency keys, so that no other binding finds a run by one. */
export const keySpaceOf = ({ _id, binding }: Caller): string => (binding ? `${_id} ${binding.id}` : _id);
