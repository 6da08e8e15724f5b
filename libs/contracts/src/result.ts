export type Args = Record<string, unknown>;

export interface Success {
  success: true;
  /** One line in the user's language, from which a reply can be made with no model. */
  message: string;
  [field: string]: unknown;
}

export interface Failure {
  success: false;
  /** Stable. One of `FailureCode`, or a toolset's own. */
  code: string;
  /** The status of the Nest exception that refused the call, for REST to answer with. */
  httpStatus?: number;
  message: string;
  [field: string]: unknown;
}

export type ToolResult = Success | Failure;

/** The codes that mean the same in every toolset. */
export type FailureCode =
  | 'invalid_arguments'
  | 'unknown_tool'
  | 'not_found'
  | 'forbidden'
  | 'conflict'
  | 'tool_failed'
  | 'timed_out'
  | 'cancelled'
  | 'declined'
  | 'approval_expired'
  /** The call waits for its approver. It is stored only with `joined`, the id of the same call that was waiting already. */
  | 'awaiting_approval'
  | 'changed_since_approval'
  /** A guardrail returned the call to the model, to correct or to confirm. */
  | 'doubted'
  /** The gateway handed back a write that the model had just made. */
  | 'repeated'
  /** The call was handed to a client, whose own tool it is, and no result came back. */
  | 'no_client_result'
  /** The only failure after which a write may have happened, or may yet. For an external tool it may last. */
  | 'outcome_unknown';

export function failure(code: FailureCode, message: string, more: Args = {}): Failure {
  return { success: false, code, message, ...more };
}
