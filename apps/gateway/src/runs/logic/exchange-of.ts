import type { Exchange } from '../../model/index.js';
import type { Run } from './run.js';

/** A run as the model is shown it. Every call in it has its result by then. */
export function exchangeOf({ message, context, rounds, reply, replay }: Run): Exchange {
  return {
    message: message!,
    context,
    rounds: rounds.map(({ turn, calls }) => ({
      turn: turn!,
      outcomes: calls.map(({ args, tool, result }) => ({ args, effect: tool?.effect ?? null, result: result! })),
    })),
    reply,
    replay,
  };
}

const FEWEST_REMEMBERED = 20;
const STRIDE = 10;

/** The first run of the history. It moves in strides, so that the prompt's front stays the same in between. */
export const historyStart = (seq: number): number =>
  Math.max(0, Math.floor((seq - 1 - FEWEST_REMEMBERED) / STRIDE) * STRIDE) + 1;
