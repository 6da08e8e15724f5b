import { mayBeMoney, readMessage, type Reading } from '#grounding';
import type { Conversation } from './conversation.js';
import { readEntries } from './entries/read-entries.js';
import { say } from './replies/sayings.js';
import { readCommand } from './requests/commands.js';
import { readEdit } from './requests/edits.js';
import { carryOutEdit } from './requests/find-entry.js';
import { readFollowUp, readQuestion } from './requests/questions.js';
import type { Step } from './step.js';

/** Far above a day's entries, and a bound on the work for one message. */
const MAX_MESSAGE_LENGTH = 4000;

const THANKS =
  /^(?:好的?|嗯+|行|ok(?:ay)?|great|cool|谢谢你?|多谢|感谢|辛苦了?|再见|拜拜|thanks?(?: you| a lot)?|thx|bye|[\s\p{P}])+$/u;

/** The next step for the current message, or null once only the results are left to report. */
export function understand(conversation: Conversation): Step | null {
  const { current, today, chinese } = conversation;
  if (current.message.length > MAX_MESSAGE_LENGTH) return { say: 'tooLong' };
  const reading = readMessage(current.message, today);

  const command = readCommand(reading, conversation);
  const edit = command ? null : readEdit(reading, chinese);
  if (edit) return 'say' in edit ? edit : carryOutEdit(edit, conversation);
  if (current.outcomes.length > 0) return null;
  return (
    command ??
    readAnswer(reading, conversation) ??
    readEntriesThenQuestion(reading, chinese) ??
    readFollowUp(reading, conversation) ??
    readQuestion(reading, chinese) ??
    readEntries(reading, chinese) ?? { say: reading.text.length < 30 && THANKS.test(reading.text) ? 'welcome' : 'help' }
  );
}

/** "35" or "周六", after the phrasebook has asked how much or which day. */
function readAnswer(reading: Reading, { history, today, chinese }: Conversation): Step | null {
  const asked = history.at(-1);
  if (!asked || asked.message.length > MAX_MESSAGE_LENGTH) return null;
  const amounts = reading.clauses.flatMap(({ numbers }) => numbers.filter(mayBeMoney));
  const [part, ...more] = [...amounts, ...reading.times];
  if (!part || more.length > 0) return null;
  const rest = reading.text.slice(0, part.from) + reading.text.slice(part.to);
  if (!/^(?:花了|一共|是|的|it was|on|[\s\p{P}])*$/u.test(rest)) return null;

  const phrase = reading.message.slice(part.from, part.to);
  const before = readMessage(asked.message, asked.context?.today ?? today);
  if (asked.reply === say('howMuch', chinese) && amounts.length > 0) {
    return readEntries(readMessage(`${asked.message}, ${phrase}`, before.today), chinese);
  }
  const [vague, ...others] = before.times;
  if (asked.reply !== say('whichDay', chinese) || amounts.length > 0 || !vague || others.length > 0) return null;
  return readEntries(
    readMessage(`${asked.message.slice(0, vague.from)}${phrase} ${asked.message.slice(vague.to)}`, today),
    chinese,
  );
}

/** 午饭35，这个月花了多少 */
function readEntriesThenQuestion({ message, today, clauses }: Reading, chinese: boolean): Step | null {
  const rest = clauses[clauses.findLastIndex(({ numbers }) => numbers.some(mayBeMoney)) + 1];
  if (!rest || rest === clauses[0]) return null;
  const question = readQuestion(readMessage(message.slice(rest.from), today), chinese);
  const entries = question && readEntries(readMessage(message.slice(0, rest.from), today), chinese);
  return entries && 'calls' in entries && 'calls' in question ? { calls: [...entries.calls, ...question.calls] } : null;
}
