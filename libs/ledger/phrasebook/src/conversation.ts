import { isChinese, type Args, type MessageContext, type StandInQuestion, type StandInTurn } from '#contracts';
import { hasChinese } from '#language';
import { bookIn, type Book } from './book.js';
import { saysYes } from './grammar/yes-or-no.js';
import type { PlannedCall } from './step.js';

export interface Outcome extends PlannedCall {
  result: Args;
}

/** One user message with what came of it. */
export interface Exchange {
  message: string;
  context: MessageContext | null;
  outcomes: Outcome[];
  /** Where the outcomes of its latest round begin. */
  lastRound: number;
  reply: string;
}

export interface Conversation {
  current: Exchange;
  /** Oldest first. */
  history: Exchange[];
  today: string;
  book: Book;
  chinese: boolean;
  /** How the user writes numbers. */
  locale: string;
  offered: Set<string>;
}

function exchangeOf({ message, context, rounds, reply }: StandInTurn): Exchange {
  return {
    message,
    context,
    outcomes: rounds.flat(),
    lastRound: rounds.slice(0, -1).flat().length,
    reply: reply ?? '',
  };
}

export function readConversation(question: StandInQuestion): Conversation {
  const [current, history] = [exchangeOf(question.current), question.history.map(exchangeOf)];
  const locale = current.context?.locale ?? 'en';
  // "35" or a yes takes the language of the message before, or else the user's.
  const worded = [...history, current].findLast(
    ({ message }) => !saysYes(message) && (hasChinese(message) || /[a-z]{2}/i.test(message)),
  );
  return {
    current,
    history,
    today: current.context?.today ?? new Date().toISOString().slice(0, 10),
    book: bookIn(question.names, current.context?.currency ?? 'CNY'),
    chinese: worded ? hasChinese(worded.message) : isChinese(locale),
    locale,
    offered: new Set(question.tools),
  };
}
