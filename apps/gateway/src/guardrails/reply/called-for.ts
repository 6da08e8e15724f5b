import { amountsIn, declarativesIn, fold, holdsWord, type Reading, readingOf, wantsAnother } from '#language';
import type { CataloguedTool } from '../../catalogue/catalogue.js';
import { callsIn, type Conversation, type PastCall } from '../evidence.js';

/** The reply to these is a text, in which "I've removed…" may well be true. */
const ASKS_FOR_TEXT =
  /草拟|起草|拟一|写[一个封份段条]|翻译|润色|改写|\b(?:draft|compose|translate|rephrase|reword|rewrite|proofread|write (?:me |up )?(?:an?|the|some))\b/;
const THANKS = /^\s*(?:谢谢|多谢|感谢|thanks?\b|thx\b)/;
const ASKS_BACK = /[?？吗]/;

/** The tools whose `done` words a reply is checked for. There are none unless the message called for such a write. */
export function toolsToCheck(conversation: Conversation): CataloguedTool[] {
  const offered = [...conversation.tools.values()].filter((tool) => tool.offered);
  const declaring = offered.filter(({ effect, guide }) => effect === 'write' && guide?.done);
  if (declaring.length === 0) return [];
  const isAlone = offered.every(({ toolset }) => toolset === declaring[0]!.toolset);
  const calls = callsIn(conversation.current, conversation.tools);
  const past = conversation.history.flatMap((exchange) => callsIn(exchange, conversation.tools));

  const calledFor = declaring.filter((tool) => {
    const isOwn = (call: PastCall): boolean => call.tool?.toolset === tool.toolset;
    if (calls.some(({ name }) => name === tool.name)) return true;
    // The model took the message to be for another toolset, so its reply is about that.
    if (calls.some((call) => call.tool && !isOwn(call))) return false;
    const made = past.filter(({ name, result }) => name === tool.name && result.success);
    const isSubject = isAlone || [...past, ...calls].some(isOwn);
    return readingsFor(tool, conversation).some((reading) =>
      callsFor(tool, reading, { made, isSubject }, conversation),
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
  /** The conversation is about this toolset: it has been used, or no other is on offer. */
  isSubject: boolean;
}

function callsFor(
  tool: CataloguedTool,
  reading: Reading,
  { made, isSubject }: Background,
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
  // Cues such as "change" are loose, so beside other toolsets they need more to go on.
  return cues.some(holds) && (isSubject || statesNumber || reading.times.length > 0 || files.length > 0);
}
