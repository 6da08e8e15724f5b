import { failure } from '#contracts';
import type { Exchange } from '../../model/index.js';
import type { Run } from './run.js';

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
