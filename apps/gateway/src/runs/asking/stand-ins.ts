import { Inject, Injectable } from '@nestjs/common';
import {
  inLanguage,
  type NamesOwner,
  STAND_IN_MODEL,
  type StandInQuestion,
  type StandInResponse,
  type StandInTurn,
  type ToolResult,
} from '#contracts';
import type { Offer } from '../../catalogue/catalogue.js';
import { UserNames } from '../../catalogue/user-names.js';
import { isSameKind, wantsSecondOpinion } from '../../guardrails/index.js';
import {
  type Answer,
  boundResult,
  type Exchange,
  type Listener,
  type ProposedCall,
  type Question,
} from '../../model/index.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { CLIENT_TOOLSET } from '../logic/run.js';
import { Metrics } from '../reporting/metrics.js';
import { StandInQueues } from './stand-in-queues.js';

/** Long enough for an executor to start. */
const MAX_WAIT_MS = 60_000;
/** A stand-in answers in milliseconds. If its executor is down, the model goes on without it. */
const MAX_WAIT_BESIDE_MODEL_MS = 3000;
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

/** Asks the offered toolsets' stand-ins: in place of a model where no provider is set, before one, or for a second opinion. */
@Injectable()
export class StandIns {
  constructor(
    private readonly queues: StandInQueues,
    private readonly names: UserNames,
    private readonly metrics: Metrics,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** In place of a model. As `ModelClient.ask`, it rejects only when the listener's signal aborts. */
  async ask(question: Question, asker: Asker, listener: Listener): Promise<Answer> {
    let fallback: string | undefined;
    for (const toolset of ownerOf(question, asker.offer) ?? asker.offer.withStandIn) {
      const body = await this.questionFor(toolset, question, asker);
      const response = await this.request(toolset, body, MAX_WAIT_MS, listener);
      if (!response || 'failed' in response) return unavailable(toolset, response);
      if ('calls' in response) return called(callsIn(response));
      if (!response.fallback) return replied(response.reply, listener);
      fallback ??= response.reply;
    }
    return replied(fallback ?? inLanguage(question.current.context?.locale ?? 'en', ...NO_MODEL), listener);
  }

  /** Where there is a model. A stand-in that goes first keeps what it is sure of, and the model takes the rest. */
  async beside(question: Question, asker: Asker, listener: Listener, askModel: () => Promise<Answer>): Promise<Answer> {
    if (ownerOf(question, asker.offer)) return this.ask(question, asker, listener);
    const { STAND_IN_FIRST: goesFirst } = this.settings;
    let draft: ProposedCall[] | undefined;
    // Only a stand-in gets the boxes of a picture's text, which say as much as the words.
    const hasOcr = question.current.context?.files?.some(({ rows }) => rows);
    for (const toolset of goesFirst || hasOcr ? firstReadersOf(question, asker.offer) : []) {
      const body = { ...(await this.questionFor(toolset, question, asker)), beforeModel: true };
      const response = await this.request(toolset, body, MAX_WAIT_BESIDE_MODEL_MS, listener);
      if (response && 'reply' in response && !response.fallback) return replied(response.reply, listener);
      const calls = callsIn(response);
      if (calls.some(({ doubt }) => doubt)) draft ??= calls;
      else if (calls.length > 0) return called(calls);
    }

    const answer = await askModel();
    const wantsOpinion = wantsSecondOpinion(question, answer, goesFirst);
    const calls = wantsOpinion ? await this.sureCalls(question, asker, listener.signal) : [];
    // With no sure calls to agree with, the user must check either reading, so the likelier one is shown.
    if (draft && calls.length === 0 && isLikelier(draft, answer, asker.offer)) {
      listener.onReset();
      return { ...called(draft), usage: answer.usage };
    }
    return wantsOpinion ? { ...answer, secondOpinion: { calls, mustAgree: goesFirst } } : answer;
  }

  /** The first calls that the stand-ins would make of the message, where they are sure of them. */
  private async sureCalls(question: Question, asker: Asker, signal: AbortSignal): Promise<ProposedCall[]> {
    const afresh = { ...question, mayCall: true, current: { ...question.current, rounds: [] } };
    const opinions = asker.offer.withStandIn.map(async (toolset) => {
      const body = await this.questionFor(toolset, afresh, asker);
      const calls = callsIn(await this.queues.ask(toolset, body, MAX_WAIT_BESIDE_MODEL_MS, signal));
      return calls.some(({ doubt }) => doubt) ? [] : calls;
    });
    return (await Promise.all(opinions)).flat();
  }

  /** It is timed and logged as a request to a model is. */
  private async request(
    toolset: string,
    body: StandInQuestion,
    waitMs: number,
    listener: Listener,
  ): Promise<StandInResponse | null> {
    const began = performance.now();
    const response = await this.queues.ask(toolset, body, waitMs, listener.signal);
    const [ms, outcome] = [performance.now() - began, !response || 'failed' in response ? 'unavailable' : 'ok'];
    this.metrics.modelSeconds.observe({ model: STAND_IN_MODEL, outcome }, ms / 1000);
    listener.onRequest?.({ body, answer: response ?? {}, outcome, ms });
    return response;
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
function ownerOf({ current }: Question, { tools, withStandIn }: Offer): [toolset: string] | undefined {
  const { byStandIn, calls } = current.rounds[0]?.assistant ?? {};
  const toolset = byStandIn && tools.get(calls![0]!.name)?.toolset;
  return toolset && withStandIn.includes(toolset) ? [toolset] : undefined;
}

/** The toolsets whose stand-ins go before the model. None does where the model is given something that it is not. */
function firstReadersOf(question: Question, offer: Offer): string[] {
  const { current, history, instructedBy, withholdsWrites, format, pictures } = question;
  if (current.rounds.length > 0 || instructedBy || withholdsWrites || format || pictures?.length) return [];
  if (offer.forModels.some(({ toolset }) => toolset === CLIENT_TOOLSET)) return [];
  // After another toolset's call, "undo that" is not for this one.
  const inUse = lastInUse(history, offer);
  return offer.withStandIn.filter(
    (toolset) =>
      offer.forModels.some((tool) => tool.toolset === toolset && tool.guide?.standInFirst) &&
      inUse.every((other) => other === toolset),
  );
}

/** The toolsets of the conversation's latest calls. A client that keeps the history sends none, so they may be any. */
function lastInUse(history: Exchange[], { tools, forModels }: Offer): string[] {
  const last = history.findLast(({ context, rounds }) => context === null || rounds.length > 0);
  if (last?.context === null) return forModels.map(({ toolset }) => toolset);
  const calls = last?.rounds.flatMap(({ assistant }) => assistant.calls) ?? [];
  return calls.flatMap(({ name }) => tools.get(name)?.toolset ?? []);
}

/**
 * A small model often only talks where it should act, and takes the wrong number or side. Its reading is the likelier
 * only where it names another tool, or another kind of call than one which the stand-in has merely assumed.
 */
function isLikelier(draft: ProposedCall[], answer: Answer, { tools }: Offer): boolean {
  if ('error' in answer) return true;
  const isDrafted = ({ name, args }: ProposedCall): boolean => {
    const tool = tools.get(name);
    const isAssumed = (own: ProposedCall): boolean => isSameKind(tool, own.args, {});
    return draft.some((own) => own.name === name && (!isAssumed(own) || isSameKind(tool, own.args, args)));
  };
  return answer.mode !== 'native' && answer.assistant.calls.every(isDrafted);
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

const BY_STAND_IN = { mode: 'native', usage: { promptTokens: 0, completionTokens: 0 } } as const;

const called = (calls: ProposedCall[]): Answer => ({ ...BY_STAND_IN, assistant: { text: '', calls, byStandIn: true } });

function replied(text: string, listener: Listener): Answer {
  listener.onText(text);
  return { ...BY_STAND_IN, assistant: { text, calls: [] } };
}

function unavailable(toolset: string, response: StandInResponse | null): Answer {
  const message = response
    ? `The stand-in of the toolset "${toolset}" failed. See its executor's log.`
    : `No executor of "${toolset}" answered in place of a model. Start one, or set OPENAI_BASE_URL if it is not set.`;
  return { ...BY_STAND_IN, error: { code: 'model_unavailable', message } };
}
