import type { ReplyGuard } from '../model/index.js';
import { dates } from './calls/dates.js';
import { earlierMessage } from './calls/earlier-message.js';
import { joinRequest } from './calls/join-request.js';
import { manyChanges } from './calls/many-changes.js';
import { oncePerRun } from './calls/once-per-run.js';
import { onlyAsked } from './calls/only-asked.js';
import { pictureField } from './calls/picture-field.js';
import { pictureWrites } from './calls/picture-writes.js';
import { repeatedExternal } from './calls/repeated-external.js';
import { repeatedWrite } from './calls/repeated-write.js';
import { secondOpinion, unconfirmed } from './calls/second-opinion.js';
import { statedOnce } from './calls/stated-once.js';
import { unsupportedAmounts } from './calls/unsupported-amounts.js';
import { unsure } from './calls/unsure.js';
import { type Call, type Circumstances, type Conversation, evidenceOf } from './evidence.js';
import type { Guardrail, Verdict } from './guardrail.js';
import { claimCheckOf } from './reply/false-claims.js';
import { replyFromResults } from './reply/reply-from-results.js';
import { planNote, unusedNote } from './reply/unused-amounts.js';

/** In order. Rewrites come first, so that the others judge the arguments that would run. */
const GUARDRAILS: Guardrail[] = [
  dates,
  pictureField,
  joinRequest,
  oncePerRun,
  unsure,
  earlierMessage,
  pictureWrites,
  onlyAsked,
  statedOnce,
  manyChanges,
  unsupportedAmounts,
  secondOpinion,
  // These two come after those, since they must know which of the round's other writes go ahead.
  repeatedExternal,
  repeatedWrite,
  // It would ask about nearly every write, and so hide the others' better reasons.
  unconfirmed,
];

/** Passes a round's calls through every guardrail. The first one that rejects a call, or asks about it, decides. */
export function applyGuardrails(calls: Call[], circumstances: Circumstances): Call[] {
  const known = evidenceOf(circumstances);
  return GUARDRAILS.reduce((round, guardrail) => {
    const evidence = { ...known, round };
    return round.map((call) => (call.result || call.doubt ? call : withVerdict(call, guardrail(call, evidence))));
  }, calls);
}

function withVerdict(call: Call, verdict: Verdict): Call {
  switch (verdict.kind) {
    case 'allow':
      return call;
    case 'rewrite':
      return { ...call, args: verdict.args, adjustments: [...call.adjustments, ...verdict.adjustments] };
    case 'reject':
      return { ...call, result: verdict.result };
    case 'ask':
      return { ...call, doubt: verdict.doubt };
  }
}

/** The guardrails that act while the model is being asked, since they may ask it again or spare a request. */
export const replyGuardOf = (conversation: Conversation): ReplyGuard => ({
  claimCheck: () => claimCheckOf(conversation),
  readyReply: () => replyFromResults(conversation),
  planNote: () => planNote(conversation),
  unusedNote: () => unusedNote(conversation),
});
