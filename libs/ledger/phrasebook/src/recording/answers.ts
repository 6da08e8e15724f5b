import { amountsIn, dayNamed, fold } from '#language';
import { currencyNamed, readMessage } from '#ledger/words';
import { findCategory } from '../categories.js';
import type { Conversation, Exchange } from '../conversation.js';
import { sayingIn } from '../replies/sayings.js';
import { readBudget } from '../requests/budgets.js';
import { readEdit, typeNamed } from '../requests/edits.js';
import { readExport } from '../requests/files.js';
import { orderIn } from '../requests/orders.js';
import { readQuestion } from '../requests/questions.js';
import type { Telling } from './telling.js';

const BESIDE_ANSWER = /^(?:花了|一共|实付|扣了|我那份|是|的|it was|on|[\s\p{P}]){0,12}$/u;

/**
 * The message to record: the current one or, if that answers the phrasebook's questions, the one that they were about.
 * A question is recognised by its text, since a client that keeps the history sends back nothing else.
 */
export function tellingOf({ history, current, today, chinese, book }: Conversation): {
  telling: Telling;
  isAnswer: boolean;
} {
  const own = ({ message, context }: Exchange): Telling => ({ message, today: context?.today ?? today });
  const exchanges = [...history.slice(history.findLastIndex(({ reply }) => !sayingIn(reply)) + 1), current];
  let telling = own(exchanges[0]!);
  let isAnswer = false;
  for (const [at, exchange] of exchanges.slice(1).entries()) {
    const answered = withAnswer(telling, exchanges[at]!.reply, own(exchange), { chinese, book });
    [telling, isAnswer] = [answered ?? own(exchange), answered !== undefined];
  }
  return { telling, isAnswer };
}

/** Undefined if the message is no answer to that question. */
function withAnswer(
  asked: Telling,
  question: string,
  answer: Telling,
  { chinese, book }: Pick<Conversation, 'chinese' | 'book'>,
): Telling | undefined {
  const reading = readMessage(answer.message, answer.today);
  const { text, typed } = orderIn(reading);
  const [number] = amountsIn(reading);
  const [part, ...more] = [...amountsIn(reading), ...reading.times];
  const isOnlyPart =
    part && more.length === 0 && BESIDE_ANSWER.test(reading.text.slice(0, part.from) + reading.text.slice(part.to));
  const amount = isOnlyPart ? number?.value : undefined;
  const word = text.replace(/^(?:是|算|用|it was |in |the |my )+|的$/g, '');
  const add = (more: Partial<Telling>): Telling | undefined =>
    Object.values<unknown>(more).includes(undefined) ? undefined : { ...asked, ...more };

  switch (sayingIn(question)) {
    case 'whichAmount':
      return add({ amount });
    case 'whatCharged':
      return add({ charged: amount });
    case 'whichShare': {
      const heads = reading.clauses[0]?.numbers.find(({ role }) => role === 'count')?.value;
      return add({
        share: amount ? { own: amount } : heads && !part && /人$|people$|of us$/.test(text) ? { heads } : undefined,
      });
    }
    case 'howMuch':
      return add({
        message: amount && part ? `${asked.message}, ${answer.message.slice(part.from, part.to)}` : undefined,
      });
    case 'whichWay':
      return add({ type: typeNamed(word) });
    case 'whichDay':
      return add({ date: isOnlyPart ? dayNamed(reading.times[0]) : undefined });
    case 'whichCurrency':
      return add({ currency: currencyNamed(word) });
    case 'whichAccount': {
      const choices = [...question.matchAll(/^(\d+)\. (.+)$/gm)];
      const fitting = choices.filter(
        ([, place, name]) => word === place || (word.length > 1 && fold(name!).includes(word)),
      );
      return add({ accounts: fitting.length === 1 ? [...(asked.accounts ?? []), fitting[0]![2]!] : undefined });
    }
    case 'whatFor': {
      // "Delete the lunch" names a thing too, and is no answer.
      const isRequest = [readEdit, readQuestion, readBudget, readExport].some((read) => read(reading, chinese, book));
      return part || isRequest || !findCategory(text, chinese)
        ? undefined
        : add({ message: `${typed} ${asked.message}` });
    }
    default:
      return undefined;
  }
}
