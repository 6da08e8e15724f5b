import { Injectable } from '@nestjs/common';
import type { ToolResult } from '#contracts';
import { EventLog } from '#platform';
import { notFound } from '../http/problem.js';
import { ModelLog } from './asking/model-log.js';
import { RunChanges } from './engine/run-changes.js';
import { idempotencyKeyOf } from './intake/admission.js';
import { type Caller, callerOf, callsWithJobs, keyOf, keySpaceOf, type Run, type Transition } from './logic/run.js';
import { takeLateResult } from './logic/next-step.js';
import { type Conversation, ConversationStore } from './store/conversation-store.js';
import { type Owner, RunStore } from './store/run-store.js';

/** What the rest of the gateway may read of stored runs, and do to them. New runs go through `RunIntake`. */
@Injectable()
export class Runs {
  constructor(
    private readonly store: RunStore,
    private readonly conversations: ConversationStore,
    private readonly changes: RunChanges,
    private readonly modelLog: ModelLog,
    private readonly events: EventLog,
  ) {}

  /** Gives the run as it stands afterwards, or null if it has been deleted. */
  change(run: Run, transition: Transition): Promise<Run | null> {
    return this.changes.apply(run, transition);
  }

  cancel(run: Run): Promise<Run | null> {
    return this.changes.cancel(run);
  }

  /** Stores a late result. False means "try again later": the call's job is still out, and could overwrite it. */
  async takeLateResult(runId: string, key: string, result: ToolResult): Promise<boolean> {
    const run = await this.store.find(runId);
    const told = run && (await this.change(run, (now) => takeLateResult(now, key, result)));
    return !told || !callsWithJobs(told).some((call) => keyOf(call) === key);
  }

  findByKey(caller: Caller, clientKey: string): Promise<Run | null> {
    return this.store.findByRequest(idempotencyKeyOf(keySpaceOf(caller), clientKey, null)!.key);
  }

  /** From now on, `findByKey` finds the run by this key too. */
  async addKey(run: Run, clientKey: string): Promise<void> {
    const idempotencyKey = idempotencyKeyOf(keySpaceOf(callerOf(run)), clientKey, null)!;
    await this.change(run, (now) =>
      now.requests.some(({ key }) => key === idempotencyKey.key)
        ? now
        : { ...now, requests: [...now.requests, idempotencyKey] },
    );
  }

  /** Frees the key, so that the next request with it starts a new run. */
  async releaseKey(run: Run, clientKey: string): Promise<void> {
    const idempotencyKey = idempotencyKeyOf(keySpaceOf(callerOf(run)), clientKey, null)!;
    await this.change(run, (now) => ({
      ...now,
      requests: now.requests.filter(({ key }) => key !== idempotencyKey.key),
    }));
  }

  /** The most recently used first. */
  conversationsOf(caller: Caller, before: string | undefined, limit: number): Promise<Conversation[]> {
    return this.conversations.list(caller, { before, limit });
  }

  async conversation(caller: Caller, id: string): Promise<Conversation> {
    const [found] = await this.conversations.list(caller, { id });
    if (!found) throw notFound('conversation');
    return found;
  }

  /** The newest first. */
  runsIn({ id }: Pick<Conversation, 'id'>, beforeSeq: number, limit: number): Promise<Run[]> {
    return this.conversations.latestIn(id, beforeSeq, limit);
  }

  /** The runs that are unfinished, or have a write out. The newest first. */
  async openRunsOf(owner: Owner): Promise<Run[]> {
    return (await this.store.openOf(owner)).sort((a, b) => b.seq - a.seq);
  }

  /** Cancels every open run. Gives the keys of the writes that were already out, and may still land. */
  async cancelAll(owner: Owner, which: (run: Run) => boolean = () => true): Promise<string[]> {
    const keys: string[] = [];
    // Newest first, because cancelling a run starts the one behind it.
    for (const open of (await this.openRunsOf(owner)).filter(which)) {
      const cancelled = await this.changes.cancel(open);
      if (cancelled) keys.push(...callsWithJobs(cancelled).map(keyOf));
    }
    return keys;
  }

  /** Cancels and deletes the runs, their events and what the model was sent. What they wrote stays. */
  removeAll(owner: Owner): Promise<void> {
    return this.store.removeAll(owner, async (ids) => {
      // For each batch, since a message may have arrived meanwhile.
      await this.cancelAll(owner);
      await Promise.all([this.events.remove(ids), this.modelLog.remove(ids)]);
    });
  }

  async countUnderWay(): Promise<number> {
    return [...(await this.store.countUnderWay()).values()].reduce((sum, count) => sum + count, 0);
  }
}
