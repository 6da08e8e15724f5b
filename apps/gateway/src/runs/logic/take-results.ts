import { failure, type PreviewResult, type ToolResult } from '#contracts';
import { digest } from '#platform';
import { doubtOfEveryWrite } from '../../guardrails/index.js';
import { proceed } from './next-step.js';
import {
  type RunCall,
  callsOf,
  callsWithJobs,
  changeCalls,
  done,
  hasJob,
  type Rules,
  type Run,
  withNewFencingToken,
} from './run.js';
import { accountOf, bareWording, notDone } from './wording.js';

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
    if (call.state === 'previewing') return withPreview(run, call, value as PreviewResult, rules);
    room -= JSON.stringify(value).length;
    return done(
      { ...call, returnedAtMs: rules.nowMs },
      room >= 0 ? (value as ToolResult) : shortened(call, value as ToolResult),
    );
  });
  const told = answered.cutShort ? { ...answered, reply: accountOf(answered) } : answered;
  return callsWithJobs(told).length > 0 ? withNewFencingToken(told) : proceed(told, rules);
}

/** Stores an external call's late result, in place of `outcome_unknown` or of what an operator settled it as. */
export function takeLateResult(run: Run, callId: string, result: ToolResult): Run {
  const call = callsOf(run).find(({ id }) => id === callId);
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
  if (call.state === 'previewing' || call.tool?.effect !== 'write') return done(call, failed);
  return { ...call, state: 'settling', otherwise: call.otherwise ?? failed };
}

function withPreview(run: Run, previewed: RunCall, preview: PreviewResult, rules: Rules): RunCall {
  if (!preview.success) return done(previewed, preview);
  const { message, seal: previewHash, approver } = preview;
  const call = approver ? { ...previewed, tool: { ...previewed.tool!, approver } } : previewed;
  const words = call.doubt || call.tool!.approver ? (message ?? bareWording(call)) : message;
  const description = call.doubt ? `${words}\n${call.doubt.reason}` : words;
  if (description === null) {
    if (!run.agent?.askBeforeWrites || call.tool!.effect === 'read') return { ...call, state: 'ready', previewHash };
    return withPreview(run, { ...call, doubt: doubtOfEveryWrite(run.context.locale) }, preview, rules);
  }
  const { nowMs, approvalMs } = rules;
  return {
    ...call,
    state: 'asking',
    previewHash,
    approval: { description, askedAtMs: nowMs, expiresAtMs: nowMs + approvalMs },
  };
}

export function shortened({ tool }: RunCall, result: ToolResult): ToolResult {
  if (tool?.effect === 'read') return failure('tool_failed', 'This run has read too much to hold more. Ask for less.');
  const message = result.message.slice(0, 1000);
  if (result.success) return { success: true, message, shortened: true };
  return { success: false, code: result.code, message, httpStatus: result.httpStatus };
}
