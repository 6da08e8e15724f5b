import {
  type Args,
  callKey,
  coerceArguments,
  excessOf,
  failure,
  onlyAdds,
  SECRET_FROM_MODEL,
  splitSecrets,
  type ToolResult,
} from '#contracts';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import { applyGuardrails, type Call, type OpenRequest, withHints } from '../../guardrails/index.js';
import type { Answer, AssistantMessage, Exchange, ModelFailure, ProposedCall } from '../../model/index.js';
import { giveUp } from './end-run.js';
import { nextStep, proceed } from './next-step.js';
import { declarationOf, done, instructionsOf, maxRoundsOf, type Rules, type Run, type RunCall } from './run.js';
import { notDone } from './wording.js';

const MAX_CALLS_IN_A_ROUND = 100;

export interface Setting {
  tools: Map<string, CataloguedTool>;
  withheld?: Set<string>;
  grounding: boolean;
  /** For a run whose agent sets none. */
  maxRounds: number;
  openRequests?: OpenRequest[];
  /** The conversation before this run, as the model was shown it. */
  history: Exchange[];
}

export function takeAnswer(before: Run, answer: Answer, setting: Setting, rules: Rules): Run {
  if (nextStep(before).kind !== 'ask_model') return before;
  const usage = {
    promptTokens: before.usage.promptTokens + answer.usage.promptTokens,
    completionTokens: before.usage.completionTokens + answer.usage.completionTokens,
  };
  const run = {
    ...before,
    usage,
    mode: answer.mode,
    context: contextToKeep(before, setting),
    ...(answer.shownTools && { shownTools: answer.shownTools }),
  };
  if ('error' in answer) return giveUp(run, answer.error);
  const { assistant } = answer;
  if (assistant.calls.length === 0) {
    const cutShort = assistant.cutShort ?? limitReached(run, setting);
    return {
      ...run,
      status: 'completed',
      reply: assistant.text,
      replay: assistant.replay,
      ...(cutShort && { cutShort }),
    };
  }

  const read = assistant.calls.map((proposed, position) => readCall(run, proposed, position, setting));
  const calls = guarded(before, read, answer, setting);
  return proceed({ ...run, rounds: [...run.rounds, { assistant, calls }] }, rules);
}

/** At the limit the model was asked for its reply without tools, so it may have had more to do. */
function limitReached(run: Run, { maxRounds }: Setting): ModelFailure | undefined {
  const limit = maxRoundsOf(run, maxRounds);
  if (run.rounds.length < limit) return undefined;
  const message = `The run reached its limit of ${limit} rounds of tool calls. Raise MAX_TOOL_ROUNDS, or the agent's maxToolRounds.`;
  return { code: 'round_limit', message };
}

/** The hints that the model was given are stored, so that later prompts show this message exactly as it was sent. */
function contextToKeep({ message, context, rounds }: Run, { tools, grounding }: Setting): Run['context'] {
  const offered = [...tools.values()].filter((tool) => tool.offered);
  return grounding && rounds.length === 0 ? withHints(message!, context, offered) : context;
}

export function newCall(id: string, tool: CataloguedTool, given: Args): RunCall {
  const state = tool.approver || tool.choosesApprover ? 'unseen' : 'ready';
  const args = coerceArguments(tool.parameters, given);
  return { id, name: tool.name, args, adjustments: [], tool: declarationOf(tool), state, result: null };
}

/** A call that cannot run gets its result here, which tells the model what to correct. */
function readCall(
  run: Run,
  { name, args, problem }: ProposedCall,
  position: number,
  { tools, withheld }: Setting,
): RunCall {
  const id = callKey(run.id, run.rounds.length + 1, position + 1);
  const refused = (result: ToolResult): RunCall => ({
    id,
    name,
    args,
    adjustments: [],
    tool: null,
    state: 'done',
    result,
  });
  const tool = tools.get(name);
  if (withheld?.has(name)) return refused(notDone(run, 'forbidden'));
  if (!tool?.offered) {
    const names = [...tools.values()].flatMap((each) => (each.offered ? [each.name] : []));
    return refused(failure('unknown_tool', `There is no tool named ${name}. The tools are: ${names.join(', ')}.`));
  }
  if (!args) return refused(failure('invalid_arguments', problem ?? 'The arguments must be one JSON object.'));
  const excess = excessOf(args);
  if (excess) return refused(failure('invalid_arguments', `The arguments are ${excess}.`));
  if (run.addOnly && !onlyAdds(tool, args))
    return refused(
      failure('forbidden', `This message may only add, so ${name} takes only ${JSON.stringify(tool.adds)}.`),
    );
  if (position >= MAX_CALLS_IN_A_ROUND) {
    return refused(
      failure('cancelled', `Only ${MAX_CALLS_IN_A_ROUND} calls run in one round. Make this one again in the next.`),
    );
  }
  const { open, secret } = splitSecrets(args, tool.secrets);
  if (secret) return { ...refused(failure('invalid_arguments', SECRET_FROM_MODEL)), args: open };
  // An external tool's preview also asks the user where the call may repeat one whose outcome is unknown.
  const mayAsk = tool.approval || tool.external || (tool.effect === 'write' && run.agent?.askBeforeWrites);
  return { ...newCall(id, tool, args), state: mayAsk ? 'unseen' : 'ready' };
}

function guarded(
  run: Run,
  calls: RunCall[],
  answer: Answer & { assistant: AssistantMessage },
  setting: Setting,
): RunCall[] {
  const { tools, history, grounding, maxRounds, openRequests } = setting;
  const { assistant, secondOpinion } = answer;
  const runnable = calls.filter(({ state }) => state !== 'done');
  const judged = applyGuardrails(
    runnable.map((call) => {
      const { name, args, adjustments } = call;
      return {
        name,
        args: args!,
        adjustments,
        tool: tools.get(name)!,
        unsure: assistant.calls[calls.indexOf(call)]!.doubt,
      };
    }),
    {
      ...{ tools, history, grounding, secondOpinion, openRequests },
      current: exchangeOf(run),
      instructions: instructionsOf(run),
      // A stand-in would read the message the same way again, so it gets no chance to correct a call.
      hasRoundLeft: !assistant.byStandIn && run.rounds.length + 1 < maxRoundsOf(run, maxRounds),
    },
  );
  return calls.map((call) => (call.state === 'done' ? call : withJudgement(call, judged[runnable.indexOf(call)]!)));
}

function withJudgement(proposed: RunCall, { args, adjustments, result, doubt }: Call): RunCall {
  const call = { ...proposed, args, adjustments };
  if (result) return done(call, result);
  // The preview validates the arguments and words the question, also for a tool that has no `@Preview`.
  return doubt ? { ...call, state: 'unseen', doubt } : call;
}

const UNDER_WAY = failure('outcome_unknown', 'This call is still under way. Do not make it again.');
const AWAITING = failure('awaiting_approval', 'Not done yet: it awaits approval. Do not make it again.');
const STILL_WORKING = '(I am still working on this, and will answer it separately.)';

/** A run as the model is shown it. An earlier run lacks a result or its reply only if later messages did not wait for it. */
export function exchangeOf({ message, context, rounds, reply, replay, shownTools, aside }: Run): Exchange {
  return {
    message: message!,
    context,
    rounds: rounds.map(({ assistant, calls }) => ({
      assistant: assistant!,
      outcomes: calls.map(({ args, tool, state, result }) => ({
        args,
        effect: tool?.effect ?? null,
        result: result ?? (state === 'asking' ? AWAITING : UNDER_WAY),
      })),
    })),
    reply: reply ?? (aside ? STILL_WORKING : null),
    replay,
    shownTools,
  };
}

const MIN_HISTORY_RUNS = 20;
const STRIDE = 10;

/** The first run that the model is shown. It moves ten at a time, so that providers can cache the prompt's start. */
export const historyStart = (seq: number): number =>
  Math.max(0, Math.floor((seq - 1 - MIN_HISTORY_RUNS) / STRIDE) * STRIDE) + 1;
