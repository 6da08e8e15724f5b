import { setImmediate } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { CallSecrets, EventLog, type Logger, RunFlags } from '#platform';
import { notFound } from '../../http/problem.js';
import { Catalogue } from '../../catalogue/catalogue.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { LOG } from '../../stores/connections.js';
import { RunSignals } from '../events/run-signals.js';
import { begin, makeWay, writtenAt } from '../logic/conversation-order.js';
import { cancel } from '../logic/end-run.js';
import {
  callsOf,
  isFinished,
  isSettled,
  isWaiting,
  needsStep,
  type Rules,
  type Run,
  type Transition,
  withNewFencingToken,
} from '../logic/run.js';
import { Metrics } from '../reporting/metrics.js';
import { ConversationStore } from '../store/conversation-store.js';
import { RunStore } from '../store/run-store.js';
import { eventsBetween } from '../views/events-between.js';
import { RunQueues } from './run-queues.js';

/** A conflict means that someone else saved the run first. So many in a row can only be a bug. */
const MAX_CONFLICTS = 200;

/**
 * Every change to a run goes through here: it is saved in MongoDB first, and only then are its events and jobs sent
 * through Redis. If the second part is lost, the sweep does it again.
 */
@Injectable()
export class RunChanges {
  constructor(
    private readonly store: RunStore,
    private readonly conversations: ConversationStore,
    private readonly catalogue: Catalogue,
    private readonly queues: RunQueues,
    private readonly signals: RunSignals,
    private readonly events: EventLog,
    private readonly flags: RunFlags,
    private readonly secrets: CallSecrets,
    private readonly metrics: Metrics,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  get rules(): Rules {
    const { CALL_DEADLINE_SECONDS, APPROVAL_SECONDS } = this.settings;
    return {
      nowMs: Date.now(),
      callDeadlineMs: CALL_DEADLINE_SECONDS * 1000,
      approvalMs: APPROVAL_SECONDS * 1000,
      toolNamed: (name) => this.catalogue.offerFor({ toolsets: null }).tools.get(name),
    };
  }

  /**
   * A deletion removes a conversation's first run and then looks for others, while this stores a run and then looks for
   * the first. So whichever way the two overlap, one of them removes the new run.
   */
  async insert(run: Run): Promise<void> {
    await this.store.insert(run);
    if (run.seq > 1 && !(await this.conversations.markActive(run))) {
      await this.store.remove(run.id);
      throw notFound('conversation');
    }
    void this.events.append(run.id, eventsBetween(null, run));
  }

  /** Sends a stored run's next step as a job, which any gateway may take. */
  enqueue(run: Run): Promise<void> {
    const sent = run.status === 'queued' ? this.advanceConversation(run.conversationId!) : this.queues.send(run);
    return this.leaveToSweep(run, sent);
  }

  /**
   * Gives the run as it stands afterwards, or null if it has been deleted.
   * `streamed` is the reply text that this step has already sent as events.
   */
  async apply(read: Run, transition: Transition, streamed?: string): Promise<Run | null> {
    let run: Run | null = read;
    for (let conflicts = 0; run; conflicts++) {
      if (conflicts === MAX_CONFLICTS) throw new Error(`Run ${run.id} kept changing while it was being saved.`);
      const changed = transition(run, this.rules);
      if (changed === run) return run;
      const hasNews = Boolean(this.settings.RUN_WEBHOOK_URL) && isNews(run, changed);
      const saved = await this.store.save(run, changed, hasNews);
      if (saved) return this.leaveToSweep(saved, this.announce(run, saved, streamed)).then(() => saved);
      run = await this.store.find(read.id);
    }
    return null;
  }

  async cancel(run: Run): Promise<Run | null> {
    const cancelled = await this.apply(run, cancel);
    if (cancelled !== run) this.signals.interrupt(run.id);
    return cancelled;
  }

  /**
   * Replaces a job that was lost, or whose worker died. Sending a call again is safe: one that has run returns its
   * stored result.
   */
  async recover(run: Run, fencingToken: number): Promise<void> {
    if (run.fencingToken !== fencingToken || !needsStep(run)) return;
    const saved = await this.store.save(run, withNewFencingToken(run));
    if (!saved) return;
    this.log.warn({ runId: run.id }, 'sent a lost step again');
    void this.events.append(run.id, eventsBetween(null, saved));
    await this.queues.send(saved);
  }

  /** Runs of one conversation go one at a time. This starts the first, or has it make way for those behind it. */
  async advanceConversation(conversationId: string): Promise<void> {
    const [first, ...waiting] = await this.conversations.unfinishedIn(conversationId);
    const last = waiting.at(-1);
    const mayStepAside = Date.now() >= (first?.open?.stepsAsideAtMs ?? Infinity);
    const holdsUpOthers = last && (!first?.followed || isWaiting(first) || mayStepAside);
    const needsChange = first && (first.status === 'queued' || holdsUpOthers);
    const run = needsChange && (await this.store.find(first._id));
    if (!run) return;
    const advanced = await this.apply(
      run,
      last ? (current, rules) => makeWay(current, rules, writtenAt(last, current)) : begin,
    );
    // A run starts the next one as it ends only if it is marked `followed`. In the other cases, do that here.
    if (advanced && (advanced.aside || (isFinished(advanced) && !advanced.followed)))
      await this.advanceConversation(conversationId);
  }

  /** Does what a stored change calls for: events, metrics, the next jobs, and the next run of the conversation. */
  private async announce(before: Run, after: Run, streamed?: string): Promise<void> {
    const ended = isFinished(after) && !isFinished(before);
    if (ended && after.hasSecrets) await this.secrets.remove(after.id);
    if (isSettled(after)) this.signals.settledHere(after);
    // Yield, so that a request that waits for this run is answered before the work below.
    if (ended) await setImmediate();
    // Events may have expired while the run waited, so they are all written again.
    const since = isWaiting(before) ? null : before;
    void this.events.append(after.id, eventsBetween(since, after, streamed));
    this.metrics.observeRun(before, after);
    if (ended) {
      const { id: runId, status, mode, cutShort } = after;
      this.log.info({ runId, status, mode, cause: cutShort?.code }, 'run finished');
    }
    if (ended && after.status === 'cancelled') await this.flags.set('cancelled', [after.id]);
    if (ended && after.cutShort) await this.queues.withdraw(before);
    if (after.fencingToken !== before.fencingToken && needsStep(after)) await this.queues.send(after);
    // A run that is cancelled while queued may have others behind it, though it is not yet marked as `followed`.
    const mayBeFollowed = after.followed || before.status === 'queued';
    if (mayBeFollowed && isSettled(after)) await this.advanceConversation(after.conversationId!);
  }

  private async leaveToSweep(run: Run, work: Promise<void>): Promise<void> {
    await work.catch((err: unknown) => this.log.warn({ err, runId: run.id }, 'left a step to the sweep'));
  }
}

/** Whether the webhook is told of a change. A direct read that needed no approval is left out, since pages make many. */
function isNews(before: Run, after: Run): boolean {
  const isPlainRead =
    !after.model && callsOf(after).every(({ tool, approval }) => tool?.effect === 'read' && !approval);
  return isSettled(after) && after.status !== before.status && !isPlainRead;
}
