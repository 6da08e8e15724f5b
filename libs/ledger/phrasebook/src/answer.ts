import type { StandInAnswer, StandInQuestion } from '#contracts';
import { type Conversation, type Outcome, readConversation } from './conversation.js';
import { draftOf } from './replies/draft.js';
import { itemLines, report } from './replies/report.js';
import { say, sayingIn } from './replies/sayings.js';
import type { PlannedCall } from './step.js';
import { understand } from './understand.js';

/** The ledger's stand-in for a model. It keeps no state, since each question holds the whole conversation. */
export function phrasebook(question: StandInQuestion): StandInAnswer {
  const found = answer(readConversation(question));
  return typeof found === 'string'
    ? { reply: found, fallback: sayingIn(found) === 'help' }
    : { calls: found.map(({ name, args }) => ({ name, args })) };
}

function answer(conversation: Conversation): PlannedCall[] | string {
  const { chinese, locale, offered, current } = conversation;
  // The rules would read the message the same way again, and a doubted call that is sent again is put to the user.
  const isDoubted = ({ result }: Outcome): boolean => result.code === 'doubted';
  const wasSentAgain = current.outcomes.slice(0, current.lastRound).some(isDoubted);
  const doubted = wasSentAgain ? [] : current.outcomes.slice(current.lastRound).filter(isDoubted);
  const step = doubted.length > 0 ? { calls: doubted } : understand(conversation);
  if (!step) return report(conversation);
  if ('draft' in step) return draftOf(step.draft, conversation);
  if ('say' in step) {
    const choices = step.choices ?? itemLines(step.items ?? [], locale);
    return [say(step.say, chinese), ...choices.map((line, index) => `${index + 1}. ${line}`)].join('\n');
  }
  if (step.calls.every(({ name }) => offered.has(name))) return step.calls;
  return doubted.length > 0 ? report(conversation) : say('noTool', chinese);
}
