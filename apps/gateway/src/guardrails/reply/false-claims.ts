import { isDeepStrictEqual } from 'node:util';
import { inLanguage, type ToolEntry } from '#contracts';
import { amountsIn, onlyAsks, questionsIn, readingOf, wantsAnother } from '#language';
import type { AssistantMessage, ClaimCheck, Exchange, ProposedCall, Round } from '../../model/index.js';
import type { Conversation } from '../evidence.js';
import { type Claim, claimIn, isPlainClaim, isThanks } from './find-claims.js';

type Question = Omit<Conversation, 'tools'> & { tools: ToolEntry[] };

const CALL_OR_RETRACT =
  'Your last answer said that something was done, but no tool call has done it. If this message asks for a change, call the tool now. Otherwise reply without that claim. Never redo what an earlier message did.';
const RETRACT =
  'Your last answer said that something was done, but no tool result shows that. Reply without that claim.';

/** Catches a reply that says something was done when nothing was. Null where there is nothing to check. */
export function claimCheckOf(conversation: Conversation): ClaimCheck | null {
  const question = { ...conversation, tools: [...conversation.tools.values()].filter(({ offered }) => offered) };
  if (needsNoCheck(question)) return null;
  const isFalse = (text: string): boolean => {
    const claim = claimIn(text, question.tools);
    return claim !== null && !supportsClaim(claim, question);
  };
  return {
    isFalse,
    judge(reply, mayCall) {
      if (!isFalse(reply)) return { kind: 'allow' };
      if (!isPlainClaim(reply, question.current.message, question.tools))
        return { kind: 'rewrite', text: `${reply}\n\n(${correction(question, false)})` };
      const mayWrite = mayCall && mayStillWrite(question);
      return {
        kind: 'reject',
        mayCall: mayWrite,
        note: mayWrite ? CALL_OR_RETRACT : RETRACT,
        accepts: (retry) => (retry.calls.length > 0 ? !isProvokedRepeat(retry, question) : !isFalse(retry.text)),
        otherwise: correction(question, true),
      };
    },
  };
}

/** Failures that a mended call can overcome. After any other, such as a declined approval, the model must not retry. */
const MENDABLE = new Set(['invalid_arguments', 'unknown_tool', 'not_found', 'doubted']);

type Outcome = Round['outcomes'][number];

const outcomesOf = ({ rounds }: Exchange): Outcome[] => rounds.flatMap((round) => round.outcomes);
const isWritten = ({ effect, result }: Outcome): boolean => effect === 'write' && result.success;

const numbersIn = (text: string): number[] => (text.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);

/** True where this run leaves no claim to check: it has written, or it could not. */
const needsNoCheck = ({ tools, current }: Question): boolean =>
  outcomesOf(current).some(isWritten) || tools.every(({ effect }) => effect === 'read');

/** Whether something that came before stands behind a claim, in a run that has written nothing. */
function supportsClaim(claim: Claim, { tools, history, current }: Question): boolean {
  const outcomes = outcomesOf(current);
  const reading = readingOf(current.message, current.context!);
  const asks = questionsIn(reading).length > 0 && !wantsAnother(reading);
  // A read can show earlier writes, but it does not make up for one that failed now, or that was ordered now.
  const hasRead = outcomes.some(({ result }) => result.success) && outcomes.every(({ effect }) => effect !== 'write');
  if (hasRead && (claim === 'told' || onlyAsks(reading))) return true;

  // History that a client sent has no calls, so there its own word is all that we have.
  const wrote = (exchange: Exchange): boolean =>
    exchange.context ? outcomesOf(exchange).some(isWritten) : claimIn(exchange.reply ?? '', tools) !== null;
  // "OK" may also accept an offer, which leaves the write still to be made.
  const earlier = (isThanks(current.message) ? history.slice(-1) : asks ? history : []).filter(wrote);
  const facts = earlier.map((each) => `${each.message} ${JSON.stringify(outcomesOf(each).map(({ args }) => args))}`);
  const known = new Set(facts.flatMap(numbersIn));
  return earlier.length > 0 && numbersIn(current.message).every((number) => known.has(number));
}

/** Whether the model may have tools when it is asked again. It may not where a call could repeat or defy something. */
function mayStillWrite({ current }: Question): boolean {
  const mendable = outcomesOf(current).every(({ result }) => result.success || MENDABLE.has(result.code));
  return mendable && !onlyAsks(readingOf(current.message, current.context!));
}

/** What is true of a run that has written nothing. `inFull` is for a reply that it takes the place of. */
function correction({ current }: Question, inFull: boolean): string {
  const locale = localeOf(current);
  const failures = outcomesOf(current).flatMap(({ effect, result }) =>
    effect === 'write' && !result.success && result.code !== 'doubted' ? [result] : [],
  );
  const unknown = failures.find(({ code }) => code === 'outcome_unknown');
  if (unknown) return unknown.message;
  const nothing = inLanguage(locale, '这条消息没有做任何更改。', 'This message changed nothing. ');
  const retry = inLanguage(
    locale,
    '如果需要更改，请换个说法再发一次。',
    'If you meant to change something, please say it another way.',
  );
  return inFull ? nothing + (failures.at(-1)?.message ?? retry) : nothing.trim();
}

const localeOf = ({ context, message }: Exchange): string =>
  context?.locale ?? (/\p{sc=Han}/u.test(message) ? 'zh' : 'en');

/** Whether being asked again made the model redo an earlier message's write, in a message that could not mean that. */
function isProvokedRepeat(assistant: AssistantMessage, { history, current }: Question): boolean {
  const reading = readingOf(current.message, current.context!);
  if (wantsAnother(reading) || amountsIn(reading).length > 0) return false;
  const wasDone = ({ name, args }: ProposedCall): boolean =>
    history
      .flatMap(({ rounds }) => rounds)
      .some((round) =>
        round.outcomes.some(
          (outcome, at) =>
            round.assistant.calls[at]?.name === name && isWritten(outcome) && isDeepStrictEqual(outcome.args, args),
        ),
      );
  return assistant.calls.some(wasDone);
}
