import { Inject, Injectable } from '@nestjs/common';
import { digest } from '#platform';
import { Catalogue } from '../catalogue/catalogue.js';
import { mayOnlyRead, notFound, Problem } from '../http/problem.js';
import type { Exchange } from '../model/index.js';
import {
  type Accepted,
  callsAskingUser,
  callsOf,
  callsWithClient,
  isClientCall,
  isOpen,
  isSettled,
  moveOn,
  plainDecisionOn,
  type Run,
  RunAnswers,
  RunFollower,
  RunIntake,
  Runs,
  takeClientResults,
} from '../runs/index.js';
import { SETTINGS, type Settings } from '../settings.js';
import type { Principal } from '../users/principal.js';
import { type ApprovalAnswer, approvalAnswerIn, approvalCodeOf, withoutApprovalLine } from './approval-words.js';
import { InlineFiles } from './inline-files.js';
import type { ModelChoice } from './models.js';
import { refusal } from './parse-field.js';
import type { Chat, Said, ToolResults } from './read-chat.js';

/** Frontends write the time of day into their system message, and write it anew for "regenerate". */
const CLOCK = /\d{1,2}:\d\d(:\d\d(\.\d+)?)?/g;

const keyOfCode = (code: string): string => `approval ${code}`;

/** Finds or starts the run that answers a chat, whose client keeps the history and sends no ids. */
@Injectable()
export class ChatRuns {
  constructor(
    private readonly intake: RunIntake,
    private readonly answers: RunAnswers,
    private readonly runs: Runs,
    private readonly follower: RunFollower,
    private readonly files: InlineFiles,
    private readonly catalogue: Catalogue,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async accept(
    user: Principal,
    chat: Chat,
    { model, agent, withTools }: ModelChoice,
    idempotencyKey?: string,
  ): Promise<Accepted> {
    // Frontends ask for a chat's title with the same history and no tools. That must not count as an answer.
    const answer = withTools ? approvalAnswerIn(chat) : null;
    const resumed = answer && (await this.takeAnswer(user, answer));
    if (resumed) return { run: resumed, isNew: false };

    const { message, instructions, earlier, format, tools } = chat;
    const given = { instructions: instructions || undefined, history: this.historyOf(earlier), format, tools };
    // The model is left out, so that "regenerate with another model" does not write again either.
    const identity = { ...chat, instructions: instructions.replace(CLOCK, ''), withTools, ...(agent && { agent }) };
    const key = idempotencyKey ?? (await this.keyFor(user, identity));
    // A repeat gets its first run, which has the pictures already.
    const isNew = chat.pictures && !(await this.runs.findByKey(user, key));
    const inline = isNew ? chat.pictures!.map((url) => ({ url })) : [];
    const fileIds = [...chat.fileIds, ...(await this.files.save(user, inline))];
    const request = { message, fileIds, model, agent, given, toolsets: withTools ? undefined : [] };
    return this.intake.message(user, request, key, identity);
  }

  /** Gives the run that the results are for. Results that come again, or too late, change nothing. */
  async takeResults(user: Principal, { runId, results }: ToolResults): Promise<Accepted> {
    const run = await this.intake.findOwnRun(user, runId);
    const own = run ? callsOf(run).filter(isClientCall) : [];
    const unknown = [...results.keys()].find((id) => !own.some((call) => call.id === id));
    if (unknown)
      throw refusal('messages', `the tool_call_id "${unknown.slice(0, 50)}" is of no call that you were handed`);
    const missing = callsWithClient(run!).filter(({ id }) => !results.has(id));
    // Handing the rest over again would have the client run them twice.
    if (missing.length > 0 && missing.length < callsWithClient(run!).length)
      throw refusal('messages', `a tool message is missing for ${missing.map(({ id }) => id).join(', ')}`);
    return { run: await this.answers.resume(user, run!, takeClientResults(results)), isNew: false };
  }

  /** The run once it has settled. A run that asks for approval can then be found by its code. */
  async settled({ run: start, isNew }: Accepted, gone: AbortSignal): Promise<Run> {
    const run = await this.follower.wait(start, { gone, isNew, waitMs: Infinity });
    if (!isSettled(run)) {
      const detail = 'This gateway cannot wait for the reply. Send the same request again: nothing is done twice.';
      throw new Problem(503, 'unavailable', detail, { retryAfterSeconds: 1 });
    }
    if (callsAskingUser(run).length > 0) await this.runs.addKey(run, keyOfCode(approvalCodeOf(run)));
    return run;
  }

  /**
   * The reply's pieces as the model writes them, and a null now and then while it is silent. A run with tools streams
   * none, because its text is discarded if a call follows, and this protocol cannot take text back.
   */
  async *textAsWritten(run: Run, gone: AbortSignal): AsyncGenerator<string | null> {
    if (isSettled(run) || run.given?.format || run.given?.tools || this.catalogue.offerFor(run).forModels.length > 0)
      return;
    for await (const event of this.follower.events(run, { gone })) {
      if (event?.event === 'reply_reset') return;
      yield event?.event === 'reply_delta' ? (event.data as { text: string }).text : null;
    }
  }

  /** Gives the run that a yes or no is for. An answer that comes again, or too late, changes nothing. */
  private async takeAnswer(user: Principal, { code, approve }: ApprovalAnswer): Promise<Run | null> {
    const run = await this.runs.findByKey(user, keyOfCode(code));
    const isAsking = (current: Run): boolean => approvalCodeOf(current) === code;
    if (approve === null) {
      if (run) await this.runs.change(run, (stored, rules) => (isAsking(stored) ? moveOn(stored, rules) : stored));
      return null;
    }
    if (user.readOnly) throw mayOnlyRead();
    const answered = run && isAsking(run) ? await this.runs.change(run, plainDecisionOn(run, approve)) : run;
    if (!answered) throw notFound('approval code. Nothing was done, so ask again');
    return answered;
  }

  /**
   * The idempotency key of a chat is a digest of its content. It is released from an earlier run first if that run is
   * old or tried no write, so that sending the same chat again gets a fresh answer.
   */
  private async keyFor(user: Principal, identity: object): Promise<string> {
    const key = `chat ${digest(identity)}`;
    const earlier = await this.runs.findByKey(user, key);
    if (!earlier || isOpen(earlier)) return key;
    const isOld = Date.now() - earlier.updatedAt.getTime() > this.settings.CHAT_REPEAT_SECONDS * 1000;
    const triedWrite = earlier.status !== 'failed' && callsOf(earlier).some(({ tool }) => tool?.effect === 'write');
    if (isOld || !triedWrite) await this.runs.releaseKey(earlier, key);
    return key;
  }

  /** The run stores only as much as the model can be shown. */
  private historyOf(earlier: Said[]): Exchange[] {
    let room = 2 * this.settings.HISTORY_CHARS;
    const tooOld = earlier.findLastIndex(
      ({ message, rounds, reply }) =>
        (room -= message.length + JSON.stringify(rounds).length + (reply?.length ?? 0)) < 0,
    );
    return earlier.slice(tooOld + 1).map(({ message, rounds, reply }) => ({
      message,
      context: null,
      rounds,
      reply: reply && withoutApprovalLine(reply),
    }));
  }
}
