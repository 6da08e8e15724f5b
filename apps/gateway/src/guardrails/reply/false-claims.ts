import { isDeepStrictEqual } from 'node:util';
import { inLanguage } from '#contracts';
import { amountsIn, onlyAsks, wantsAnother } from '#language';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import type { AssistantMessage, ClaimCheck } from '../../model/index.js';
import { callsIn, type Conversation, type PastCall, readingFor } from '../evidence.js';
import { givesText, toolsToCheck } from './called-for.js';
import { type Claim, claimsIn, withoutQuotations } from './find-claims.js';

/** Failures that a corrected call can overcome. After any other, such as a declined approval, the model must not retry. */
const CORRECTABLE = new Set(['invalid_arguments', 'unknown_tool', 'not_found', 'doubted']);
const EARLIER = /之前|此前|刚才|上次|先前|\b(?:already|earlier|before|previously|ago|last time)\b/;

const CALL_OR_RETRACT =
  'Your last answer said that something was done, but no tool call has done it. If this message asks for a change, call the tool now. Otherwise reply without that claim. Never redo what an earlier message did.';
const RETRACT =
  'Your last answer said that something was done, but no tool result shows that. Reply without that claim.';

const isWritten = ({ effect, result }: PastCall): boolean => effect === 'write' && result.success;

const numbersIn = (text: string): number[] => (text.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);

/** Catches a reply that says a write was done when none was. Null where there is nothing to check. */
export function claimCheckOf(conversation: Conversation): ClaimCheck | null {
  const calls = callsIn(conversation.current, conversation.tools);
  const tools = calls.some(isWritten) ? [] : toolsToCheck(conversation, false);
  if (tools.length === 0) return null;
  // These are some of `tools`: a reply that gives a text may be true of that text.
  const toolsForText = toolsToCheck(conversation, true);
  const holdsFalseClaim = (part: string, reply: string): boolean =>
    (givesText(reply) ? toolsForText : tools).some((tool) =>
      claimsIn(part, tool.guide!.done!).some((claim) => !isAboutThePast(claim, tool, conversation)),
    );
  const isFalse = (reply: string): boolean => holdsFalseClaim(reply, reply);
  const say = (chinese: string, english: string): string =>
    inLanguage(conversation.current.context!.locale, chinese, english);

  return {
    isFalse,
    judge(reply, mayCall) {
      if (!isFalse(reply)) return { kind: 'allow' };
      const failures = calls.flatMap(({ effect, result }) =>
        effect === 'write' && result.code !== 'doubted' ? [result] : [],
      );
      const unknown = failures.find(({ code }) => code === 'outcome_unknown')?.message;
      const nothing = say('这条消息没有做任何更改。', 'This message changed nothing. ');
      if (!holdsFalseClaim(withoutQuotations(reply), reply))
        return { kind: 'rewrite', text: `${reply}\n\n(${unknown ?? nothing.trim()})` };

      const reason =
        failures.at(-1)?.message ??
        say('如果需要更改，请换个说法再发一次。', 'If you meant to change something, please say it another way.');
      const mayWrite =
        mayCall &&
        calls.every(({ result }) => result.success || CORRECTABLE.has(result.code)) &&
        !onlyAsks(readingFor(tools[0]!, conversation));
      return {
        kind: 'reject',
        mayCall: mayWrite,
        note: mayWrite ? CALL_OR_RETRACT : RETRACT,
        accepts: (retry) =>
          retry.calls.length > 0 ? !isProvokedRepeat(retry, tools[0]!, conversation) : !isFalse(retry.text),
        otherwise: unknown ?? nothing + reason,
      };
    },
  };
}

/** Whether a claim can be about what a read has shown, or about what an earlier message did in any toolset. */
function isAboutThePast(
  { clause, isOwn }: Claim,
  tool: CataloguedTool,
  { history, current, tools }: Conversation,
): boolean {
  const calls = callsIn(current, tools);
  const saysEarlier = EARLIER.test(clause);
  const hasOnlyRead = calls.some(({ result }) => result.success) && calls.every(({ effect }) => effect !== 'write');
  if (hasOnlyRead && (saysEarlier || !isOwn)) return true;

  const facts = history.flatMap((exchange) => {
    const writes = callsIn(exchange, tools).filter(isWritten);
    // History that a client sent has no calls, so there the earlier reply is the only evidence.
    const wrote = exchange.context ? writes.length > 0 : claimsIn(exchange.reply ?? '', tool.guide!.done!).length > 0;
    return wrote
      ? [`${exchange.message} ${JSON.stringify(writes.map(({ args, result }) => [args, result.message]))}`]
      : [];
  });
  const [known, claimed] = [new Set(facts.flatMap(numbersIn)), numbersIn(clause)];
  if (facts.length === 0 || !claimed.every((number) => known.has(number))) return false;
  const stated = [...numbersIn(current.message), ...amountsIn(readingFor(tool, { current })).map(({ value }) => value)];
  return saysEarlier || claimed.some((number) => !stated.includes(number));
}

/** Being asked again can make a model redo an earlier message's write, though this message gives no reason to. */
function isProvokedRepeat(
  retry: AssistantMessage,
  tool: CataloguedTool,
  { history, current, tools }: Conversation,
): boolean {
  const reading = readingFor(tool, { current });
  if (wantsAnother(reading) || amountsIn(reading).length > 0) return false;
  const written = history
    .flatMap((exchange) => callsIn(exchange, tools))
    .filter((past) => isWritten(past) && past.tool?.toolset === tool.toolset);
  return retry.calls.some(({ name, args }) =>
    written.some((past) => past.name === name && isDeepStrictEqual(past.args, args)),
  );
}
