import { type Args, editKey, type Failure, type ToolResult } from '#contracts';
import { done, type RunCall } from './run.js';

/** Each edit leaves a receipt, so one request for approval takes only so many. */
export const MAX_EDITS = 20;

/**
 * An asking call with the user's own arguments. It is previewed again, which checks them. It gets a key of its own,
 * since a refusal is stored under the key for good, and the call may yet be approved as it was.
 */
export function edited(asking: RunCall, args: Args): RunCall {
  const { refusedEdit: _refusedEdit, ...beforeEdit } = asking;
  const edits = (asking.edits ?? 0) + 1;
  return { ...beforeEdit, args, adjustments: [], state: 'unseen', key: editKey(asking.id, edits), edits, beforeEdit };
}

/** Gives a call its result. An edit that was certainly not done leaves the call asking, as it was before. */
export function concluded(call: RunCall, result: ToolResult, mayAskAgain = true): RunCall {
  const { beforeEdit, edits } = call;
  if (!beforeEdit) return done(call, result);
  if (isRefusal(result) && mayAskAgain) return { ...beforeEdit, edits, refusedEdit: result };
  // The model is shown the arguments that ran, and would take them for a slip of its own.
  return done(call, { ...result, editedByUser: true });
}

const isRefusal = (result: ToolResult): result is Failure => !result.success && result.code !== 'outcome_unknown';
