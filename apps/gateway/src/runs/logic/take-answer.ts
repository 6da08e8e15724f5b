import {
  type Args,
  callKey,
  coerceArguments,
  excessOf,
  failure,
  SECRET_FROM_MODEL,
  splitSecrets,
  type ToolResult,
} from '#contracts';
import { type CallToGround, groundCalls } from '#language';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import type { Answer, Exchange, ProposedCall } from '../../model/index.js';
import { decide, type Verdict } from './doubt/decide.js';
import { evidenceOf } from './doubt/evidence.js';
import { keepPictures } from './doubt/keep-pictures.js';
import { giveUp } from './end-run.js';
import { nextStep, proceed } from './next-step.js';
import { type RunCall, callsOf, done, type Rules, type Run } from './run.js';
import { notDone } from './wording.js';

const MAX_CALLS_IN_A_ROUND = 100;

export interface Setting {
  tools: Map<string, CataloguedTool>;
  withheld?: Set<string>;
  grounding: boolean;
  maxRounds: number;
  /** The conversation before this run, as the model was shown it. */
  history: Exchange[];
}

export function takeAnswer(before: Run, answer: Answer, setting: Setting, rules: Rules): Run {
  if (nextStep(before).kind !== 'ask_model') return before;
  const usage = {
    promptTokens: before.usage.promptTokens + answer.usage.promptTokens,
    completionTokens: before.usage.completionTokens + answer.usage.completionTokens,
  };
  const run = { ...before, usage, mode: answer.mode };
  if ('error' in answer) return giveUp(run, answer.error);
  const { assistant } = answer;
  if (assistant.calls.length === 0)
    return {
      ...run,
      status: 'completed',
      reply: assistant.text,
      replay: assistant.replay,
      ...(assistant.cutShort && { cutShort: assistant.cutShort }),
    };

  const read = assistant.calls.map((proposed, position) => readCall(run, proposed, position, setting));
  // Grounding changes nothing without a time phrase, so such a message is not read again.
  const grounded = setting.grounding && run.context.times ? ground(run, read, setting) : read;
  const round = keepPictures(grounded, run.context, setting.tools);
  const evidence = evidenceOf(run, round, { ...setting, secondOpinion: answer.secondOpinion });
  const calls = round.map((call) => withVerdict(call, decide(call, evidence)));
  return proceed({ ...run, rounds: [...run.rounds, { assistant, calls }] }, rules);
}

export function newCall(
  id: string,
  { name, toolset, revision, effect, external, long, approver, parameters }: CataloguedTool,
  args: Args,
): RunCall {
  const state = approver ? 'unseen' : 'ready';
  const tool = { toolset, revision, approver, effect, external, long };
  return { id, name, args: coerceArguments(parameters, args), adjustments: [], tool, state, result: null };
}

/** A call that cannot run gets its result here, which tells the model what to mend. */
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
  if (position >= MAX_CALLS_IN_A_ROUND) {
    return refused(
      failure('cancelled', `Only ${MAX_CALLS_IN_A_ROUND} calls run in one round. Make this one again in the next.`),
    );
  }
  const { open, secret } = splitSecrets(args, tool.secrets);
  if (secret) return { ...refused(failure('invalid_arguments', SECRET_FROM_MODEL)), args: open };
  // An external tool's preview also asks the user where the call may repeat one whose outcome is unknown.
  return { ...newCall(id, tool, args), state: tool.approval || tool.external ? 'unseen' : 'ready' };
}

function ground(run: Run, calls: RunCall[], { tools }: Setting): RunCall[] {
  const toGround = ({ name, args }: RunCall): CallToGround => ({
    name,
    args: args!,
    fields: tools.get(name)?.grounding ?? {},
  });
  const runnable = calls.filter(({ tool }) => tool);
  const grounded = groundCalls({
    message: run.message!,
    context: run.context,
    calls: runnable.map(toGround),
    // Failed calls are left out, so that a second try is grounded just as the first was.
    earlier: callsOf(run)
      .filter(({ result }) => result?.success)
      .map(toGround),
  });
  return calls.map((call) => ({ ...call, ...grounded[runnable.indexOf(call)] }));
}

function withVerdict(call: RunCall, verdict: Verdict): RunCall {
  if (verdict.kind === 'mend') return done(call, verdict.result);
  // Its preview checks the arguments and words the question.
  return verdict.kind === 'ask' ? { ...call, state: 'unseen', doubt: verdict.doubt } : call;
}
