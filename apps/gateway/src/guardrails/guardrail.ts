import { type Args, failure, inLanguage, type ToolResult } from '#contracts';
import type { Adjustment } from '#language';
import type { Call, Evidence } from './evidence.js';

export const DOUBT_CODES = [
  'unsupported_amount',
  'other_number',
  'picture',
  'repeat',
  'only_asked',
  'many_changes',
  'other_reading',
  'tool_changed',
  'unsure',
  'every_write',
] as const;

/** Why the user is asked about a call. */
export interface Doubt {
  code: (typeof DOUBT_CODES)[number];
  /** One sentence in the user's language. */
  reason: string;
}

export type Verdict =
  | { kind: 'allow' }
  | { kind: 'rewrite'; args: Args; adjustments: Adjustment[] }
  /** The call does not run, and the model gets this result. */
  | { kind: 'reject'; result: ToolResult }
  | { kind: 'ask'; doubt: Doubt };

export type Guardrail = (call: Call, evidence: Evidence) => Verdict;

/** What a guardrail found wrong with a call. */
export interface Finding {
  code: Doubt['code'];
  reason: [chinese: string, english: string];
}

export const ALLOW: Verdict = { kind: 'allow' };

export const OR_SEND_AGAIN = 'If the call is right as it is, send it again, and the user will be asked to confirm it.';

export const reject = (result: ToolResult): Verdict => ({ kind: 'reject', result });

export const ask = ({ code, reason }: Finding, { context }: Evidence): Verdict => ({
  kind: 'ask',
  doubt: { code, reason: inLanguage(context.locale, ...reason) },
});

/** Gives the model one chance in a run to correct its calls of a tool. After that, the user is asked. */
export function adviseOrAsk(call: Call, evidence: Evidence, finding: Finding, advice: string): Verdict {
  const wasAdvised = evidence.earlier.some(({ name, result }) => name === call.name && result.code === 'doubted');
  return evidence.hasRoundLeft && !wasAdvised ? reject(failure('doubted', advice)) : ask(finding, evidence);
}
