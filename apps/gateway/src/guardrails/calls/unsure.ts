import { ALLOW, type Guardrail } from '../guardrail.js';

/** A stand-in that is unsure of its own call says why, and the user is asked. */
export const unsure: Guardrail = ({ unsure: reason }) =>
  reason ? { kind: 'ask', doubt: { code: 'unsure', reason } } : ALLOW;
