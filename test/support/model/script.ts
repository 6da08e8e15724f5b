import type { Steps } from '../../../libs/toolkit/src/scripted-model/script.js';

export {
  type ChatMessage,
  type ChatRequest,
  type Responder,
  type ScriptedCall as Call,
  type Step,
  type Steps,
  textOf,
  toolCall as call,
  type Turn,
  turnAt,
} from '../../../libs/toolkit/src/scripted-model/script.js';

/** A script as it is sent over HTTP, so its steps hold no function. */
export interface Script {
  /** The script answers requests whose latest scripted user message holds this text. */
  match: string;
  steps: Steps;
  /** Used in place of `steps` for requests that offer no tools. */
  withoutTools?: Steps;
}

/** A step that prints a JSON plan. */
export const plan = (name: string, args: object = {}, reply = '') => JSON.stringify({ action: { name, args }, reply });
