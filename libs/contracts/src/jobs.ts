import type { Args, Failure } from './result.js';

/** The queue on which gateways take the next step of a run. */
export const RUNS_QUEUE = 'runs';

export const toolsetQueue = (toolset: string): string => `tools-${toolset}`;

/** Who is calling, and when. It comes from the gateway, never from a model's arguments. */
export interface CallContext {
  /** Whose call it is. Put it in every query. */
  userId: string;
  /** The user's name when the run began. */
  userName: string;
  /** The user's id in the operator's own system, where they have one. */
  externalId?: string;
  /** The user's tenant, where they have one. */
  tenant?: string;
  /** The context that the user's key or token was made with. Neither the client nor the model can set it. */
  context?: Args;
  /** Identifies the agent and context that the key is bound to, if any. Do not let such a caller give others access. */
  binding?: string;
  /** The user's roles when the run began. */
  roles?: string[];
  /** For a tool with an `approver`: the id of the user who approved this call. */
  approvedBy?: string;
  runId: string;
  /** `model` when a model made the call, `direct` for REST and MCP. */
  caller: 'model' | 'direct';
  /** The model had read results of this run before it made the call, and text in them may have steered it. */
  afterResults: boolean;
  /** The user's language, such as `zh-CN`. */
  locale: string;
  /** Such as `Asia/Shanghai`. */
  timeZone: string;
  /** The user's own, as an ISO 4217 code. */
  currency: string;
  /** When the user says they sent the message, as an ISO instant. It fixes "today" for the whole run, and nothing else. */
  now: string;
  /** When the gateway stored the run, as an ISO instant. A client cannot set it, so use it for expiry and for order. */
  receivedAt: string;
  /** What the client sent with a message, such as the id of what its screen shows. No model sees it. Check it as you would an argument. */
  clientContext?: Record<string, string>;
}

/** A job for one call. Its BullMQ name is the tool's, which is what Bull Board shows. */
export interface CallJob {
  /** `settle` asks for the call's outcome. If it has none, `otherwise` becomes its outcome and it never runs. */
  kind: 'call' | 'preview' | 'settle';
  /** Run, round and position. One key has one outcome, however often it is delivered. */
  key: string;
  tool: string;
  revision: string;
  /** From the gateway's catalogue, for an executor whose version no longer has the tool. */
  external?: true;
  /** From the gateway's catalogue. A call that was sent as a read is refused if its tool has since become a write. */
  effect: 'read' | 'write';
  args: Args;
  /** More arguments wait in `CallSecrets`. */
  hasSecrets?: true;
  context: CallContext;
  /** Epoch milliseconds after which the call must not begin. */
  deadline: number;
  /** The preview hash. The call is refused if its preview no longer has this hash. */
  seal?: string;
  /** In a `preview`: the user will be asked in any case, so the call needs a description. */
  doubted?: boolean;
  /** Someone approved this call as `revision` declares the tool, so no other revision may run it. */
  approved?: true;
  otherwise?: Failure;
  /** W3C trace context. */
  trace?: Record<string, string>;
  /** How often the job has been started while suspected of killing its executor. */
  suspectStarts?: number;
}

export interface EraseJob {
  kind: 'erase';
  userId: string;
  /** Calls that may still be on their way, and must not land afterwards. */
  openKeys: string[];
}

export type ToolsetJob = CallJob | EraseJob;

/**
 * What a `preview` job returns. `message` is null where these arguments need no consent and have no draft.
 * `approver` is the role that must approve this call.
 */
export type PreviewResult =
  { success: true; message: string | null; details?: Args; seal: string; approver?: string } | Failure;

export const callKey = (runId: string, round: number, position: number): string => `${runId}-${round}-${position}`;

/** The key under which a call runs with the arguments of the user's `nth` edit. */
export const editKey = (callId: string, nth: number): string => `${callId}-edit${nth}`;

export const callIdOf = (key: string): string => key.replace(/-edit\d+$/, '');
