import type { Names } from './guide.js';
import type { MessageContext } from './message-context.js';
import type { Args, ToolResult } from './result.js';

/** The model's name while no provider is set. */
export const STAND_IN_MODEL = 'phrasebook';

export const standInQueue = (toolset: string): string => `stand-in-${toolset}`;

export interface StandInCall {
  name: string;
  args: Args;
  /** Why the stand-in is unsure of this call, in the user's language. The user is then asked before it runs. */
  doubt?: string;
}

/** One user message and what came of it. */
export interface StandInTurn {
  message: string;
  /** Null for history that a client sent. */
  context: MessageContext | null;
  /** The calls to this toolset's tools, round by round, with the arguments that ran. */
  rounds: (StandInCall & { result: ToolResult })[][];
  /** Null for the current turn. */
  reply: string | null;
}

export interface StandInQuestion {
  current: StandInTurn;
  /** The conversation's latest turns, oldest first. */
  history: StandInTurn[];
  /** What the toolset's `@Names()` method gave for this user. */
  names: Names;
  /** The tools that it may call now. None at the limit of rounds. */
  tools: string[];
  /** A model takes the message if the answer is a `fallback` or has a `doubt`. */
  beforeModel?: boolean;
}

/** `fallback` marks a reply to a message that is not for this toolset. It is shown only if no other reader takes it. */
export type StandInAnswer = { calls: StandInCall[] } | { reply: string; fallback?: boolean };

/**
 * Reads messages for its toolset in place of a model. It is asked again with the results of its calls, until it replies.
 * It may be asked the same question twice, so it must change nothing.
 */
export type StandIn = (question: StandInQuestion) => StandInAnswer | Promise<StandInAnswer>;

export interface StandInJob {
  question: StandInQuestion;
  /** The Redis channel on which the gateway waits for a `StandInResponse`. */
  replyTo: string;
}

/** `failed` where the stand-in threw. The executor logs why. */
export type StandInResponse = StandInAnswer | { failed: true };
