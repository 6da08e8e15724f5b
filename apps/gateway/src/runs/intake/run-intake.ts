import { Inject, Injectable } from '@nestjs/common';
import { type Args, callKey, isDirect, splitSecrets } from '#contracts';
import { CallSecrets, currentTrace, FileStore, isDuplicateKey } from '#platform';
import { Agents } from '../../agents/agents.js';
import { Catalogue } from '../../catalogue/catalogue.js';
import { forbidden, mayOnlyRead, notFound, Problem, unknownModel } from '../../http/problem.js';
import { tooManyAtOnce } from '../../limits/shares.js';
import { MORE_TOOLS } from '../../model/index.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { isStoreOutage } from '../../stores/connections.js';
import { newId } from '../../stores/new-id.js';
import type { Principal } from '../../users/principal.js';
import { RunChanges } from '../engine/run-changes.js';
import { RunWorker } from '../engine/run-worker.js';
import { begin } from '../logic/conversation-order.js';
import { newRun, type Origin } from '../logic/new-run.js';
import { proceed } from '../logic/next-step.js';
import { callerOf, type IdempotencyKey, keySpaceOf, owns, type Run } from '../logic/run.js';
import { newCall } from '../logic/take-answer.js';
import { CaptureStore } from '../store/capture-store.js';
import { ConversationStore } from '../store/conversation-store.js';
import { RunStore } from '../store/run-store.js';
import { type Accepted, Admission, attachmentsOf, idempotencyKeyOf, once } from './admission.js';
import { RunAnswers } from './run-answers.js';

const MAX_WAITING_IN_A_CONVERSATION = 100;
const MAX_OPEN_CAPTURES = 500;

export type Captured = Pick<Message, 'message' | 'sentAt' | 'timeZone' | 'clientContext'>;

export interface Message
  extends Pick<Origin, 'sentAt' | 'timeZone' | 'clientContext'>, Pick<Run, 'seenApprovals' | 'chat'> {
  message: string;
  /** It must exist, unless the message is of a `chat`, whose client names its conversations. */
  conversationId?: string;
  model?: string;
  agent?: string;
  fileIds?: string[];
  /** With a `history`, the run is in no conversation. */
  given?: Run['given'];
  /** Fewer toolsets than the user's own. */
  toolsets?: string[];
}

/** Turns a request into a stored run, once. Every way in (REST, UI chats, chat completions, MCP) goes through here. */
@Injectable()
export class RunIntake {
  constructor(
    private readonly store: RunStore,
    private readonly conversations: ConversationStore,
    private readonly captures: CaptureStore,
    private readonly changes: RunChanges,
    private readonly worker: RunWorker,
    private readonly answers: RunAnswers,
    private readonly admission: Admission,
    private readonly catalogue: Catalogue,
    private readonly agents: Agents,
    private readonly files: FileStore,
    private readonly secrets: CallSecrets,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** `identity` is what a repeat under the same key must have in common with the first request. */
  message(user: Principal, request: Message, clientKey?: string, identity: object = request): Promise<Accepted> {
    const idempotencyKey = idempotencyKeyOf(keySpaceOf(user), clientKey, identity);
    return once(this.store, idempotencyKey, async () => {
      const { message, conversationId, sentAt, timeZone, clientContext, given, chat, toolsets } = request;
      const origin = { message, sentAt, timeZone, clientContext, given, chat, toolsets };
      const name = user.binding?.agent ?? request.agent;
      const agent = name == null ? undefined : await this.agents.get(name);
      const boundModel = user.binding?.agent ? agent!.model : null;
      const run = this.newRun(user, idempotencyKey, {
        ...origin,
        agent,
        model: this.modelOf(boundModel ?? request.model ?? agent?.model),
        files: await this.filesOf(user, request),
      });
      this.requireFreeNames(run);
      if (conversationId != null) return this.join(conversationId, { ...run, seenApprovals: request.seenApprovals });
      return this.create(begin({ ...run, conversationId: given?.history ? null : run.id }));
    });
  }

  /**
   * Text that nobody attends. Its run is in no conversation, so it sees no other message, and no later one declines its
   * questions. It is a repeat of any run that holds one of its `keys`.
   */
  capture(user: Principal, request: Captured, keys: IdempotencyKey[]): Promise<Accepted> {
    const accept = async (): Promise<Accepted> => {
      if ((await this.captures.countOpen(user._id)) >= MAX_OPEN_CAPTURES)
        throw tooManyAtOnce(MAX_OPEN_CAPTURES, 'captured texts that await an answer');
      const agent = await this.agents.boundTo(user);
      const origin = { ...request, agent, model: this.modelOf(agent?.model) };
      return this.create(begin({ ...this.newRun({ ...user, addOnly: true }, null, origin), requests: keys }));
    };
    return keys.reduceRight((inner, key) => () => once(this.store, key, inner), accept)();
  }

  /** A run with one call and no model, so it has the same guarantees as any other. */
  async directCall(user: Principal, name: string, given: Args, clientKey?: string): Promise<Accepted> {
    if (user.binding) throw forbidden('A key or token that is bound to an agent or a context makes no direct call.');
    // Another gateway may have listed a tool that this one has yet to hear of.
    if (!this.catalogue.offerFor(user).tools.has(name)) await this.catalogue.refresh();
    const { tools, withheld } = this.catalogue.offerFor(user);
    if (withheld.has(name)) throw mayOnlyRead();
    const tool = tools.get(name);
    // Not even a digest of a secret is stored, since a short one could be guessed from it.
    const { open: args, secret } = splitSecrets(given, tool?.secrets);
    const idempotencyKey = idempotencyKeyOf(keySpaceOf(user), clientKey, [name, args]);
    return once(this.store, idempotencyKey, async () => {
      if (!tool || !isDirect(tool))
        throw new Problem(404, 'unknown_tool', 'There is no such tool. GET /v1/tools lists them.');
      const draft = this.newRun(user, idempotencyKey, {});
      const rounds = [{ assistant: null, calls: [newCall(callKey(draft.id, 1, 1), tool, args)] }];
      const run = proceed({ ...draft, status: 'running', rounds }, this.changes.rules);
      return secret ? this.createWithSecrets(run, secret) : this.create(run);
    });
  }

  /** A run that is out of the caller's reach gets the same 404 as one that does not exist. */
  async ownRun(user: Principal, id: string): Promise<Run> {
    const run = await this.findOwnRun(user, id);
    if (!run) throw notFound('run');
    return run;
  }

  async findOwnRun(user: Principal, id: string): Promise<Run | null> {
    const run = await this.store.find(id);
    return run && owns(user, run) ? run : null;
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

  /** Gives the message the next place in its conversation, unless it is the answer to a question that is open there. */
  private async join(conversationId: string, draft: Run): Promise<Accepted> {
    for (let overtaken = 0; ; overtaken++) {
      const last = await this.conversations.lastIn(callerOf(draft), conversationId);
      if (!last && !draft.chat) throw notFound('conversation');
      // The bound key would otherwise read this run, in the conversation's history.
      if (last?.binding && !draft.binding)
        throw forbidden('Only a key with the same agent and context may go on with this conversation.');
      const answered = last && (await this.answers.takePlainAnswer(conversationId, last.seq, draft));
      if (answered) return { run: answered, isNew: false };
      // If the latest run has completed, no earlier one can be blocking, so the query is skipped.
      const ahead = !last || last.status === 'completed' ? [] : await this.conversations.unfinishedIn(conversationId);
      if (Math.max(ahead.length, overtaken) >= MAX_WAITING_IN_A_CONVERSATION) {
        const detail = `${MAX_WAITING_IN_A_CONVERSATION} messages are already waiting in this conversation.`;
        throw new Problem(429, 'conversation_busy', detail, { retryAfterSeconds: 5 });
      }

      const placed = { ...draft, conversationId, seq: (last?.seq ?? 0) + 1 };
      const run = ahead.length > 0 ? placed : begin(placed);
      const start = (): Promise<void> => this.worker.start(run);
      try {
        await (overtaken === 0 ? this.admission.admit(run, start) : start());
      } catch (error) {
        // Another message took this place first, so try the next.
        if (isDuplicateKey(error) && 'seq' in (error as { keyPattern: object }).keyPattern) continue;
        throw error;
      }
      return { run, isNew: ahead.length === 0 };
    }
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

  /** Only the run's own tools count, so that a refusal tells nothing of tools that the key cannot reach. */
  private requireFreeNames(run: Run): void {
    const { tools, withheld } = this.catalogue.offerFor(run);
    const taken = run.given?.tools?.find(
      ({ name }) => tools.has(name) || withheld.has(name) || name === MORE_TOOLS.name,
    );
    if (!taken) return;
    const detail = `tools: "${taken.name}" is already the name of a tool here. Rename yours, or leave it out.`;
    throw new Problem(422, 'invalid_request', detail, { fields: { param: 'tools' } });
  }

  private modelOf(model?: string | null): string {
    const models = this.settings.OPENAI_MODEL;
    if (model == null || models.includes(model)) return model ?? models[0]!;
    throw unknownModel(models);
  }

  private async filesOf(user: Principal, { fileIds }: Message): Promise<Origin['files']> {
    const files = await Promise.all((fileIds ?? []).map((id) => this.files.find(user._id, id, user.binding?.id)));
    if (!files.every((file) => file !== null)) throw notFound('file');
    return attachmentsOf(files);
  }
}
