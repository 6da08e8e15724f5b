import { amountsIn, declarativesIn, fold, holdsWord, type Reading, readingOf, wantsAnother } from '#language';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import { callsIn, type Conversation, type PastCall } from '../evidence.js';

/** The reply to these is a text, in which "I've removed…" may well be true. */
const ASKS_FOR_TEXT =
  /草拟|起草|拟一|写[一个封份段条]|翻译|润色|改写|\b(?:draft|compose|translate|rephrase|reword|rewrite|proofread|write (?:me |up )?(?:an?|the|some))\b/;
const THANKS = /^\s*(?:谢谢|多谢|感谢|thanks?\b|thx\b)/;
const ASKS_BACK = /[?？吗]/;

/** What follows a colon, an opening quotation mark or a line break. */
const SET_APART = /(?:[:：](?!\d)|["“「\n])(.*)/s;
const MIN_PASSAGE_WORDS = 4;
const MAX_BARE_REPLY_CHARS = 120;

/** Whether a text sets a passage apart, as in "Shorten this: the door is at present locked". */
function holdsPassage(text: string): boolean {
  const words = SET_APART.exec(text)?.[1]!.match(/\p{sc=Han}{2}|[a-z]{2,}/giu) ?? [];
  return words.length >= MIN_PASSAGE_WORDS;
}

/** Whether a reply may itself be the thing that it says was made or changed. "I've deleted the tea." cannot be. */
export const givesText = (reply: string): boolean => reply.length > MAX_BARE_REPLY_CHARS || holdsPassage(reply);

/** The tools whose `done` words a reply is checked for. There are none unless the message called for such a write. */
export function toolsToCheck(conversation: Conversation, replyGivesText: boolean): CataloguedTool[] {
  const offered = [...conversation.tools.values()].filter((tool) => tool.offered);
  const declaring = offered.filter(({ effect, guide }) => effect === 'write' && guide?.done);
  if (declaring.length === 0) return [];
  const isAlone = offered.every(({ toolset }) => toolset === declaring[0]!.toolset);
  const calls = callsIn(conversation.current, conversation.tools);
  const past = conversation.history.flatMap((exchange) => callsIn(exchange, conversation.tools));
  const last = conversation.history.at(-1);
  const hasTextToEdit =
    holdsPassage(conversation.current.message) ||
    Boolean(last?.context && last.rounds.length === 0 && holdsPassage(last.reply ?? ''));
  const hasNoOtherSubject = past.length === 0 && !hasTextToEdit && !replyGivesText;

  const calledFor = declaring.filter((tool) => {
    const isOwn = (call: PastCall): boolean => call.tool?.toolset === tool.toolset;
    if (calls.some(({ name }) => name === tool.name)) return true;
    // The model took the message to be for another toolset, so its reply is about that.
    if (calls.some((call) => call.tool && !isOwn(call))) return false;
    const made = past.filter(({ name, result }) => name === tool.name && result.success);
    const wasUsed = [...past, ...calls].some(isOwn);
    const editsText = !wasUsed && hasTextToEdit && replyGivesText;
    const isSubject = wasUsed || isAlone || hasNoOtherSubject;
    return readingsFor(tool, conversation).some((reading) =>
      callsFor(tool, reading, { made, isSubject, editsText }, conversation),
    );
  });
  // Beside other toolsets, a word such as "removed" counts only for the tool that was called for.
  return isAlone && calledFor.length > 0 ? declaring : calledFor;
}

/** An answer to the model's question, such as "yes", goes on with the message before it. */
function readingsFor({ vocabulary }: CataloguedTool, { history, current, tools }: Conversation): Reading[] {
  const last = history.at(-1);
  const isOpen =
    last && ASKS_BACK.test(last.reply ?? '') && !callsIn(last, tools).some(({ effect }) => effect === 'write');
  return (isOpen ? [last, current] : [current]).map(({ message, context }) =>
    readingOf(message, context ?? current.context!, vocabulary),
  );
}

interface Background {
  /** The tool's successful calls for earlier messages. */
  made: PastCall[];
  /** The conversation is about this toolset: it has been used, or there is nothing else that it could be about. */
  isSubject: boolean;
  /** The user has given or been given a text, and the reply gives one back. */
  editsText: boolean;
}

function callsFor(
  tool: CataloguedTool,
  reading: Reading,
  { made, isSubject, editsText }: Background,
  { current }: Conversation,
): boolean {
  const { core, cues, done = [], checks } = tool.guide!;
  const files = current.context!.files ?? [];
  if (checks?.picture && files.some(({ picture }) => picture)) return true;
  if (ASKS_FOR_TEXT.test(reading.text)) return false;

  const clauses = declarativesIn(reading).filter(({ text }) => !THANKS.test(text));
  const statesNumber = amountsIn({ ...reading, clauses }).length > 0;
  if (checks?.amounts && statesNumber && (core || !cues)) return true;
  // The user may only be mentioning what was done: "that order was quick".
  const actsOnWhatExists = cues && (checks?.changes || tool.destructive);
  if (made.length > 0 && !actsOnWhatExists && !statesNumber && !wantsAnother(reading)) return false;

  const text = [...clauses.map((clause) => clause.text), ...files.map(({ name }) => fold(name))].join('\n');
  const holds = (word: string): boolean => holdsWord(text, fold(word));
  const nameWords = tool.name.split(/[_-]|(?<=[a-z])(?=[A-Z])/).filter(({ length }) => length > 2);
  if (!cues) return [...nameWords, ...done].some(holds);
  if (nameWords.length > 0 && nameWords.every(holds)) return true;
  // A cue such as "change" can be said of anything, so it needs more evidence.
  const isAboutData = statesNumber || files.length > 0 || (!editsText && (isSubject || reading.times.length > 0));
  return isAboutData && cues.some(holds);
}
