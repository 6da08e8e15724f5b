import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { digest, redisKey } from '#platform';
import { InlineFiles } from '../completions/inline-files.js';
import { ChatModels, DEFAULT_NAME } from '../completions/models.js';
import type { PageQuery } from '../http/paging.js';
import { mayOnlyRead, notFound } from '../http/problem.js';
import {
  type Accepted,
  callsAskingUser,
  decisionOn,
  isOpen,
  isSettled,
  keySpaceOf,
  mayHaveWritten,
  type Run,
  RunAnswers,
  RunIntake,
  Runs,
  takeClientResults,
} from '../runs/index.js';
import { SETTINGS, type Settings } from '../settings.js';
import { REDIS } from '../stores/connections.js';
import type { Principal } from '../users/principal.js';
import { isRunOf, messagesOf, runIdOfMessage } from './history.js';
import { approvalIdOf } from './parts.js';
import type { Answers, Attachment, Turn, UserMessage } from './read-request.js';
import type { Message, UiRequest } from './wire.js';

/** The longest that a page may take between reading its history and resuming. */
const MAX_RESUME_DELAY_SECONDS = 30;

/** Clients choose their chats' ids, so the same id is another conversation for each user and each binding. */
const conversationIdOf = (user: Principal, chatId: string): string => digest([keySpaceOf(user), chatId]).slice(0, 32);

/** A UI chat is a conversation, and each of its user's messages is a run. */
@Injectable()
export class UiChats {
  constructor(
    private readonly intake: RunIntake,
    private readonly answers: RunAnswers,
    private readonly runs: Runs,
    private readonly models: ChatModels,
    private readonly files: InlineFiles,
    @Inject(REDIS) private readonly redis: Redis,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Gives the run that answers the request. */
  async accept(user: Principal, request: UiRequest, turn: Turn): Promise<Accepted> {
    const answered = turn.answers && (await this.takeAnswers(user, request.id, turn.answers));
    if (turn.message) return this.send(user, request, turn.message, turn);
    if (!answered) throw notFound('tool call in this chat');
    return { run: answered, isNew: false };
  }

  /** The latest runs as messages. A chat that has not begun has none. */
  async history(
    user: Principal,
    chatId: string,
    { cursor, limit }: PageQuery,
  ): Promise<{ messages: Message[]; nextCursor: string | null }> {
    const id = conversationIdOf(user, chatId);
    const runs = (await this.runs.runsIn({ id }, cursor ? parseInt(cursor, 16) : Infinity, limit)).reverse();
    // The history leaves out this run's answer, so the page must be able to resume its stream even if it ends first.
    const underWay = runs.findLast((run) => !isSettled(run));
    if (underWay) await this.redis.set(this.owedKey(id), underWay.id, 'EX', MAX_RESUME_DELAY_SECONDS);
    const earliest = runs[0]?.seq ?? 1;
    return { messages: messagesOf(runs), nextCursor: earliest > 1 ? earliest.toString(16) : null };
  }

  async toResume(user: Principal, chatId: string): Promise<Run | null> {
    const conversationId = conversationIdOf(user, chatId);
    const [open, owedId] = await Promise.all([
      this.runs.openRunsOf({ userId: user._id, conversationId }),
      this.redis.getdel(this.owedKey(conversationId)),
    ]);
    return open.find((run) => !isSettled(run)) ?? (owedId ? this.runIn(user, chatId, owedId) : null);
  }

  /** A request for approval is not under way, and stays open. */
  async stop(user: Principal, chatId: string): Promise<void> {
    const open = await this.runs.openRunsOf({ userId: user._id, conversationId: conversationIdOf(user, chatId) });
    const underWay = open.filter((run) => !isSettled(run) || run.status === 'awaiting_client');
    if (user.readOnly && underWay.some((run) => !run.readOnly)) throw mayOnlyRead();
    // Newest first, because cancelling a run starts the one behind it.
    for (const run of underWay) await this.runs.cancel(run);
  }

  private async send(
    user: Principal,
    request: UiRequest,
    message: UserMessage,
    { assistant, given }: Turn,
  ): Promise<Accepted> {
    const conversationId = conversationIdOf(user, request.id);
    const fileDigests = message.files.map((file) => file.digest);
    const key = `ui ${digest([conversationId, message.id, message.text, fileDigests])}`;
    const { model, agent, withTools } = await this.models.choose(user, request.model ?? DEFAULT_NAME);
    const start = async (): Promise<Accepted> => {
      const run = {
        ...{ message: message.text, conversationId, model, given },
        agent: request.agent ?? agent,
        toolsets: withTools ? undefined : [],
        timeZone: request.timeZone ?? undefined,
        clientContext: request.clientContext ?? undefined,
        fileIds: await this.fileIdsOf(user, message.files),
        chat: { id: request.id, messageId: message.id, fileDigests },
        seenApprovals: assistant?.calls.flatMap(({ approval, toolCallId }) => (approval ? [toolCallId] : [])),
      };
      // The key is made of the content, so whatever else a repeat changes, such as the model, it is the same request.
      return this.intake.message(user, run, key, {});
    };

    const shown = await this.runShownAs(user, request.id, message);
    if (shown && !isWorthRetrying(shown, request.trigger)) return { run: shown, isNew: false };

    // The intake finds a repeat by itself. It is looked for first only to avoid storing its files again.
    const earlier = message.files.length > 0 && (await this.runs.findByKey(user, key));
    const accepted = earlier ? { run: earlier, isNew: false } : await start();
    if (!isRunOf(accepted.run, message.id) || !isWorthRetrying(accepted.run, request.trigger)) return accepted;
    await this.runs.releaseKey(accepted.run, key);
    return start();
  }

  /** The run of an unchanged message to which the history gave its id. That run holds another key, or none. */
  private async runShownAs(user: Principal, chatId: string, { id, text, files }: UserMessage): Promise<Run | null> {
    const runId = runIdOfMessage(id);
    const run = runId ? await this.runIn(user, chatId, runId) : null;
    const fileIds = files.map((file) => ('fileId' in file ? file.fileId : file.digest));
    const isSame =
      run?.message?.trim() === text && String(fileIds) === String((run.context.files ?? []).map((file) => file.id));
    return isSame ? run : null;
  }

  private async fileIdsOf(user: Principal, files: Attachment[]): Promise<string[]> {
    const saved = await this.files.save(
      user,
      files.filter((file) => 'url' in file),
    );
    return files.map((file) => ('fileId' in file ? file.fileId : saved.shift()!));
  }

  /** An answer that comes again, or too late, changes nothing. Null where the chat has no such run. */
  private async takeAnswers(
    user: Principal,
    chatId: string,
    { runId, decisions, results }: Answers,
  ): Promise<Run | null> {
    const asking = await this.runIn(user, chatId, runId);
    if (!asking) return null;
    return this.answers.resume(user, asking, (stored, rules) => {
      const decided = callsAskingUser(stored).reduce((run, call) => {
        const decision = decisions.get(approvalIdOf(call));
        return decision ? decisionOn(run, { ...decision, toolCallId: call.id }, user)(run, rules) : run;
      }, stored);
      return takeClientResults(results)(decided, rules);
    });
  }

  private async runIn(user: Principal, chatId: string, runId: string): Promise<Run | null> {
    const run = await this.intake.findOwnRun(user, runId);
    return run?.conversationId === conversationIdOf(user, chatId) ? run : null;
  }

  private owedKey(conversationId: string): string {
    return redisKey(this.settings, 'resume', conversationId);
  }
}

/** It ended early and wrote nothing. One that was stopped or partly answered runs again only if the user asks for that. */
const isWorthRetrying = (run: Run, trigger: UiRequest['trigger']): boolean =>
  run.cutShort !== undefined &&
  !isOpen(run) &&
  !mayHaveWritten(run) &&
  (run.status === 'failed' || trigger === 'regenerate-message');
