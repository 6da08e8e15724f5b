import type { Args } from '#contracts';
import { edited } from './edits.js';
import { abandonApproval, abandonClient, enforceDeadline } from './end-run.js';
import { proceed } from './next-step.js';
import {
  type Caller,
  callerOf,
  callsAsking,
  callsAskingUser,
  callsOf,
  changeCalls,
  done,
  isApproved,
  isClientCall,
  isWaiting,
  isWithinBinding,
  keyOf,
  type Run,
  type RunCall,
  type Transition,
} from './run.js';
import { declined, noClientResult } from './wording.js';

export interface Decision {
  approve: boolean;
  /** Left out, it is for every call that is asking. */
  toolCallId?: string;
  /** Why it is declined. It goes into the call's result. */
  reason?: string;
  /** With an approval of one call: what it is to run with, in place of all its arguments. */
  args?: Args;
}

/** Who answers a request for approval. */
export interface Answerer extends Caller {
  roles?: string[];
}

/**
 * The run's user answers its calls, except those with an approver: they take another user, who has that role.
 * Either must be in the run's tenant.
 */
export function mayAnswer(by: Answerer, run: Run, { tool }: RunCall): boolean {
  if (by.tenant !== run.tenant || !isWithinBinding(by, run)) return false;
  const isOwn = run.userId === by._id;
  return tool?.approver ? !isOwn && Boolean(by.roles?.includes(tool.approver)) : isOwn;
}

/** The asking calls that a decision is for. A user may also withdraw their own request to an approver. */
export function callsDecided(run: Run, { approve, toolCallId }: Decision, by: Answerer): RunCall[] {
  const withdraws = !approve && run.userId === by._id;
  return callsAsking(run).filter(
    (call) => (toolCallId ?? call.id) === call.id && (withdraws || mayAnswer(by, run, call)),
  );
}

/**
 * The change that a decision makes. It applies only to calls that awaited approval in `shown`, the run as the user
 * could have seen it, and that still do. So a repeat changes nothing.
 */
export const decisionOn = (shown: Run, decision: Decision, by: Answerer = callerOf(shown)): Transition =>
  answerTo(callsDecided(shown, decision, by), decision, by._id);

function answerTo(shown: RunCall[], { approve, reason, args }: Decision, userId: string): Transition {
  return (stored, rules) => {
    const run = isWaiting(stored) ? enforceDeadline(stored, rules) : stored;
    // A request that expires while an earlier call runs is ended only after that call.
    const open = callsAsking(run).filter(({ approval }) => rules.nowMs < approval!.expiresAtMs);
    // By key, since an edit keeps its call's id, and may be asking someone else by now.
    const chosen = open.filter((asking) => shown.some((call) => keyOf(call) === keyOf(asking)));
    if (chosen.length === 0) return run;
    const answer = { userId, approved: approve, at: new Date(rules.nowMs).toISOString() };
    const decided = changeCalls(run, (asking) => {
      if (!chosen.includes(asking)) return asking;
      const call = asking.tool!.approver ? { ...asking, answer } : asking;
      if (!approve) return done(call, declined(run, reason));
      return args ? edited(call, args) : { ...call, state: 'ready' };
    });
    return proceed(decided, rules);
  };
}

/** A plain yes or no in a message, which never answers for an approver. */
export const plainDecisionOn = (shown: Run, approve: boolean): Transition =>
  answerTo(callsAskingUser(shown), { approve }, shown.userId);

/** The user has said something else. That declines what they were asked, and ends the wait for their client's results.
 * An approver's calls stay as they are, and a call that was approved out of turn still runs. */
export const moveOn: Transition = (run, rules) => {
  if (!isWaiting(run)) return run;
  const goesOn = callsOf(run).some((call) => (call.tool?.approver && call.state !== 'done') || isApproved(call));
  if (!goesOn) return run.status === 'awaiting_client' ? abandonClient(run) : abandonApproval(run, 'declined');
  const isLeft = (call: RunCall): boolean => isClientCall(call) && call.state !== 'done';
  const left = callsOf(run).some(isLeft)
    ? proceed(
        changeCalls(run, (call) => (isLeft(call) ? done(call, noClientResult(run)) : call)),
        rules,
      )
    : run;
  return plainDecisionOn(left, false)(left, rules);
};
