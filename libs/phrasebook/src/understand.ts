import { amountsIn, mayBeMoney, readMessage, type Reading } from '#grounding';
import type { Conversation } from './conversation.js';
import { readEntries } from './entries/read-entries.js';
import { readAnswer } from './requests/answers.js';
import { readBudget } from './requests/budgets.js';
import { readCategoryEdit } from './requests/category-edits.js';
import { readEdit } from './requests/edits.js';
import { readExport, readImport } from './requests/files.js';
import { carryOutEdit } from './requests/find-entry.js';
import { readFollowUp } from './requests/follow-ups.js';
import { orderIn } from './requests/orders.js';
import { readQuestion } from './requests/questions.js';
import { readUndo } from './requests/undo.js';
import type { Step } from './step.js';

/** Far above a day's entries, and a bound on the work for one message. */
const MAX_MESSAGE_LENGTH = 4000;

const THANKS =
  /^(?:好的?|嗯|行|ok(?:ay)?|great|cool|谢谢你?|多谢|感谢|辛苦了?|再见|拜拜|thanks?(?: you| a lot)?|thx|bye|[\s\p{P}]){1,12}$/u;

/** The next step for the current message, or null once only the results are left to report. */
export function understand(conversation: Conversation): Step | null {
  const { current, history, today, chinese } = conversation;
  if (current.message.length > MAX_MESSAGE_LENGTH) return { say: 'tooLong' };
  const reading = readMessage(current.message, today);

  const command = readCommand(reading, conversation);
  const edit = command ? null : readEdit(reading, chinese);
  if (edit && 'say' in edit) return edit;
  if (edit) {
    const step = carryOutEdit(edit, current, history, today);
    const isNew = edit.orNew && step && 'say' in step && step.say === 'noSuchEntry';
    return isNew ? (readEntries(reading, chinese) ?? step) : step;
  }
  if (current.outcomes.length > 0) return null;
  return (
    command ??
    readEntriesThenQuestion(reading, chinese) ??
    readFollowUp(reading, conversation) ??
    readQuestion(reading, chinese) ??
    readEntries(reading, chinese) ?? { say: THANKS.test(reading.text) ? 'welcome' : 'help' }
  );
}

function readCommand(reading: Reading, conversation: Conversation): Step | null {
  const order = orderIn(reading);
  return (
    readImport(order, conversation) ??
    readAnswer(reading, conversation) ??
    readUndo(order, conversation.history) ??
    readBudget(reading, conversation.chinese) ??
    readExport(reading, conversation.chinese) ??
    readCategoryEdit(order, reading.times.length + amountsIn(reading).length > 0)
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
