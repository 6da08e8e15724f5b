import { setTimeout as sleep } from 'node:timers/promises';
import { RunFollower } from '../chat/run-follower.js';
import { type GatewayClient, pathSegment, Refusal } from '../client/gateway-client.js';
import type { Run } from '../client/types.js';
import type { Case, Turn } from './cases.js';
import { byVerdict, expectsAllWrites, isRight, judge, type Judgement, type MadeCall } from './judge.js';
import type { Sandbox, ThrowAwayUser } from './sandbox.js';
import type { Tools } from './tools.js';

const RATE_LIMIT_PAUSE_MS = 2000;
/** No other case would fare better. */
const FATAL_CODE = /^(model_(auth|quota|not_found)|quota_exceeded)$/;

export interface TurnResult extends Judgement {
  message: string;
  calls: MadeCall[];
  reply: string | null;
}

export interface CaseResult extends Judgement {
  line: number;
  name: string;
  /** From the first message to the last answer. */
  seconds: number;
  tokens: Run['usage'];
  model: string | null;
  mode: Run['mode'];
  turns: TurnResult[];
}

export interface Conditions {
  sandbox: Sandbox;
  tools: Tools;
  model?: string;
  timeoutSeconds: number;
}

class CaseFailure extends Error {}

/** One try of one case, as a new user. It ends at the first turn that is not right. */
export class Attempt {
  private readonly users: ThrowAwayUser[] = [];
  private readonly runs = new Map<string, Run>();
  private readonly turns: TurnResult[] = [];
  private readonly ended = new AbortController();
  private beganAt?: number;

  constructor(
    private readonly given: Case,
    private readonly conditions: Conditions,
  ) {}

  async run(): Promise<CaseResult> {
    const { sandbox, timeoutSeconds } = this.conditions;
    const timeout = sleep(timeoutSeconds * 1000, null, { signal: this.ended.signal }).then(() => {
      throw new CaseFailure(`no end after ${timeoutSeconds} s`);
    });
    try {
      return this.resultOf(await Promise.race([this.play(), timeout]));
    } catch (error) {
      if (!(error instanceof CaseFailure)) throw error;
      return this.resultOf({ verdict: 'failed', differences: [error.message] });
    } finally {
      this.ended.abort();
      for (const user of this.users) sandbox.discard(user);
    }
  }

  private async play(): Promise<Judgement> {
    const { profile, context, setup, turns } = this.given;
    const user = await this.addUser(profile, context);
    for (const [at, { tool, args }] of setup.entries()) {
      let run = await this.settled(user.client, await this.post(user.client, `/v1/tools/${pathSegment(tool)}`, args));
      while (run.status === 'awaiting_approval') run = await this.approve(user.client, run);
      const { result } = run.toolCalls[0]!;
      if (!result?.success) throw new CaseFailure(`setup[${at}]: ${tool} was refused: ${result?.message}`);
    }

    this.beganAt = performance.now();
    for (const [at, turn] of turns.entries()) {
      const result = await this.takeTurn(user.sender, turn, at === turns.length - 1);
      this.turns.push(result);
      if (isRight(result.verdict)) continue;
      const label = turns.length > 1 ? `turn ${at + 1}: ` : '';
      return { verdict: result.verdict, differences: result.differences.map((each) => label + each) };
    }
    return { verdict: this.turns.toSorted(byVerdict).at(-1)!.verdict, differences: [] };
  }

  private async takeTurn(user: GatewayClient, turn: Turn, isLast: boolean): Promise<TurnResult> {
    const { sandbox, tools, model } = this.conditions;
    const { message, sentAt } = turn;
    const conversationId = [...this.runs.values()][0]?.conversationId ?? undefined;
    const body = { message, sentAt, conversationId, model, agent: sandbox.name };
    let run = await this.settled(user, await this.post(user, '/v1/runs', body));

    // For each call that has waited: whether it would also have waited outside an eval.
    const waited = new Map<string, boolean>();
    let calls: MadeCall[];
    let heldBack: string[];
    for (;;) {
      this.runs.set(run.id, run);
      for (const { toolCallId, doubt } of run.pendingApprovals) waited.set(toolCallId, doubt?.code !== 'every_write');
      calls = callsOf(run, waited, tools);
      heldBack = run.pendingApprovals.map(({ name }) => name).filter((name) => !tools.mayRun(name));
      if (run.status !== 'awaiting_approval' || heldBack.length > 0 || !expectsAllWrites(turn, calls)) break;
      run = await this.approve(user, run);
    }

    const failure = run.error ?? run.degradedBy;
    if (failure && FATAL_CODE.test(failure.code)) throw new Error(`${failure.message} (${failure.code})`);
    let { verdict, differences } = judge(turn, calls);
    // A run that was cut short is still right if it had made its calls.
    if (verdict === 'missed' ? failure : run.error && isRight(verdict)) verdict = 'failed';
    if (failure && !isRight(verdict)) differences = [`${failure.message} (${failure.code})`, ...differences];
    if (heldBack.length > 0 && !isLast && isRight(verdict)) verdict = 'unfinished';
    if (verdict === 'unfinished')
      differences.push(`to go on, it needs --allow-writes ${[...new Set(heldBack)].join()}`);
    return { message, verdict, differences, calls, reply: run.status === 'awaiting_approval' ? null : run.reply };
  }

  /** Approves each call by its id, so that no call is approved that the eval has not seen. */
  private async approve(user: GatewayClient, run: Run): Promise<Run> {
    for (const { toolCallId, approver } of run.pendingApprovals) {
      const by = approver ? (await this.addUser({ roles: [approver] })).client : user;
      await this.post(by, `/v1/runs/${run.id}/approvals`, { approve: true, toolCallId });
    }
    return this.settled(user, await user.request<Run>('GET', `/v1/runs/${run.id}`));
  }

  private async addUser(...fields: Parameters<Sandbox['addUser']>): Promise<ThrowAwayUser> {
    const user = await this.conditions.sandbox.addUser(...fields);
    this.users.push(user);
    return user;
  }

  private async post(client: GatewayClient, path: string, body: object): Promise<Run> {
    for (;;) {
      this.ended.signal.throwIfAborted();
      try {
        return await client.request<Run>('POST', path, body, { prefer: 'respond-async' });
      } catch (error) {
        if (!(error instanceof Refusal && error.code === 'rate_limited')) throw error;
        await sleep(RATE_LIMIT_PAUSE_MS);
      }
    }
  }

  private async settled(user: GatewayClient, run: Run): Promise<Run> {
    const isUnderWay = run.status === 'queued' || run.status === 'running';
    return isUnderWay ? new RunFollower(user, run.id, () => {}).untilSettled() : run;
  }

  private resultOf(judgement: Judgement): CaseResult {
    const { line, name } = this.given;
    const runs = [...this.runs.values()];
    const sum = (field: keyof Run['usage']): number =>
      runs.reduce((total, { usage }) => total + (usage[field] ?? 0), 0);
    return {
      ...{ line, name, ...judgement },
      seconds: this.beganAt ? Math.round(performance.now() - this.beganAt) / 1000 : 0,
      tokens: { promptTokens: sum('promptTokens'), completionTokens: sum('completionTokens') },
      model: runs.at(-1)?.model ?? null,
      mode: runs.at(-1)?.mode ?? null,
      turns: this.turns,
    };
  }
}

function callsOf({ toolCalls }: Run, waited: Map<string, boolean>, tools: Tools): MadeCall[] {
  return toolCalls.flatMap(({ id, name: tool, args, result }) => {
    const effect = tools.effectOf(tool) ?? (waited.has(id) ? 'write' : 'read');
    // Every write waits before it runs. One that succeeded without was answered with an earlier call's result.
    if (effect === 'write' && result?.success && !waited.has(id)) return [];
    return { tool, args, result, isWrite: effect === 'write', asked: waited.get(id) ?? false };
  });
}
