import type { ToolEntry } from '#contracts';
import { fold, holdsWord } from '#language';
import { type Exchange, MORE_TOOLS, type Question, type Shown, type ToolChooser } from '../model/index.js';

/** The most tools that OpenAI's API takes in one request. */
const MAX_TOOLS = 128;
/** In a JSON plan or after an overflow, toolsets that name no core are shown whole only up to this many tools in all. */
const MAX_TOOLS_WHEN_TIGHT = 20;
/** Tools of no more characters than this are never narrowed. */
const FEW_TOOLS_CHARS = 6000;
const MAX_MATCHES = 8;
const MAX_SEARCHES = 2;
const RECENT_MESSAGES = 3;
const MAX_LISTED_NAMES_CHARS = 400;
/** A word that more tools than this have is too common to match on. */
const COMMON_IN = 8;

type Situation = Pick<Question, 'tools' | 'briefs' | 'history' | 'current'>;

interface ToolIndex {
  core: ToolEntry[];
  /** The tools that are shown only when called for. */
  held: Map<string, ToolEntry>;
  /** For each word, the held tools whose name or description has it. */
  byWord: Map<string, ToolEntry[]>;
  /** Each held tool's name and cues, folded. */
  cued: { tool: ToolEntry; name: string; cues: string[] }[];
}

const indexes = { roomy: new WeakMap<ToolEntry[], ToolIndex>(), tight: new WeakMap<ToolEntry[], ToolIndex>() };

/**
 * All tools are shown, unless a toolset names a core or they are too many. A tool that was added stays, and new ones
 * go at the end, so that providers' caches hit.
 */
export const toolChooserOf =
  (question: Situation): ToolChooser =>
  (needs) =>
    shownTools(question, needs);

function shownTools(question: Situation, { searches, isPlan, hasOverflowed }: Parameters<ToolChooser>[0]): Shown {
  const isTight = isPlan || hasOverflowed;
  const known = isTight ? indexes.tight : indexes.roomy;
  if (!known.has(question.tools)) known.set(question.tools, indexOf(question, isTight));
  const index = known.get(question.tools)!;
  const { core, held } = index;
  if (held.size === 0) return { core, added: [] };

  const needed = new Set([...calledFor(index, question), ...searches.flatMap((words) => matching(index, words, true))]);
  const all = [...new Set([...(hasOverflowed ? [] : shownBefore(index, question)), ...needed])];
  // Past the limit, the oldest tools that this message does not need are dropped.
  const room = MAX_TOOLS - core.length;
  const dropped = all.filter((tool) => !needed.has(tool)).slice(0, Math.max(0, all.length - room));
  const added = all.filter((tool) => !dropped.includes(tool)).slice(0, room);
  return { core: searches.length < MAX_SEARCHES ? core : core.slice(0, -1), added };
}

function shownBefore(index: ToolIndex, { history, current }: Situation): ToolEntry[] {
  const stored = [...history, current].findLast(({ shownTools: names }) => names)?.shownTools ?? [];
  // Nothing is stored for history that a client keeps, so its messages are matched again, in order.
  const given = history.filter(({ context }) => context === null);
  return [
    ...given.flatMap((exchange, at) =>
      calledFor(index, { history: given.slice(Math.max(0, at - 1), at), current: exchange }),
    ),
    ...stored.flatMap((name) => index.held.get(name) ?? []),
  ];
}

function calledFor(index: ToolIndex, { history, current }: Pick<Question, 'history' | 'current'>): ToolEntry[] {
  const recent = history.slice(-RECENT_MESSAGES);
  const usedBefore = recent.flatMap(namesCalledIn);
  const used = new Set([...usedBefore, ...namesCalledIn(current)]);
  // A client that keeps the history sends no calls, so any tool may have been called there.
  const mayBeAny = recent.some(({ context }) => context === null);
  // An answer to the model's question, such as "the blue one", names no tool itself.
  const unanswered = history.slice(-1).filter(({ rounds }) => rounds.length === 0);
  const texts = [...unanswered, current].flatMap(({ message, context }) => [
    message,
    ...(context?.files ?? []).map(({ name }) => name),
  ]);
  const matched = new Set(matching(index, texts.join('\n'), false));
  return [...index.held.values()].filter(
    (tool) =>
      matched.has(tool) ||
      used.has(tool.name) ||
      (tool.guide?.follows ?? []).some((name) => mayBeAny || usedBefore.includes(name)),
  );
}

const namesCalledIn = ({ rounds }: Exchange): string[] =>
  rounds.flatMap(({ assistant }) => assistant.calls.map(({ name }) => name));

function indexOf({ tools, briefs }: Situation, isTight: boolean): ToolIndex {
  const areFew = (some: ToolEntry[]): boolean =>
    JSON.stringify(some.map(({ name, description, parameters }) => [name, description, parameters])).length <=
    FEW_TOOLS_CHARS;
  const declared = tools.filter(({ guide }) => guide?.core);
  const narrowed = new Set(
    briefs.flatMap((brief) => (declared.some(({ name }) => brief.tools.includes(name)) ? brief.tools : [])),
  );
  const others = tools.filter(({ name }) => !narrowed.has(name));
  // Where some tools are held back, room is left for `load_more_tools` and for what it finds.
  const room = tools.length <= MAX_TOOLS ? MAX_TOOLS : MAX_TOOLS - 1 - MAX_MATCHES;
  const othersFit = others.length <= (isTight ? MAX_TOOLS_WHEN_TIGHT : room - declared.length);
  const isWhole = areFew(tools) && tools.length <= MAX_TOOLS;
  const core = isWhole ? tools : [...declared, ...(othersFit ? others : [])].slice(0, room);
  const held = tools.filter((tool) => !core.includes(tool));

  const byWord = new Map<string, ToolEntry[]>();
  for (const tool of held) {
    for (const word of wordsOf(`${tool.name} ${tool.description}`))
      byWord.set(word, [...(byWord.get(word) ?? []), tool]);
  }
  const cued = held.map((tool) => ({ tool, name: fold(tool.name), cues: (tool.guide?.cues ?? []).map(fold) }));
  return {
    core: held.length > 0 ? [...core, moreToolsFor(held)] : core,
    held: new Map(held.map((tool) => [tool.name, tool])),
    byWord,
    cued,
  };
}

function moreToolsFor(held: ToolEntry[]): ToolEntry {
  let room = MAX_LISTED_NAMES_CHARS;
  const guidedFirst = held.toSorted((a, b) => Number(!a.guide) - Number(!b.guide));
  const names = guidedFirst.map(({ name }) => name).filter((name) => (room -= name.length + 1) >= 0);
  const more = held.length > names.length ? ` and ${held.length - names.length} more` : '';
  return { ...MORE_TOOLS, description: `${MORE_TOOLS.description} They are: ${names.join(' ')}${more}.` };
}

/** The best few by score. A tool's full name or cue counts most, then a word of its name, then one of its description. */
function matching({ cued, byWord }: ToolIndex, text: string, isSearch: boolean): ToolEntry[] {
  const folded = fold(text);
  const scores = new Map<ToolEntry, number>();
  const add = (tool: ToolEntry, score: number): unknown => scores.set(tool, (scores.get(tool) ?? 0) + score);
  for (const { tool, name, cues } of cued) {
    if (folded.includes(name)) add(tool, 100);
    if (cues.some((cue) => holdsWord(folded, cue))) add(tool, 10);
  }
  for (const word of wordsOf(text)) {
    const tools = byWord.get(word) ?? [];
    if (tools.length > COMMON_IN && !isSearch) continue;
    // A toolset that gives cues has said which words in a message count.
    for (const tool of tools.filter(({ guide }) => isSearch || !guide?.cues))
      add(tool, /^[^a-z]/.test(word) || wordsOf(tool.name).has(word) ? 2 : 1);
  }
  const ranked = [...scores].filter(([, score]) => isSearch || score > 1).sort(([, a], [, b]) => b - a);
  return ranked.slice(0, MAX_MATCHES).map(([tool]) => tool);
}

/** The first five letters of each longer word, which is stemming enough here, and each pair of Chinese characters. */
function wordsOf(text: string): Set<string> {
  const spaced = fold(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const latin = (spaced.match(/[a-z]{3,}/g) ?? []).filter(
    (word) => !/^(?:the|and|for|with|that|this|from|was|are|its|one)$/.test(word),
  );
  const pairs = [...spaced.matchAll(/(?=(\p{sc=Han}{2}))/gu)].map(([, pair]) => pair!);
  return new Set([...latin.map((word) => word.replace(/s$/, '').slice(0, 5)), ...pairs]);
}
