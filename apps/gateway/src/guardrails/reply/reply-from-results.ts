import { onlyAsks, questionsIn, type Reading, readingOf } from '#language';
import type { ReadyReply } from '../../model/index.js';
import { callsIn, type Conversation, type PastCall } from '../evidence.js';
import { unusedNote } from './unused-amounts.js';

const THEN = /然后|之后|顺便|再(?![记来加])|\b(?:then|also|afterwards)\b/;

/** A reply made of the results' messages, where they answer the whole message. It saves a request to the model. */
export function replyFromResults(conversation: Conversation): ReadyReply | null {
  const { current, tools } = conversation;
  const last = callsIn({ rounds: current.rounds.slice(-1) }, tools);
  if (!current.context || last.length === 0 || !last.every(speaksForItself)) return null;

  const reading = readingOf(current.message, current.context, last[0]!.tool?.vocabulary);
  const told = callsIn(current, tools).filter((call) => speaksForItself(call) && !call.result.repeated);
  const leavesQuestion = questionsIn(reading).length > 0 && told.every(({ effect }) => effect === 'write');
  const text = told.map(({ result }) => result.message).join('\n');
  if (!text || leavesQuestion || hasNextStep(reading)) return null;

  const note = unusedNote(conversation);
  return note ? { text: `${text}\n${note}`, isComplete: false } : { text, isComplete: true };
}

const speaksForItself = ({ effect, tool, result }: PastCall): boolean =>
  result.success ? effect === 'write' || tool?.guide?.answers === true : result.code === 'declined';

/** As in "order three, then cancel the old one". */
const hasNextStep = (reading: Reading): boolean =>
  !onlyAsks(reading) &&
  reading.clauses.some(
    ({ to, numbers }, at, clauses) =>
      at > 0 && numbers.length === 0 && THEN.test(reading.text.slice(clauses[at - 1]!.to, to)),
  );
