import { amountsIn, mayBeAmount, type Reading } from '#language';
import { readMessage } from '#ledger/words';
import type { Conversation } from './conversation.js';
import { leavesItToPictures, readPictures } from './pictures/read-pictures.js';
import { tellingOf } from './recording/answers.js';
import { carryOutRecording } from './recording/carry-out.js';
import { record } from './recording/record.js';
import { readAccountEdit } from './requests/account-edits.js';
import { readAccountRequest } from './requests/accounts.js';
import { readBudget } from './requests/budgets.js';
import { readCategoryEdit } from './requests/category-edits.js';
import { readChoice } from './requests/choices.js';
import { readEdit } from './requests/edits.js';
import { readExport, readImport } from './requests/files.js';
import { carryOutEdit } from './requests/find-entry.js';
import { readFollowUp } from './requests/follow-ups.js';
import { orderIn } from './requests/orders.js';
import { readQuestion } from './requests/questions.js';
import { readUndo } from './requests/undo.js';
import { isFromBank } from './facts/bank-message.js';
import type { Step } from './step.js';

/** These bound the work for one message, and are far above a day's entries. */
const MAX_MESSAGE_LENGTH = 4000;
const MAX_CLAUSES = 100;
const MAX_CLAUSE_LENGTH = 400;

const THANKS =
  /^(?:好的?|嗯|行|ok(?:ay)?|great|cool|谢谢你?|多谢|感谢|辛苦了?|再见|拜拜|thanks?(?: you| a lot)?|thx|bye|[\s\p{P}]){1,12}$/u;

/** The next step for the current message, or null once only the results are left to report. */
export function understand(conversation: Conversation): Step | null {
  const { current, history, today, chinese } = conversation;
  if (current.message.length > MAX_MESSAGE_LENGTH) return { say: 'tooLong' };
  const { telling, isAnswer } = tellingOf(conversation);
  const recording = (): Step | null => carryOutRecording(telling, conversation);
  if (isAnswer || isFromBank(current.message)) return recording();

  const reading = readMessage(current.message, today);
  if (reading.clauses.length > MAX_CLAUSES || reading.clauses.some(({ text }) => text.length > MAX_CLAUSE_LENGTH))
    return { say: 'tooLong' };
  if (leavesItToPictures(reading, conversation)) return readPictures(reading, conversation);
  const command = readCommand(reading, conversation);
  const edit = command ? null : (readAccountEdit(reading, conversation) ?? readEdit(reading, chinese));
  if (edit && 'say' in edit) return edit;
  if (edit) return carryOutEdit(edit, current, history, today);
  const request =
    command ??
    readEntriesThenQuestion(reading, conversation) ??
    readFollowUp(reading, conversation) ??
    readQuestion(reading, chinese, conversation.book);
  if (current.outcomes.length > 0) return request ? null : recording();
  return request ?? recording() ?? { say: THANKS.test(reading.text) ? 'welcome' : 'help' };
}

function readCommand(reading: Reading, conversation: Conversation): Step | null {
  const order = orderIn(reading);
  return (
    readImport(order, conversation) ??
    readChoice(order, conversation) ??
    readUndo(order, conversation.history) ??
    readAccountRequest(reading, conversation.book) ??
    readBudget(reading, conversation.chinese) ??
    readExport(reading, conversation.chinese, conversation.book) ??
    readCategoryEdit(order, reading.times.length + amountsIn(reading).length > 0)
  );
}

/** Entries followed by a question: 午饭35，这个月花了多少. */
function readEntriesThenQuestion({ message, today, clauses }: Reading, { chinese, book }: Conversation): Step | null {
  const rest = clauses[clauses.findLastIndex(({ numbers }) => numbers.some(mayBeAmount)) + 1];
  if (!rest || rest === clauses[0]) return null;
  const asked = readMessage(message.slice(rest.from), today);
  // 支付宝余额 alone, after an entry, says what paid.
  if (asked.text.endsWith('余额') && !/[查看]/.test(asked.text)) return null;
  const question = readAccountRequest(asked, book) ?? readQuestion(asked, chinese, book);
  const entries = question && record({ message: message.slice(0, rest.from), today }, { chinese, book, purchases: [] });
  return entries && 'calls' in entries && 'calls' in question ? { calls: [...entries.calls, ...question.calls] } : null;
}
