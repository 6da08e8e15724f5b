import type { Days } from '../times/find-times.js';
import { dayOf } from '../times/when.js';
import type { CallToGround, GroundedCall } from '../types.js';

/** Corrections to a call: new values by field (null removes one), and the phrase that they come from. */
export interface Change {
  values: Record<string, string | null>;
  phrase: string;
}

export const isMissing = (value: unknown): boolean => value === undefined || value === null || value === '';

export const isDay = (value: unknown): value is string =>
  typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value) && dayOf(value).isValid;

export const holds = ({ start, end }: Days, day: string): boolean => start <= day && day <= end;

export function applyChange({ args }: CallToGround, change: Change | undefined): GroundedCall {
  const grounded: GroundedCall = { args: { ...args }, adjustments: [] };
  if (!change) return grounded;
  for (const [field, to] of Object.entries(change.values)) {
    const given = args[field];
    const from = isMissing(given) ? null : typeof given === 'string' ? given : JSON.stringify(given);
    if (to === null) delete grounded.args[field];
    else grounded.args[field] = to;
    if (from !== to) grounded.adjustments.push({ field, from, to, phrase: change.phrase });
  }
  return grounded;
}
