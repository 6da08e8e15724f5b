import { failure } from '#contracts';
import type { Exchange } from '../../model/index.js';
import type { Run } from './run.js';

const UNDER_WAY = failure('outcome_unknown', 'This call is still under way. Do not make it again.');
const AWAITING = failure('awaiting_approval', 'Not done yet: it awaits approval. Do not make it again.');
const STILL_WORKING = '(I am still working on this, and will answer it separately.)';

/** A run as the model is shown it. Only one that has stepped aside can still lack a result or its reply. */
export function exchangeOf({ message, context, rounds, reply, replay, aside }: Run): Exchange {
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
  };
}

const FEWEST_REMEMBERED = 20;
const STRIDE = 10;

/** The first run that the model is shown. It moves ten at a time, so that providers can cache the prompt's start. */
export const historyStart = (seq: number): number =>
  Math.max(0, Math.floor((seq - 1 - FEWEST_REMEMBERED) / STRIDE) * STRIDE) + 1;
