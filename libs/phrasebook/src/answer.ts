import type { Conversation } from './conversation.js';
import { itemLines, report } from './replies/report.js';
import { say } from './replies/sayings.js';
import type { Call } from './step.js';
import { understand } from './understand.js';

/** The assistant's next turn: tool calls, or the reply. It keeps no state, since each request holds the whole run. */
export function answer(conversation: Conversation): Call[] | string {
  const { chinese, locale, offered } = conversation;
  const step = understand(conversation);
  if (!step) return report(conversation);
  if ('say' in step)
    return [
      say(step.say, chinese),
      ...itemLines(step.items ?? [], locale).map((line, index) => `${index + 1}. ${line}`),
    ].join('\n');
  return step.calls.every(({ name }) => offered.has(name)) ? step.calls : say('noTool', chinese);
}
