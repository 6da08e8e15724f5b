import { Inject, Injectable } from '@nestjs/common';
import { type Args, callKey, splitSecrets } from '#contracts';
import { yesOrNoIn } from '#language';
import { CallSecrets, currentTrace, FileStore, isDuplicateKey } from '#platform';
import { type Agent, Agents } from '../../agents/agents.js';
import { Catalogue } from '../../catalogue/catalogue.js';
import { forbidden, mayOnlyRead, notFound, Problem, unknownModel } from '../../http/problem.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { isStoreOutage } from '../../stores/connections.js';
import { newId } from '../../stores/new-id.js';
import type { Principal } from '../../users/user.schema.js';
import { RunChanges } from '../engine/run-changes.js';
import { RunWorker } from '../engine/run-worker.js';
import { callsDecided, type Decision, decisionOn, mayAnswer, plainDecisionOn } from '../logic/approvals.js';
import { begin } from '../logic/conversation-order.js';
import { newRun, type Origin } from '../logic/new-run.js';
import { proceed } from '../logic/next-step.js';
import { callsAsking, callsAskingUser, callsOf, type IdempotencyKey, type Run, type Transition } from '../logic/run.js';
import { newCall } from '../logic/take-answer.js';
import { ConversationStore } from '../store/conversation-store.js';
import { RunStore } from '../store/run-store.js';
import { Admission } from './admission.js';
import { attachmentsOf } from './attachments.js';
import { idempotencyKeyOf, requireSameRequest } from './idempotency-key.js';

const MAX_WAITING_IN_A_CONVERSATION = 100;
/** The index knows of a key a moment before its run can be read, and that run may also have just been deleted. */
const MAX_TRIES_OF_A_KEY = 10;

export interface Accepted {
  run: Run;
  /** False where the request was a repeat, or an answer to a run that was waiting for it. */
  isNew: boolean;
}

export interface Message extends Pick<Origin, 'sentAt' | 'timeZone'> {
  message: string;
  conversationId?: string;
  model?: string;
  agent?: string;
  fileIds?: string[];
  /** For a client that keeps the history itself. Such a run is in no conversation. */
  given?: Run['given'];
  /** Fewer toolsets than the user's own. */
  toolsets?: string[];
}

/** Turns a request into a stored run, once. Every way in (REST, chat completions, MCP) goes through here. */
@Injectable()
export class RunIntake {
  constructor(
    private readonly store: RunStore,
    private readonly conversations: ConversationStore,
    private readonly changes: RunChanges,
    private readonly worker: RunWorker,
    private readonly admission: Admission,
    private readonly catalogue: Catalogue,
    private readonly agents: Agents,
    private readonly files: FileStore,
    private readonly secrets: CallSecrets,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** `identity` is what a repeat under the same key must have in common with the first request. */
  message(user: Principal, request: Message, clientKey?: string, identity: object = request): Promise<Accepted> {
    const idempotencyKey = idempotencyKeyOf(user._id, clientKey, identity);
    return this.once(idempotencyKey, async () => {
      const { message, conversationId, sentAt, timeZone, given, toolsets } = request;
      const origin = { message, sentAt, timeZone, given, toolsets, grounding: this.settings.GROUNDING };
      const agent = await this.agentOf(request);
      const run = this.newRun(user, idempotencyKey, {
        ...origin,
        agent,
        model: this.modelOf(request.model ?? agent?.model),
        files: await this.filesOf(user, request),
      });
      if (conversationId != null) return this.join(conversationId, run, idempotencyKey);
      return this.create(begin({ ...run, conversationId: given ? null : run.id }));
    });
  }

  /** A run with one call and no model, so it has the same guarantees as any other. */
  async directCall(user: Principal, name: string, given: Args, clientKey?: string): Promise<Accepted> {
    // Another gateway may have listed a tool that this one has yet to hear of.
    if (!this.catalogue.offerFor(user).tools.has(name)) await this.catalogue.refresh();
    const { tools, withheld } = this.catalogue.offerFor(user);
    if (withheld.has(name)) throw mayOnlyRead();
    const tool = tools.get(name);
    // Not even a digest of a secret is stored, since a short one could be guessed from it.
    const { open: args, secret } = splitSecrets(given, tool?.secrets);
    const idempotencyKey = idempotencyKeyOf(user._id, clientKey, [name, args]);
    return this.once(idempotencyKey, async () => {
      if (!tool) throw new Problem(404, 'unknown_tool', 'There is no such tool. GET /v1/tools lists them.');
      const draft = this.newRun(user, idempotencyKey, {});
      const rounds = [{ assistant: null, calls: [newCall(callKey(draft.id, 1, 1), tool, args)] }];
      const run = proceed({ ...draft, status: 'running', rounds }, this.changes.rules);
      return secret ? this.createWithSecrets(run, secret) : this.create(run);
    });
  }

  /** With a key, a late repeat cannot approve what the run has asked since. The run may be another user's. */
  async decide(user: Principal, runId: string, decision: Decision, clientKey?: string): Promise<Accepted> {
    const asking = await this.store.find(runId);
    const isOwn = asking?.userId === user._id;
    const known = asking
      ? callsOf(asking).filter((call) => isOwn || (call.approval && mayAnswer(user, asking, call)))
      : [];
    if (!asking || (!isOwn && known.length === 0)) throw notFound('run');
    const { toolCallId } = decision;
    if (toolCallId != null && !known.some(({ id }) => id === toolCallId)) throw notFound('tool call');
    // An approver's keys are kept apart, so that no other route finds the run by one of them.
    const idempotencyKey = idempotencyKeyOf(isOwn ? user._id : `approver ${user._id}`, clientKey, [runId, decision]);
    return this.once(idempotencyKey, async () => {
      const decidesNothing = callsDecided(asking, decision, user).length === 0;
      const barred = isOwn && decidesNothing && callsAsking(asking).find(({ id }) => (toolCallId ?? id) === id);
      if (barred) throw forbidden(`Only another user, who has the role "${barred.tool!.approver}", may approve this.`);
      const run = await this.applyDecision(asking, decisionOn(asking, decision, user), idempotencyKey);
      if (!run) throw notFound('run');
      return { run, isNew: false };
    });
  }

  /** Another user's run is as unknown as one that never was. */
  async ownRun(user: Principal, id: string): Promise<Run> {
    const run = await this.store.find(id);
    if (run?.userId !== user._id) throw notFound('run');
    return run;
  }

  /** A unique index refuses a repeat, and so may a limit. Either way it then gets its first run. */
  private async once(idempotencyKey: IdempotencyKey | null, accept: () => Promise<Accepted>): Promise<Accepted> {
    for (let tries = 1; ; tries++) {
      try {
        return await accept();
      } catch (error) {
        const first = isStoreOutage(error) ? null : await this.firstRunOf(idempotencyKey);
        if (first) return { run: first, isNew: false };
        if (!isDuplicateKey(error) || tries === MAX_TRIES_OF_A_KEY) throw error;
      }
    }
  }

  private async firstRunOf(idempotencyKey: IdempotencyKey | null): Promise<Run | null> {
    const first = idempotencyKey && (await this.store.findByRequest(idempotencyKey.key));
    if (first) requireSameRequest(first, idempotencyKey);
    return first;
  }

  private async create(run: Run): Promise<Accepted> {
    await this.admission.admit(run, () => this.worker.start(run));
    return { run, isNew: true };
  }

  private async createWithSecrets(run: Run, secret: Args): Promise<Accepted> {
    await this.secrets.put(run.id, secret, this.changes.rules.callDeadlineMs);
    try {
      return await this.create({ ...run, hasSecrets: true });
    } catch (error) {
      // After an outage the run may be stored, and need them. They expire at its deadline.
      if (!isStoreOutage(error)) await this.secrets.remove(run.id);
      throw error;
    }
  }

  private async join(conversationId: string, draft: Run, idempotencyKey: IdempotencyKey | null): Promise<Accepted> {
    for (let overtaken = 0; ; overtaken++) {
      const lastSeq = await this.conversations.lastSeq(draft.userId, conversationId);
      if (lastSeq === null) throw notFound('conversation');
      const ahead = await this.conversations.unfinishedIn(conversationId);
      const asks = ahead[0]?.approvers;
      const answered = asks && (await this.answer(ahead[0]!._id, draft, idempotencyKey));
      if (answered) return { run: answered, isNew: false };
      if (Math.max(ahead.length, overtaken) >= MAX_WAITING_IN_A_CONVERSATION) {
        const detail = `${MAX_WAITING_IN_A_CONVERSATION} messages are already waiting in this conversation.`;
        throw new Problem(429, 'conversation_busy', detail, { retryAfterSeconds: 5 });
      }

      const placed = { ...draft, conversationId, seq: lastSeq + 1 };
      const run = ahead.length > 0 ? placed : begin(placed);
      const start = (): Promise<void> => this.worker.start(run);
      try {
        await (overtaken === 0 ? this.admission.admit(run, start) : start());
      } catch (error) {
        // Another message took this place first, so try the next.
        if (isDuplicateKey(error) && 'seq' in (error as { keyPattern: object }).keyPattern) continue;
        throw error;
      }
      void this.conversations.markActive(run).catch(() => undefined);
      return { run, isNew: ahead.length === 0 };
    }
  }

  /** A plain yes or no is no run of its own: the run that asked goes on, and answers it. */
  private async answer(askingId: string, draft: Run, idempotencyKey: IdempotencyKey | null): Promise<Run | null> {
    const approve = draft.context.files ? null : yesOrNoIn(draft.message!);
    const asking = approve !== null && (await this.store.find(askingId));
    if (!asking || callsAskingUser(asking).length === 0) return null;
    if (draft.readOnly) throw mayOnlyRead();
    return this.applyDecision(asking, plainDecisionOn(asking, approve), idempotencyKey);
  }

  private async applyDecision(
    asking: Run,
    decide: Transition,
    idempotencyKey: IdempotencyKey | null,
  ): Promise<Run | null> {
    // The index cannot refuse a key that the same run holds already, so here it is looked for first.
    const first = await this.firstRunOf(idempotencyKey);
    if (first) return first;
    return this.changes.apply(asking, (run, rules) => {
      const decided = decide(run, rules);
      return idempotencyKey && decided !== run ? { ...decided, requests: [...run.requests, idempotencyKey] } : decided;
    });
  }

  private newRun(user: Principal, idempotencyKey: IdempotencyKey | null, origin: Partial<Origin>): Run {
    return newRun({
      ...origin,
      id: newId(),
      user,
      now: new Date(),
      requests: idempotencyKey ? [idempotencyKey] : [],
      trace: currentTrace(),
    });
  }

  private async agentOf({ agent: name }: Message): Promise<Agent | undefined> {
    const agent = name == null ? undefined : await this.agents.find(name);
    if (agent === null) throw new Problem(422, 'unknown_agent', 'There is no such agent. GET /v1/models lists them.');
    return agent;
  }

  private modelOf(model?: string | null): string {
    const models = this.settings.OPENAI_MODEL;
    if (model == null || models.includes(model)) return model ?? models[0]!;
    throw unknownModel(models);
  }

  private async filesOf(user: Principal, { fileIds }: Message): Promise<Origin['files']> {
    const files = await Promise.all((fileIds ?? []).map((id) => this.files.find(user._id, id)));
    if (!files.every((file) => file !== null)) throw notFound('file');
    return attachmentsOf(files);
  }
}
