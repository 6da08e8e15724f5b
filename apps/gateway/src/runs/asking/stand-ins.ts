import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import {
  inLanguage,
  type NamesOwner,
  type StandInJob,
  type StandInQuestion,
  standInQueue,
  type StandInResponse,
  type StandInTurn,
  type ToolResult,
} from '#contracts';
import { type Logger, queuePrefix, redisKey } from '#platform';
import type { Offer } from '../../catalogue/catalogue.js';
import { UserNames } from '../../catalogue/user-names.js';
import {
  type Answer,
  boundResult,
  type Exchange,
  type Listener,
  type ProposedCall,
  type Question,
} from '../../model/index.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { LOG, REDIS, SUBSCRIBER } from '../../stores/connections.js';
import { Metrics } from '../reporting/metrics.js';

/** Redis may lose a job or its answer. While the job is still there, sending it again does nothing. */
const RESEND_MS = 1000;

/** Carries a question to a toolset's stand-in, and its answer back. */
@Injectable()
export class StandInQueues {
  private readonly waiting = new Map<string, (response: StandInResponse) => void>();
  private readonly queues = new Map<string, Queue<StandInJob>>();

  constructor(
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SUBSCRIBER) private readonly subscriber: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    subscriber.on('message', (channel: string, text: string) => this.waiting.get(channel)?.(JSON.parse(text)));
  }

  /** Null if no executor answered in time. */
  async ask(
    toolset: string,
    question: StandInQuestion,
    waitMs: number,
    signal: AbortSignal,
  ): Promise<StandInResponse | null> {
    const queue = this.queueOf(toolset);
    const { subscriber } = this;
    const jobId = randomUUID();
    const replyTo = redisKey(this.settings, queue.name, jobId);
    const answered = new Promise<StandInResponse>((resolve) => this.waiting.set(replyTo, resolve));
    const subscribed = subscriber.subscribe(replyTo);
    const post = (): Promise<unknown> =>
      subscribed
        .then(() => queue.add('answer', { question, replyTo }, { jobId, removeOnComplete: true, removeOnFail: true }))
        .catch((err: unknown) => this.log.debug({ err }, 'queue error'));
    let response: StandInResponse | undefined;
    try {
      for (let waited = 0; !response && waited < waitMs; waited += RESEND_MS) {
        void post();
        response = await Promise.race([answered, sleep(RESEND_MS, undefined, { signal, ref: false })]);
      }
      return response ?? null;
    } finally {
      this.waiting.delete(replyTo);
      subscriber.unsubscribe(replyTo).catch(() => undefined);
      if (!response) queue.remove(jobId).catch(() => undefined);
    }
  }

  private queueOf(toolset: string): Queue<StandInJob> {
    const queue =
      this.queues.get(toolset) ??
      new Queue<StandInJob>(standInQueue(toolset), {
        connection: this.redis,
        prefix: queuePrefix(this.settings),
        skipVersionCheck: true,
        skipWaitingForReady: true,
        streams: { events: { maxLen: 100 } },
      }).on('error', (err) => this.log.debug({ err }, 'queue error'));
    this.queues.set(toolset, queue);
    return queue;
  }
}

/** Long enough for an executor to start. */
const MAX_WAIT_MS = 60_000;
/** A stand-in answers in milliseconds. If its executor is down, the run goes on without a second opinion. */
const MAX_OPINION_WAIT_MS = 3000;
const MAX_RESULT_CHARS = 16_000;

const NO_MODEL = [
  '还没有连接模型，所以无法处理这条消息。请在 .env 中设置 OPENAI_BASE_URL、OPENAI_API_KEY 和 OPENAI_MODEL，然后重新启动 Tallyline。',
  'No model is connected, so this message cannot be handled. Set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL in .env, and start Tallyline again.',
] as const;

/** Whose message it is, and what they may use. */
interface Asker {
  owner: NamesOwner;
  offer: Offer;
}

/** Asks the offered toolsets' stand-ins: in place of a model where no provider is set, or for a second opinion. */
@Injectable()
export class StandIns {
  constructor(
    private readonly queues: StandInQueues,
    private readonly names: UserNames,
    private readonly metrics: Metrics,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** As `ModelClient.ask`, it rejects only when the listener's signal aborts. */
  async ask(question: Question, asker: Asker, listener: Listener): Promise<Answer> {
    let fallback: string | undefined;
    for (const toolset of standInsFor(question, asker.offer)) {
      const [began, body] = [performance.now(), await this.questionFor(toolset, question, asker)];
      const response = await this.queues.ask(toolset, body, MAX_WAIT_MS, listener.signal);
      const [ms, outcome] = [performance.now() - began, !response || 'failed' in response ? 'unavailable' : 'ok'];
      this.metrics.modelSeconds.observe({ model: question.model, outcome }, ms / 1000);
      listener.onRequest?.({ body, answer: response ?? {}, outcome, ms });

      if (!response || 'failed' in response) return unavailable(toolset, response);
      if ('calls' in response) return { ...BY_STAND_IN, assistant: { text: '', calls: callsIn(response) } };
      if (!response.fallback) return replied(response.reply, listener);
      fallback ??= response.reply;
    }
    return replied(fallback ?? inLanguage(question.current.context?.locale ?? 'en', ...NO_MODEL), listener);
  }

  /** The first calls that the stand-ins would make of the message, where they are sure of them. */
  async secondOpinion(question: Question, asker: Asker, signal: AbortSignal): Promise<ProposedCall[]> {
    const afresh = { ...question, mayCall: true, current: { ...question.current, rounds: [] } };
    const opinions = asker.offer.withStandIn.map(async (toolset) => {
      const body = await this.questionFor(toolset, afresh, asker);
      const calls = callsIn(await this.queues.ask(toolset, body, MAX_OPINION_WAIT_MS, signal));
      return calls.some(({ doubt }) => doubt) ? [] : calls;
    });
    return (await Promise.all(opinions)).flat();
  }

  private async questionFor(toolset: string, question: Question, { owner, offer }: Asker): Promise<StandInQuestion> {
    const isOwn = (name: string): boolean => offer.tools.get(name)?.toolset === toolset;
    const history: StandInTurn[] = [];
    let room = this.settings.HISTORY_CHARS;
    for (const exchange of question.history.toReversed()) {
      if (room <= 0) break;
      history.unshift(turnOf(exchange, isOwn));
      room -= JSON.stringify(history[0]).length;
    }
    return {
      current: turnOf(question.current, isOwn),
      history,
      names: await this.names.of(owner, offer.withNames.includes(toolset) ? [toolset] : []),
      tools: question.mayCall ? question.tools.map(({ name }) => name).filter(isOwn) : [],
    };
  }
}

/** Once a stand-in has made calls for a message, the rest of the turn is its own. */
function standInsFor({ current }: Question, { tools, withStandIn }: Offer): string[] {
  const begun = tools.get(current.rounds[0]?.assistant.calls[0]?.name ?? '')?.toolset;
  return begun && withStandIn.includes(begun) ? [begun] : withStandIn;
}

/** A stand-in sees the calls to its own toolset's tools, and no other toolset's results. */
function turnOf({ message, context, rounds, reply }: Exchange, isOwn: (name: string) => boolean): StandInTurn {
  const calls = rounds.map(({ assistant, outcomes }) =>
    outcomes.flatMap(({ args, result }, at) => {
      const { name } = assistant.calls[at]!;
      if (!isOwn(name)) return [];
      return { name, args: args ?? {}, result: JSON.parse(boundResult(result, MAX_RESULT_CHARS)) as ToolResult };
    }),
  );
  return { message, context, rounds: calls.filter((round) => round.length > 0), reply };
}

const callsIn = (response: StandInResponse | null): ProposedCall[] =>
  response && 'calls' in response ? response.calls.map((call, at) => ({ ...call, wireId: `call_${at + 1}` })) : [];

const BY_STAND_IN = { mode: 'native', byStandIn: true, usage: { promptTokens: 0, completionTokens: 0 } } as const;

function replied(text: string, listener: Listener): Answer {
  listener.onText(text);
  return { ...BY_STAND_IN, assistant: { text, calls: [] } };
}

function unavailable(toolset: string, response: StandInResponse | null): Answer {
  const message = response
    ? `The stand-in of the toolset "${toolset}" failed. See its executor's log.`
    : `No provider is set, and no executor of "${toolset}" answered in its place. Start one, or set OPENAI_BASE_URL.`;
  return { ...BY_STAND_IN, error: { code: 'model_unavailable', message } };
}
