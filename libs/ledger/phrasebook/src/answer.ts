import type { StandInAnswer, StandInQuestion } from '#contracts';
import { mayAnswerModel, readConversation } from './conversation.js';
import { itemLines, report } from './replies/report.js';
import { NEED_NO_MODEL, reasonFor, say } from './replies/sayings.js';
import { understand } from './understand.js';

/** The ledger's stand-in for a model. It keeps no state, since each question holds the whole conversation. */
export function phrasebook(question: StandInQuestion): StandInAnswer {
  const conversation = readConversation(question);
  const { chinese, locale, offered, beforeModel } = conversation;
  const step = understand(conversation);
  if (!step) return { reply: report(conversation) };
  if ('say' in step) {
    const choices = step.choices ?? itemLines(step.items ?? [], locale);
    const lines = [say(step.say, chinese) + (step.words ?? ''), ...choices.map((line, at) => `${at + 1}. ${line}`)];
    const isForModel = !NEED_NO_MODEL.has(step.say) || step.doubtful || mayAnswerModel(conversation);
    return { reply: lines.join('\n'), fallback: beforeModel ? isForModel : step.say === 'help' };
  }
  if (!step.calls.every(({ name }) => offered.has(name)))
    return { reply: say('noTool', chinese), fallback: beforeModel };
  return {
    calls: step.calls.map(({ name, args, doubt }) => ({ name, args, doubt: doubt && reasonFor(doubt, chinese) })),
  };
}
