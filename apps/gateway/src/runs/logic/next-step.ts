import { doubtIfChanged } from '../../guardrails/index.js';
import {
  type RunCall,
  changeCalls,
  declarationOf,
  hasJob,
  isClientCall,
  isFinished,
  isWaiting,
  type Rules,
  type Run,
  withNewFencingToken,
} from './run.js';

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
  if (first.state === 'asking') return { kind: 'wait_for_approval' };
  if (first.state === 'with_client') return { kind: 'wait_for_client' };
  if (isClientCall(first)) return { kind: 'hand_to_client', calls: leading(open, isClientCall) };
  // All of the round's previews go out together, so that the user is asked once.
  if (first.state === 'unseen') return { kind: 'preview', calls: open.filter(({ state }) => state === 'unseen') };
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
  const isApproved = ({ state, approval }: RunCall): boolean => state === 'ready' && approval !== undefined;
  if (!run.rounds.at(-1)?.calls.some(isApproved)) return run;
  return changeCalls(run, (call) => {
    const current = isApproved(call) && toolNamed(call.name);
    const doubt = current && doubtIfChanged(call.tool!, current, run.context.locale);
    if (!doubt) return call;
    const { approval: _approval, answer: _answer, previewHash: _previewHash, ...unasked } = call;
    return { ...unasked, tool: declarationOf(current), state: 'unseen', doubt };
  });
}
