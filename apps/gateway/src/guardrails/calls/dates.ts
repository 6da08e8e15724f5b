import { type CallToGround, groundCalls, type GroundedCall } from '#language';
import { type Call, type Evidence, type PastCall, readingFor } from '../evidence.js';
import { ALLOW, type Guardrail } from '../guardrail.js';

/** The calls of a round share the message's dates between them, so they are grounded together, once. */
const groundedRounds = new WeakMap<Call[], Map<Call, GroundedCall>>();

/** Fills in or corrects a tool's `@Grounded` fields from the dates in the message. */
export const dates: Guardrail = (call, evidence) => {
  if (!evidence.grounding || Object.keys(call.tool.grounding).length === 0) return ALLOW;
  if (readingFor(call.tool, evidence).times.length === 0) return ALLOW;
  const known = groundedRounds.get(evidence.round) ?? new Map<Call, GroundedCall>();
  groundedRounds.set(evidence.round, known);
  if (!known.has(call)) for (const [each, grounded] of groundToolset(call, evidence)) known.set(each, grounded);
  return { kind: 'rewrite', ...known.get(call)! };
};

function groundToolset({ tool }: Call, evidence: Evidence): [Call, GroundedCall][] {
  const isOwn = (call: Call | PastCall): boolean => call.tool?.toolset === tool.toolset;
  const toGround = (call: Call | PastCall): CallToGround => ({ ...call, fields: call.tool!.grounding });
  const calls = evidence.round.filter(isOwn);
  const grounded = groundCalls({
    message: evidence.message,
    context: evidence.context,
    vocabulary: tool.vocabulary,
    calls: calls.map(toGround),
    // Failed calls are left out, so that a second try is grounded just as the first was.
    earlier: evidence.earlier.filter((call) => isOwn(call) && call.result.success).map(toGround),
  });
  return calls.map((call, at) => [call, grounded[at]!]);
}
