import { Inject, Injectable } from '@nestjs/common';
import { traced } from '#platform';
import type { Offer } from '../../catalogue/catalogue.js';
import { namesOwnerOf, UserNames } from '../../catalogue/user-names.js';
import { type OpenRequest, replyGuardOf, toolChooserOf, unwantedContext, withHints } from '../../guardrails/index.js';
import { TokenUsage } from '../../limits/token-usage.js';
import {
  type Answer,
  type Exchange,
  isNearby,
  type Listener,
  ModelClient,
  type Question,
  type Usage,
} from '../../model/index.js';
import { hasProvider, SETTINGS, type Settings } from '../../settings.js';
import { exchangeOf, historyStart } from '../logic/take-answer.js';
import { callsAsking, instructionsOf, instructorOf, maxRoundsOf, type Run } from '../logic/run.js';
import { chatSpanOf, describeAnswer } from '../reporting/chat-span.js';
import { Metrics } from '../reporting/metrics.js';
import { ConversationStore } from '../store/conversation-store.js';
import { ModelLog } from './model-log.js';
import { Pictures, withPicturesAsText } from './pictures.js';
import { StandIns } from './stand-ins.js';

const MAY_ONLY_READ = "This user's key may only read. If they ask for a change, say that it cannot be made with it.";

/** An answer, and the conversation that it was given to. */
interface Asked {
  answer: Answer;
  history: Exchange[];
  openRequests?: OpenRequest[];
}

/** Asks the model for a run's next assistant message, within the day's tokens. */
@Injectable()
export class ModelAsker {
  private readonly asking = new Set<Run>();

  constructor(
    private readonly client: ModelClient,
    private readonly standIns: StandIns,
    private readonly conversations: ConversationStore,
    private readonly names: UserNames,
    private readonly usage: TokenUsage,
    private readonly metrics: Metrics,
    private readonly modelLog: ModelLog,
    private readonly pictures: Pictures,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** True while this gateway has as many requests to the run's model as `MODEL_CONCURRENCY` allows. */
  isBusy({ model }: Run): boolean {
    return [...this.asking].filter((run) => run.model === model).length >= this.settings.MODEL_CONCURRENCY;
  }

  ask(run: Run, offer: Offer, listener: Listener): Promise<Asked> {
    this.asking.add(run);
    return this.request(run, offer, listener).finally(() => this.asking.delete(run));
  }

  private async request(run: Run, offer: Offer, listener: Listener): Promise<Asked> {
    const model = run.model!;
    const refusal = await this.usage.refusal(run);
    if (refusal) {
      const usage = { promptTokens: 0, completionTokens: 0 };
      return {
        answer: { mode: run.mode ?? 'native', usage, error: { code: 'quota_exceeded', message: refusal } },
        history: [],
      };
    }
    const [history, names] = await Promise.all([
      this.historyOf(run),
      this.names.of(namesOwnerOf(run), offer.withNames),
    ]);
    const current = exchangeOf(run);
    const context = this.settings.GROUNDING ? withHints(current.message, run.context, offer.forModels) : run.context;
    const isHosted = !isNearby(this.settings.OPENAI_BASE_URL);
    const question = {
      model,
      mode: run.mode,
      briefs: offer.briefs,
      instructions: [instructionsOf(run), offer.withheld.size > 0 && MAY_ONLY_READ].filter(Boolean).join('\n\n'),
      instructedBy: instructorOf(run),
      withholdsWrites: offer.withheld.size > 0,
      format: run.given?.format,
      tools: offer.forModels,
      mayCall: run.rounds.length < maxRoundsOf(run, this.settings.MAX_TOOL_ROUNDS),
      history,
      names,
      current: { ...current, context },
      omitFromContext: unwantedContext(offer.forModels),
      chooseTools: toolChooserOf({ tools: offer.forModels, briefs: offer.briefs, history, current, isHosted }),
      guard: replyGuardOf({ tools: offer.tools, history, current }),
    };
    // A request that is cancelled midway gives no answer, and is billed all the same.
    const onUsage = (usage: Usage): void => {
      this.metrics.countTokens(model, usage);
      this.usage.record(run, model, usage);
    };
    const kept: Promise<void>[] = [];
    const onRequest: Listener['onRequest'] = (request) => kept.push(this.modelLog.keep(run, request));
    const answer = await traced(`chat ${model}`, chatSpanOf(run, this.settings), async () => {
      const given = await this.answer(question, run, offer, { ...listener, onUsage, onRequest });
      describeAnswer(given);
      return given;
    }).finally(() => this.usage.saveIfCapped(run));
    await Promise.all(kept);
    return { answer, history, openRequests: await this.openRequestsFor(answer, run, offer) };
  }

  /** The conversation's calls that wait for an approver. They are read only where the answer could repeat one. */
  private async openRequestsFor(
    answer: Answer,
    { conversationId, seq }: Run,
    { tools }: Offer,
  ): Promise<OpenRequest[]> {
    const mayRepeat = 'assistant' in answer && answer.assistant.calls.some(({ name }) => tools.get(name)?.approval);
    if (!mayRepeat || !conversationId || seq === 1) return [];
    return (await this.conversations.awaitingApproval(conversationId)).flatMap((run) =>
      callsAsking(run).flatMap(({ id, name, args, tool }) =>
        tool!.approver ? [{ id, name, args: args!, approver: tool!.approver, today: run.context.today }] : [],
      ),
    );
  }

  private answer(asked: Question, run: Run, offer: Offer, given: Listener): Promise<Answer> {
    const asker = { owner: namesOwnerOf(run), offer };
    return this.pictures.askWith(run, asked, given, (question, listener) =>
      hasProvider(this.settings)
        ? this.standIns.beside(question, asker, listener, () => this.client.ask(withPicturesAsText(question), listener))
        : this.standIns.ask(question, asker, listener),
    );
  }

  private async historyOf({ given, conversationId, seq }: Run): Promise<Exchange[]> {
    if (!conversationId || seq === 1) return given?.history ?? [];
    return (await this.conversations.latestIn(conversationId, seq, seq - historyStart(seq))).reverse().map(exchangeOf);
  }
}
