import { isChinese, type Args, type MessageContext, type StandInQuestion, type StandInTurn } from '#contracts';
import { hasChinese, yesOrNoIn } from '#language';
import { bookIn, type Book } from './book.js';
import { sayingIn } from './replies/sayings.js';

export interface Outcome {
  name: string;
  args: Args;
  result: Args;
}

/** One user message with what came of it. */
export interface Exchange {
  message: string;
  context: MessageContext | null;
  rounds: Outcome[][];
  /** Those of all rounds. */
  outcomes: Outcome[];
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
  /** A model takes what the phrasebook is not sure of. */
  beforeModel: boolean;
}

function exchangeOf({ message, context, rounds, reply }: StandInTurn): Exchange {
  return {
    message,
    context,
    outcomes: rounds.flat(),
    rounds,
    reply: reply ?? '',
  };
}

export function readConversation(question: StandInQuestion): Conversation {
  const [current, history] = [exchangeOf(question.current), question.history.map(exchangeOf)];
  const locale = current.context?.locale ?? 'en';
  // A message such as "35" or "ok" is answered in the language of the one before, or else in the user's.
  const worded = [...history, current].findLast(
    ({ message }) => yesOrNoIn(message) === null && (hasChinese(message) || /[a-z]{2}/i.test(message)),
  );
  return {
    current,
    history,
    today: current.context?.today ?? new Date().toISOString().slice(0, 10),
    book: bookIn(question.names, current.context?.currency ?? 'CNY'),
    chinese: worded ? hasChinese(worded.message) : isChinese(locale),
    locale,
    offered: new Set(question.tools),
    beforeModel: question.beforeModel ?? false,
  };
}

/** The model has just asked something. "Lunch 35" may then answer "Which one shall I delete?", and be no new entry. */
export function mayAnswerModel({ beforeModel, history }: Conversation): boolean {
  const reply = history.at(-1)?.reply ?? '';
  return beforeModel && /[?？]/.test(reply) && !sayingIn(reply);
}

/** The last message's entries were put to the user and not approved, so there is nothing of it to correct or undo. */
export function endsInDeclinedDraft(history: Exchange[]): boolean {
  const outcomes = history.at(-1)?.outcomes ?? [];
  const isDropped = ({ name, result: { code } }: Outcome): boolean =>
    name !== 'delete_item' && (code === 'declined' || code === 'approval_expired');
  return outcomes.some(isDropped) && !outcomes.some(({ result }) => result.changeId);
}
