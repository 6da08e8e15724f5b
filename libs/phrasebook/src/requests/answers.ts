import { amountsIn, numberOf, readMessage, type Reading } from '#grounding';
import { findCategory } from '../categories.js';
import type { Conversation } from '../conversation.js';
import { readEntries } from '../entries/read-entries.js';
import { say, type Saying } from '../replies/sayings.js';
import { callTo, type Step } from '../step.js';
import { readBudget } from './budgets.js';
import { readEdit, typeNamed } from './edits.js';
import { readExport } from './files.js';
import { candidatesFor } from './find-entry.js';
import { orderIn } from './orders.js';
import { readQuestion } from './questions.js';

const YES = /^(?:是的?|对的?|嗯+|记上?|要记|yes|yeah|yep|y|log it)$/;
const POSITION =
  /^(?:第|number |the |#)?(\d{1,2}|[一二三四五六七八九十]|first|second|third|fourth|fifth)(?:[个笔条]| one)?$/;
const BESIDE_ANSWER = /^(?:花了|一共|是|的|it was|on|[\s\p{P}]){0,12}$/u;

/** "35", "周六" or "yes", after the phrasebook has asked. The message that it asked about is read again with it. */
export function readAnswer(reading: Reading, { history, today, chinese }: Conversation): Step | null {
  const last = history.at(-1);
  const asked = (saying: Saying): boolean =>
    [true, false].some((language) => last?.reply.startsWith(say(saying, language)));
  const questions: Saying[] = ['unsure', 'whichWay', 'whatFor', 'howMuch', 'whichDay', 'whichOfThese'];
  const question = questions.find(asked);
  if (!last || !question) return null;

  const { text, typed } = orderIn(reading);
  const before = readMessage(last.message, last.context?.today ?? today);
  const amounts = amountsIn(reading);
  const [part, ...more] = [...amounts, ...reading.times];
  const isOnlyPart =
    part && more.length === 0 && BESIDE_ANSWER.test(reading.text.slice(0, part.from) + reading.text.slice(part.to));
  const phrase = isOnlyPart ? reading.message.slice(part.from, part.to) : undefined;
  const again = (message: string, day = before.today): Step | null => readEntries(readMessage(message, day), chinese);

  switch (question) {
    case 'unsure':
      return YES.test(text) ? readEntries(before, chinese, { confirmed: true }) : null;
    case 'whichWay': {
      const type = typeNamed(text.replace(/^(?:是|算|it was )/, ''));
      return type ? readEntries(before, chinese, { type, confirmed: true }) : null;
    }
    case 'whatFor': {
      // "Delete the lunch" names a thing too, and is no answer.
      const isRequest = [readEdit, readQuestion, readBudget, readExport].some((read) => read(reading, chinese));
      const step = part || isRequest ? null : again(`${typed} ${last.message}`);
      return step && 'calls' in step && findCategory(text, chinese) ? step : null;
    }
    case 'howMuch':
      return phrase && amounts.length > 0 ? again(`${last.message}, ${phrase}`) : null;
    case 'whichDay': {
      const [vague, ...others] = before.times;
      if (!phrase || amounts.length > 0 || !vague || others.length > 0) return null;
      return again(`${last.message.slice(0, vague.from)}${phrase} ${last.message.slice(vague.to)}`, today);
    }
    default: {
      const [edit, position] = [readEdit(before, chinese), POSITION.exec(text)?.[1]];
      if (!edit || 'say' in edit || !position) return null;
      const item = candidatesFor(edit, last, history.slice(0, -1))[numberOf(position) - 1];
      return item ? callTo(edit.tool, { id: item.id, ...edit.changes }) : { say: 'noSuchEntry' };
    }
  }
}
