import { type Failure, failure, type PreviewResult, type ToolResult } from '#contracts';
import { digest } from '#platform';
import { doubtIfChanged, doubtOfEveryWrite } from '../../guardrails/index.js';
import { CAPTURED_APPROVAL_MS } from './capture.js';
import { concluded } from './edits.js';
import {
  callsOf,
  callsWithJobs,
  changeCalls,
  declarationOf,
  done,
  hasJob,
  isApproved,
  isClientCall,
  isFinished,
  isWaiting,
  keyOf,
  type Rules,
  type Run,
  type RunCall,
  withNewFencingToken,
} from './run.js';
import { accountOf, bareWording, notDone } from './wording.js';

/** An executor runs only a few of one user's calls at once, so more would just queue while their deadline ran. */
const MAX_READS_TOGETHER = 8;

export type Step =
  | { kind: 'ask_model' }
  | { kind: 'preview' | 'dispatch' | 'hand_to_client'; calls: RunCall[] }
  | { kind: 'wait_for_results' | 'wait_for_approval' | 'wait_for_client' | 'wait_in_queue' | 'finish' | 'nothing' };

/** What a stored run needs next. Calls take effect in the model's order, and neighbouring reads go together. */
export function nextStep(run: Run): Step {
  const open = run.rounds.at(-1)?.calls.filter(({ state }) => state !== 'done') ?? [];
  if (open.some(hasJob)) return { kind: 'wait_for_results' };
  if (isFinished(run)) return { kind: 'nothing' };
  if (run.status === 'queued') return { kind: 'wait_in_queue' };

  const [first] = open;
  if (!first) return { kind: run.model ? 'ask_model' : 'finish' };
  const unseen = open.filter(({ state }) => state === 'unseen');
  // An edit is checked at once, though it will run only after the calls before it.
  if (first.state === 'asking')
    return unseen.length > 0 ? { kind: 'preview', calls: unseen } : { kind: 'wait_for_approval' };
  if (first.state === 'with_client') return { kind: 'wait_for_client' };
  if (isClientCall(first)) return { kind: 'hand_to_client', calls: leading(open, isClientCall) };
  // All of the round's previews go out together, so that the user is asked once.
  if (first.state === 'unseen') return { kind: 'preview', calls: unseen };
  const reads = leading(open, (call) => call.state === 'ready' && call.tool?.effect === 'read' && !isClientCall(call));
  return { kind: 'dispatch', calls: reads.length > 0 ? reads.slice(0, MAX_READS_TOGETHER) : [first] };
}

function leading(calls: RunCall[], matches: (call: RunCall) => boolean): RunCall[] {
  const firstOther = calls.findIndex((call) => !matches(call));
  return firstOther < 0 ? calls : calls.slice(0, firstOther);
}

/** Records the next step in the run, so that it is saved before its jobs are sent. */
export function proceed(before: Run, rules: Rules): Run {
  const run = withoutStaleApprovals(before, rules);
  const step = nextStep(run);
  const sent = (calls: RunCall[], state: RunCall['state']): Run =>
    changeCalls(run, (call) => (calls.includes(call) ? { ...call, state, sentAtMs: rules.nowMs } : call));
  switch (step.kind) {
    case 'preview':
    case 'dispatch': {
      const state = step.kind === 'preview' ? 'previewing' : 'running';
      return withNewFencingToken({ ...sent(step.calls, state), status: 'running' });
    }
    case 'hand_to_client':
      return { ...sent(step.calls, 'with_client'), status: 'awaiting_client' };
    case 'wait_for_approval':
      return { ...run, status: 'awaiting_approval' };
    case 'ask_model':
      // No step is under way after a wait for an answer. A new fencing token makes the engine send one.
      return isWaiting(run) ? withNewFencingToken({ ...run, status: 'running' }) : run;
    case 'finish':
      return { ...run, status: 'completed', reply: run.rounds[0]?.calls[0]?.result?.message ?? null };
    case 'wait_for_results':
    case 'wait_for_client':
    case 'wait_in_queue':
    case 'nothing':
      return run;
  }
}

/** An approved call whose tool has been declared anew since the question is previewed and asked about again. */
function withoutStaleApprovals(run: Run, { toolNamed }: Rules): Run {
  if (!run.rounds.at(-1)?.calls.some(isApproved)) return run;
  return changeCalls(run, (call) => {
    const current = isApproved(call) && toolNamed(call.name);
    const doubt = current && doubtIfChanged(call.tool!, current, run.context.locale);
    if (!doubt) return call;
    const { approval: _approval, answer: _answer, previewHash: _previewHash, ...unasked } = call;
    return { ...unasked, tool: declarationOf(current), state: 'unseen', doubt };
  });
}

/** In characters of up to three bytes each, so that a run stays well inside MongoDB's 16 MB for a document. */
export const MAX_RUN_LENGTH = 4_000_000;

/** What the jobs returned, by call id. A job that failed for good returned nothing. */
export type Returned = Map<string, ToolResult | PreviewResult>;

export function takeResults(run: Run, returned: Returned, rules: Rules): Run {
  if (callsWithJobs(run).length === 0) return run;
  let room = MAX_RUN_LENGTH - JSON.stringify(run.rounds).length;
  const answered = changeCalls(run, (call) => {
    if (!hasJob(call)) return call;
    const value = returned.get(call.id);
    if (!value) return withoutAnswer(run, call);
    room -= JSON.stringify(value).length;
    if (call.state === 'previewing') {
      const preview = value as PreviewResult;
      return withPreview(run, call, room >= 0 ? preview : withoutRoom(call, preview), rules);
    }
    return concluded(
      { ...call, returnedAtMs: rules.nowMs },
      room >= 0 ? (value as ToolResult) : shortened(call, value as ToolResult),
      !isFinished(run),
    );
  });
  const told = answered.cutShort ? { ...answered, reply: accountOf(answered) } : answered;
  return callsWithJobs(told).length > 0 ? withNewFencingToken(told) : proceed(told, rules);
}

/** Stores an external call's late result, in place of `outcome_unknown` or of what an operator settled it as. */
export function takeLateResult(run: Run, key: string, result: ToolResult): Run {
  const call = callsOf(run).find((each) => keyOf(each) === key);
  const isOpenToChange = call?.result?.code === 'outcome_unknown' || call?.result?.settledBy === 'operator';
  if (!call || !isOpenToChange || digest(call.result) === digest(result)) return run;
  const fits = JSON.stringify([run.rounds, result]).length <= MAX_RUN_LENGTH;
  const known = done(call, fits ? result : shortened(call, result));
  const rounds = run.rounds.map((round) => ({
    ...round,
    calls: round.calls.map((each) => (each === call ? known : each)),
  }));
  const changed = { ...run, rounds };
  // A reply that the model wrote stays as the user read it.
  if (run.cutShort && run.cutShort.code !== 'round_limit') return { ...changed, reply: accountOf(changed) };
  return run.model ? changed : { ...changed, reply: result.message };
}

/** A failed job does not prove that its write failed. Only the receipt does. */
function withoutAnswer(run: Run, call: RunCall): RunCall {
  const failed = notDone(run, 'tool_failed');
  if (call.state === 'previewing' || call.tool?.effect !== 'write') return concluded(call, failed);
  return { ...call, state: 'settling', otherwise: call.otherwise ?? failed };
}

function withPreview(run: Run, previewed: RunCall, preview: PreviewResult, rules: Rules): RunCall {
  if (!preview.success) return concluded(previewed, preview);
  const { message, details, seal: previewHash, approver } = preview;
  const call = approver ? { ...previewed, tool: { ...previewed.tool!, approver } } : previewed;
  const words = call.doubt || call.tool!.approver ? (message ?? bareWording(call)) : message;
  const description = call.doubt ? `${words}\n${call.doubt.reason}` : words;
  // The user has said yes to their own edit. Only an approver is still to be asked.
  if (call.beforeEdit && call.approval && !call.tool!.approver) {
    return {
      ...call,
      state: 'ready',
      previewHash,
      approval: { ...call.approval, description: words ?? bareWording(call), details },
    };
  }
  if (description === null) {
    if (!run.agent?.askBeforeWrites || call.tool!.effect === 'read') return { ...call, state: 'ready', previewHash };
    return withPreview(run, { ...call, doubt: doubtOfEveryWrite(run.context.locale) }, preview, rules);
  }
  const { nowMs } = rules;
  const approvalMs = run.addOnly ? CAPTURED_APPROVAL_MS : rules.approvalMs;
  return {
    ...call,
    state: 'asking',
    previewHash,
    approval: { description, details, askedAtMs: nowMs, expiresAtMs: nowMs + approvalMs },
  };
}

/** A question is never cut, since a yes to a part of it would be a yes to all. */
function withoutRoom(call: RunCall, preview: PreviewResult): PreviewResult {
  if (!preview.success) return shortened(call, preview) as Failure;
  if (preview.message === null) return preview;
  return failure('tool_failed', 'This run holds too much to ask about another call. Do less in one message.');
}

export function shortened({ tool }: RunCall, result: ToolResult): ToolResult {
  if (tool?.effect === 'read') return failure('tool_failed', 'This run has read too much to hold more. Ask for less.');
  const message = result.message.slice(0, 1000);
  if (result.success) return { success: true, message, shortened: true };
  return { success: false, code: result.code, message, httpStatus: result.httpStatus };
}
