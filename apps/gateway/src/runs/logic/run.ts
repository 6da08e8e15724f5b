import type { Args, Failure, JsonSchema, MessageContext, ToolResult } from '#contracts';
import type { Adjustment } from '#language';
import type { TraceCarrier } from '#platform';
import type { Agent } from '../../agents/agents.js';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import type { Doubt } from '../../guardrails/index.js';
import type {
  AssistantMessage,
  Exchange,
  Mode,
  ModelFailure,
  Question,
  ReplyFormat,
  Usage,
} from '../../model/index.js';
import type { Principal } from '../../users/principal.js';
import type { Binding } from '../../users/user.schema.js';

export const RUN_STATUSES = [
  'queued',
  'running',
  'awaiting_approval',
  'awaiting_client',
  'completed',
  'failed',
  'cancelled',
] as const;

export type RunStatus = (typeof RUN_STATUSES)[number];

/** In these, nothing happens to a run until a person or a client answers it, or its time is up. */
export const WAITING: RunStatus[] = ['awaiting_approval', 'awaiting_client'];

/** The `toolset` of a client's own tools. No executor can have this name. */
export const CLIENT_TOOLSET = '(client)';

/** A tool that the client declares with its message, and runs by itself. */
export interface ClientTool {
  name: string;
  description: string;
  parameters: JsonSchema;
}

/**
 * unseen → previewing → asking → ready → running → settling → done, skipping what a call does not need.
 * In `previewing`, `running` and `settling` a job is out for the call. A client's own goes ready → with_client → done.
 */
export type CallState = 'unseen' | 'previewing' | 'asking' | 'ready' | 'running' | 'settling' | 'with_client' | 'done';

export interface RunCall {
  /** The call's key: run, round and position. */
  id: string;
  name: string;
  args: Args | null;
  adjustments: Adjustment[];
  /** Null for a call that names no tool. */
  tool: {
    toolset: string;
    /** The toolset's version that declared it. */
    version?: string;
    revision: string;
    effect: 'read' | 'write';
    /** The declared role, or the one that the tool chose at this call's preview. */
    approver?: string;
    external?: true;
    long?: true;
  } | null;
  state: CallState;
  /** When its job was first sent, or it was handed to the client, in epoch milliseconds. */
  sentAtMs?: number;
  /** When that job's result was taken. */
  returnedAtMs?: number;
  /** Set where a guardrail wants the user's approval, even if the tool itself does not. */
  doubt?: Doubt;
  /** `passed`: a message that was written before this question has gone ahead of it. */
  approval?: { description: string; details?: Args; askedAtMs: number; expiresAtMs: number; passed?: true };
  /** Who answered, where its tool has an approver. */
  answer?: { userId: string; approved: boolean; at: string };
  previewHash?: string;
  /** Set where the user has edited `args`: the call as they were asked about it. */
  beforeEdit?: RunCall;
  /** What its toolset knows it by, where that is not `id`. */
  key?: string;
  /** How many edits the user has sent, and why the last one was refused. */
  edits?: number;
  refusedEdit?: Failure;
  /** While it is `settling`: the failure that it gets if its write turns out not to have committed. */
  otherwise?: Failure;
  result: ToolResult | null;
}

export interface RunRound {
  /** Null in a direct call. */
  assistant: AssistantMessage | null;
  calls: RunCall[];
}

export interface Run {
  id: string;
  /** Every save is a compare-and-set on this. */
  version: number;
  /**
   * Only a step that carries this number may save the run, so raising it invalidates all earlier jobs. Zero while
   * queued.
   */
  fencingToken: number;
  status: RunStatus;
  userId: string;
  /** The user's name, id, tenant and roles when the run began, which are passed to tools. */
  userName: string;
  externalId?: string;
  tenant?: string;
  roles: string[];
  /** The agent and context that its key or token is bound to. All runs of a conversation have the same. */
  binding?: Binding;
  /** It was begun with a key or token that may only read. */
  readOnly?: true;
  /** Its text was captured: it is offered only the tools that add, and nobody is there to answer it. */
  addOnly?: true;
  /** It was captured and added nothing, and its user has seen that. */
  dismissed?: true;
  /** Null for a direct call, and for a run whose client keeps the history. */
  conversationId: string | null;
  /** Its place in the conversation, from 1. */
  seq: number;
  /** A later run of the conversation is waiting, so this one must start it when it ends. */
  followed?: boolean;
  /** Later runs of the conversation no longer wait for it, since it was waiting for a long call or an approval. */
  aside?: true;
  /** Its direct call came with secret arguments, which are not in the run. */
  hasSecrets?: true;
  /** Null in a direct call, as is `model`. */
  message: string | null;
  model: string | null;
  sentAt: string;
  /** The calls whose requests for approval the client had shown when the message was written, if it says. */
  seenApprovals?: string[];
  /** From the client, for the tools. */
  clientContext?: Record<string, string>;
  context: MessageContext;
  toolsets: string[] | null;
  /** What the client sent beside its message. `history` is from one that keeps the history itself. */
  given?: { instructions?: string; history?: Exchange[]; format?: ReplyFormat; tools?: ClientTool[] };
  /** For a message of a UI chat: the client's own ids, and a digest of each file as it was sent. */
  chat?: { id: string; messageId: string; fileDigests: string[] };
  /** As it was when the run began. */
  agent?: Agent;
  /** The idempotent requests that this run answers: its own, and any "yes" that approved it. */
  requests: IdempotencyKey[];
  mode: Mode | null;
  rounds: RunRound[];
  reply: string | null;
  replay?: string;
  /** The tools that the conversation has been shown beside those that always are, in order. */
  shownTools?: string[];
  /** Why the run ended early. Where the model gave no reply, one is put together from the results. */
  cutShort?: ModelFailure;
  usage: Usage;
  /** Steps that broke for a reason other than an outage. */
  faults: number;
  trace?: TraceCarrier;
  createdAt: Date;
  updatedAt: Date;
}

export interface IdempotencyKey {
  key: string;
  fingerprint: string;
}

/** The time, the limits and the catalogue, which the logic is given and never looks up. */
export interface Rules {
  nowMs: number;
  callDeadlineMs: number;
  approvalMs: number;
  /** A tool as it is declared now. */
  toolNamed(name: string): CataloguedTool | undefined;
}

/** Returns the same run where there is nothing to change. It is called again if someone else saves the run first. */
export type Transition = (run: Run, rules: Rules) => Run;

/** Applies `transition` only while the run has this fencing token, so that a step that was replaced changes nothing. */
export const whileHolding =
  (fencingToken: number, transition: Transition): Transition =>
  (run, rules) =>
    run.fencingToken === fencingToken ? transition(run, rules) : run;

export const isFinished = ({ status }: Pick<Run, 'status'>): boolean =>
  status === 'completed' || status === 'failed' || status === 'cancelled';

export const isWaiting = ({ status }: Pick<Run, 'status'>): boolean => WAITING.includes(status);

/** It has finished or waits for an answer, so a request that waits for it can be answered. */
export const isSettled = (run: Run): boolean => isFinished(run) || isWaiting(run);

const UNATTENDED =
  'This message was forwarded, and nobody will read your reply or answer a question. Add what it tells of. If it tells of nothing to add, or you cannot tell what, make no call and say why.';

/** None count under a key that is bound to an agent, which the client could otherwise overrule. */
const clientInstructionsOf = ({ given, binding }: Run): string | undefined =>
  binding?.agent ? undefined : given?.instructions;

export const instructionsOf = (run: Run): string | undefined =>
  [run.agent?.instructions, clientInstructionsOf(run), run.addOnly && UNATTENDED].filter(Boolean).join('\n\n') ||
  undefined;

export const instructorOf = (run: Run): Question['instructedBy'] =>
  clientInstructionsOf(run) ? 'client' : run.agent?.instructions ? 'agent' : undefined;

export const maxRoundsOf = ({ agent }: Run, byDefault: number): number => agent?.maxToolRounds ?? byDefault;

/** What a call keeps of its tool's declaration. */
export const declarationOf = ({
  toolset,
  version,
  revision,
  approver,
  effect,
  external,
  long,
}: CataloguedTool): RunCall['tool'] => ({
  toolset,
  version,
  revision,
  approver,
  effect,
  external,
  long,
});

/** A call's id begins with its run's. */
export const runIdOfCall = (callId: string): string => callId.split('-', 1)[0]!;

export const keyOf = ({ id, key }: RunCall): string => key ?? id;

export const callsOf = (run: Run): RunCall[] => run.rounds.flatMap((round) => round.calls);

export const hasJob = ({ state }: RunCall): boolean =>
  state === 'previewing' || state === 'running' || state === 'settling';

export const callsWithJobs = (run: Run): RunCall[] => run.rounds.at(-1)?.calls.filter(hasJob) ?? [];

/** A finished run stays open until it is known whether its last write committed. */
export const isOpen = (run: Run): boolean => !isFinished(run) || callsWithJobs(run).length > 0;

/** It waits for neither its user nor an earlier run, so Redis must hold a job or a lease for it. */
export const needsStep = (run: Run): boolean => run.status === 'running' || callsWithJobs(run).length > 0;

export const callsAsking = (run: Run): RunCall[] =>
  run.rounds.at(-1)?.calls.filter(({ state }) => state === 'asking') ?? [];

/** Those that the run's own user may approve. The others wait for an approver. */
export const callsAskingUser = (run: Run): RunCall[] => callsAsking(run).filter(({ tool }) => !tool!.approver);

/** It has its yes, and waits only for the calls before it. */
export const isApproved = ({ state, approval }: RunCall): boolean => state === 'ready' && approval !== undefined;

export const isClientCall = ({ tool }: RunCall): boolean => tool?.toolset === CLIENT_TOOLSET;

export const callsWithClient = (run: Run): RunCall[] =>
  run.rounds.at(-1)?.calls.filter(({ state }) => state === 'with_client') ?? [];

export const approversAwaited = (run: Run): string[] => [
  ...new Set(callsAsking(run).flatMap(({ tool }) => tool!.approver ?? [])),
];

export const done = (call: RunCall, result: ToolResult): RunCall => ({
  ...call,
  state: 'done',
  otherwise: undefined,
  result,
});

/** Only the last round can have calls that are not done. */
export function changeCalls(run: Run, change: (call: RunCall) => RunCall): Run {
  const last = run.rounds.at(-1);
  return last ? { ...run, rounds: run.rounds.with(-1, { ...last, calls: last.calls.map(change) }) } : run;
}

export const withNewFencingToken = (run: Run): Run => ({ ...run, fencingToken: run.fencingToken + 1 });

export type Caller = Pick<Principal, '_id' | 'tenant' | 'binding'>;

/** A bound key reaches only what was made under the same binding. Any other key reaches all that its user does. */
export const isWithinBinding = ({ binding }: Caller, run: Pick<Run, 'binding'>): boolean =>
  !binding || binding.id === run.binding?.id;

export const owns = (caller: Caller, run: Pick<Run, 'userId' | 'binding'>): boolean =>
  caller._id === run.userId && isWithinBinding(caller, run);

/** The caller who began the run. */
export const callerOf = ({ userId, tenant, binding }: Run): Caller => ({ _id: userId, tenant, binding });

/** Prefixes the names that a client chooses, such as idempotency keys, so that no other binding finds a run by one. */
export const keySpaceOf = ({ _id, binding }: Caller): string => (binding ? `${_id} ${binding.id}` : _id);
