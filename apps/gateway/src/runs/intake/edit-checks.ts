import { isDeepStrictEqual } from 'node:util';
import { type Args, coerceArguments, isDirect, splitSecrets } from '#contracts';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import { forbidden, invalidRequest, Problem } from '../../http/problem.js';
import type { Principal } from '../../users/principal.js';
import type { Decision } from '../logic/approvals.js';
import { MAX_EDITS } from '../logic/edits.js';
import { MAX_RUN_LENGTH } from '../logic/next-step.js';
import { callsOf, owns, type Run, type RunCall } from '../logic/run.js';

const callIn = (run: Run, callId: string): RunCall => callsOf(run).find(({ id }) => id === callId)!;

/** A decision's arguments as the call will hold them. An edit can be any call of its tool, so it takes the right to a direct one. */
export function checkedEdit(
  user: Principal,
  run: Run,
  { approve, toolCallId, args }: Decision,
  tools: Map<string, CataloguedTool>,
): Args {
  if (!approve || toolCallId == null) throw invalidRequest('args needs approve: true and a toolCallId.');
  const call = callIn(run, toolCallId);
  const tool = tools.get(call.name);
  if (!owns(user, run)) throw forbidden('An approver may approve or decline a call, and not edit it.');
  if (user.binding || !tool || !isDirect(tool))
    throw forbidden(`Only a caller that may call ${call.name} directly may edit its arguments.`);
  if (splitSecrets(args!, tool.secrets).secret)
    throw invalidRequest('args is stored, so it may hold no secret argument.');
  if (call.state === 'asking' && (call.edits ?? 0) >= MAX_EDITS)
    throw invalidRequest(`A call may be edited ${MAX_EDITS} times. Approve it as it is, or decline it.`);
  if (call.state === 'asking' && JSON.stringify([run.rounds, args]).length > MAX_RUN_LENGTH)
    throw invalidRequest('args is too large for this run to hold.');
  return coerceArguments(tool.parameters, args!);
}

/** A late yes or no is harmless, but a late edit must not pass for one that was taken. Its own repeat does. */
export function requireEditTaken(run: Run, callId: string, args: Args): void {
  const call = callIn(run, callId);
  if (call.beforeEdit && isDeepStrictEqual(call.args, args)) return;
  throw new Problem(409, 'conflict', 'This call no longer awaits approval, so it was not edited.');
}
