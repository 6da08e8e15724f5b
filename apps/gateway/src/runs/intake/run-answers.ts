import { Injectable } from '@nestjs/common';
import { yesOrNoIn } from '#language';
import { Catalogue } from '../../catalogue/catalogue.js';
import { forbidden, mayOnlyRead, notFound, type Problem } from '../../http/problem.js';
import type { Principal } from '../../users/principal.js';
import { RunChanges } from '../engine/run-changes.js';
import { callsDecided, type Decision, decisionOn, mayAnswer, plainDecisionOn } from '../logic/approvals.js';
import { answers } from '../logic/conversation-order.js';
import {
  callsAsking,
  callsAskingUser,
  callsOf,
  type IdempotencyKey,
  isFinished,
  keySpaceOf,
  owns,
  type Run,
  type Transition,
} from '../logic/run.js';
import { ConversationStore } from '../store/conversation-store.js';
import { RunStore } from '../store/run-store.js';
import { checkedEdit, requireEditTaken } from './edit-checks.js';
import { type Accepted, firstRunOf, idempotencyKeyOf, once } from './admission.js';

/** How many messages back a plain yes or no can find its question. */
const MAX_RUNS_SINCE = 100;

const leftTenant = (): Problem => forbidden('This run belongs to a tenant that you have left.');

/** Takes answers to requests for approval: decisions sent to a run, and a plain yes or no in a conversation. */
@Injectable()
export class RunAnswers {
  constructor(
    private readonly store: RunStore,
    private readonly conversations: ConversationStore,
    private readonly changes: RunChanges,
    private readonly catalogue: Catalogue,
  ) {}

  /** The caller is the run's user or an approver. With a key, a late repeat cannot approve a later question. */
  async decide(user: Principal, runId: string, decision: Decision, clientKey?: string): Promise<Accepted> {
    const asking = await this.store.find(runId);
    const isOwn = asking !== null && owns(user, asking);
    const known = asking
      ? callsOf(asking).filter((call) => isOwn || (call.approval && mayAnswer(user, asking, call)))
      : [];
    if (!asking || (!isOwn && known.length === 0)) throw notFound('run');
    const { toolCallId } = decision;
    if (toolCallId != null && !known.some(({ id }) => id === toolCallId)) throw notFound('tool call');
    // An approver's keys are kept apart, so that no other route finds the run by one of them.
    const idempotencyKey = idempotencyKeyOf(`${isOwn ? '' : 'approver '}${keySpaceOf(user)}`, clientKey, [
      runId,
      decision,
    ]);
    return once(this.store, idempotencyKey, async () => {
      const decidesNothing = callsDecided(asking, decision, user).length === 0;
      const barred = isOwn && decidesNothing && callsAsking(asking).find(({ id }) => (toolCallId ?? id) === id);
      if (barred && asking.tenant !== user.tenant) throw leftTenant();
      if (barred) throw forbidden(`Only another user, who has the role "${barred.tool!.approver}", may approve this.`);
      const args = decision.args ? checkedEdit(user, asking, decision, this.catalogue.offerFor(user).tools) : undefined;
      const run = await this.applyDecision(asking, decisionOn(asking, { ...decision, args }, user), idempotencyKey);
      if (!run) throw notFound('run');
      if (args) requireEditTaken(run, toolCallId!, args);
      return { run, isNew: false };
    });
  }

  /** Applies a client's answers to one of the caller's own runs, which then goes on with the rights that it began with. */
  async resume(user: Principal, run: Run, transition: Transition): Promise<Run> {
    if (isFinished(run)) return run;
    if (user.readOnly && !run.readOnly) throw mayOnlyRead();
    if (run.tenant !== user.tenant) throw leftTenant();
    const resumed = await this.changes.apply(run, transition);
    if (!resumed) throw notFound('run');
    return resumed;
  }

  /** If `message` is a yes or no to an open question, gives the run that asked. The message is then no run of its own. */
  async takePlainAnswer(conversationId: string, lastSeq: number, message: Run): Promise<Run | null> {
    const approve = message.context.files ? null : yesOrNoIn(message.message!);
    if (approve === null) return null;
    const asking = (await this.conversations.askingIn(conversationId)).find((run) => callsAskingUser(run).length > 0);
    if (!asking || asking.tenant !== message.tenant) return null;
    const passedBy = asking.aside ? lastSeq - asking.seq : 0;
    if (passedBy > MAX_RUNS_SINCE) return null;
    const since = passedBy > 0 ? await this.conversations.latestIn(conversationId, lastSeq + 1, passedBy) : [];
    if (!answers(message, asking, since)) return null;
    if (message.readOnly) throw mayOnlyRead();
    return this.applyDecision(asking, plainDecisionOn(asking, approve), message.requests[0] ?? null);
  }

  private async applyDecision(
    asking: Run,
    decide: Transition,
    idempotencyKey: IdempotencyKey | null,
  ): Promise<Run | null> {
    // A unique index allows one value twice in the same document, so it would not refuse this repeat.
    const first = await firstRunOf(this.store, idempotencyKey);
    if (first) return first;
    return this.changes.apply(asking, (run, rules) => {
      const decided = decide(run, rules);
      return idempotencyKey && decided !== run ? { ...decided, requests: [...run.requests, idempotencyKey] } : decided;
    });
  }
}
