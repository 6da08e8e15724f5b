import type { Args } from '#contracts';
import type { Untyped } from '../declare/tool.js';
import { type ChatRequest, play, type Responder, type Steps } from '../scripted-model/script.js';
import type { ScriptedModel } from '../scripted-model/scripted-model.js';
import type { GatewayApi } from './gateway-api.js';

/** The fields of `POST /v1/users`, and what that user's key is bound to. */
export interface TestUser {
  name?: string;
  externalId?: string;
  tenant?: string;
  roles?: string[];
  timeZone?: string;
  locale?: string;
  currency?: string;
  /** The name of an agent that was stored with `gateway.admin`. */
  agent?: string;
  /** Tools get it as `call.context`. */
  context?: Args;
}

/** A run as the API gives it, and what the model was sent for it. */
export interface TestRun {
  id: string;
  conversationId: string;
  status: string;
  reply: string | null;
  degraded: boolean;
  error: { code: string; message: string } | null;
  toolCalls: { id: string; round: number; name: string; args: Untyped; result: Untyped }[];
  pendingApprovals: { toolCallId: string; name: string; description: string; args: Untyped; approver?: string }[];
  modelRequests: ChatRequest[];
}

interface Turn {
  message: string;
  respond: Responder;
  requests: ChatRequest[];
}

/** What all conversations of one gateway use. */
export interface Surroundings {
  api: GatewayApi;
  model: ScriptedModel;
  /** Runs one action at a time. The model tells scripts apart by their message, which two tests may share. */
  inTurn<T>(action: () => Promise<T>): Promise<T>;
}

/** One user's conversation. Each method resolves once the run has ended or awaits approval. */
export class TestConversation {
  private latest?: { turn: Turn; run: TestRun };

  constructor(
    private readonly around: Surroundings,
    readonly user: { id: string; apiKey: string; tenant?: string | null },
  ) {}

  /** `steps` has the model's answer for each round. A plain yes or no to an open question needs none. */
  send(message: string, steps: Steps = [], fields: { sentAt?: string; fileIds?: string[] } = {}): Promise<TestRun> {
    const { run, turn } = this.latest ?? {};
    const isAnswer = steps.length === 0 && run?.status === 'awaiting_approval';
    const body = { ...fields, message, conversationId: run?.conversationId };
    return this.act(isAnswer ? turn! : { message, respond: strictly(message, steps), requests: [] }, () =>
      this.around.api.request(this.user.apiKey, 'POST', '/v1/runs', body),
    );
  }

  /** Approves every pending call, or one. A call with an approver is answered by a new user who has that role. */
  approve(options: { toolCallId?: string } = {}): Promise<TestRun> {
    return this.decide({ ...options, approve: true });
  }

  decline(options: { toolCallId?: string; reason?: string } = {}): Promise<TestRun> {
    return this.decide({ ...options, approve: false });
  }

  /** Calls a tool as this user with no model, to set data up or to look at it. It rejects if the call is refused. */
  call(tool: string, args: Args = {}): Promise<Untyped> {
    return this.around.api.request(this.user.apiKey, 'POST', `/v1/tools/${encodeURIComponent(tool)}`, args);
  }

  private async decide(decision: { approve: boolean; toolCallId?: string; reason?: string }): Promise<TestRun> {
    const { api } = this.around;
    const { run, turn } = this.latest ?? {};
    const pending = run?.pendingApprovals.filter(
      ({ toolCallId }) => (decision.toolCallId ?? toolCallId) === toolCallId,
    );
    if (!run || !pending?.length) {
      throw new Error(`No such call awaits approval. The last run's calls: ${JSON.stringify(run?.toolCalls ?? [])}`);
    }
    return this.act(turn!, async () => {
      for (const { toolCallId, approver } of pending) {
        const by = approver
          ? await api.signUp({ roles: [approver], tenant: this.user.tenant ?? undefined })
          : this.user;
        await api.request(by.apiKey, 'POST', `/v1/runs/${run.id}/approvals`, { ...decision, toolCallId });
      }
      return run;
    });
  }

  private act(turn: Turn, begin: () => Promise<{ id: string }>): Promise<TestRun> {
    const { api, model, inTurn } = this.around;
    return inTurn(async () => {
      const faults: unknown[] = [];
      const script = model.script(turn.message.trim(), async (asked) => {
        try {
          return await turn.respond(asked);
        } catch (error) {
          // The run ends with a plain reply, since the gateway would retry an error and hide its cause.
          faults.push(error);
          return 'The script failed.';
        }
      });
      const settled = await api.settled(this.user.apiKey, (await begin()).id);
      turn.requests.push(...script.requests);
      this.latest = { turn, run: { ...settled, modelRequests: [...turn.requests] } };
      if (faults.length > 0) throw faults[0];
      return this.latest.run;
    });
  }
}

/** Past its end a script fails the test, where repeating its last call would only hide the mistake. */
function strictly(message: string, steps: Steps): Responder {
  const respond = play(steps);
  return (turn) => {
    if (turn.round < steps.length) return respond(turn);
    throw new Error(
      `The script for ${JSON.stringify(message)} has no step ${turn.round + 1}. End it with the model's reply. The results so far: ${JSON.stringify(turn.results)}`,
    );
  };
}
