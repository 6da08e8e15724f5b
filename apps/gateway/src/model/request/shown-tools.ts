import type { ToolEntry } from '#contracts';
import { fold, holdsWord } from '#language';
import type { Exchange, Question } from '../types.js';

/** Tools of this many characters are few enough to be shown whole. */
const FEW_TOOLS_CHARS = 6000;
/** Toolsets that name no core are shown whole, as long as they have no more tools than this between them. */
const MAX_UNGUIDED = 20;
const MAX_MATCHES = 8;
const MAX_SEARCHES = 2;
const RECENT_MESSAGES = 3;
const LISTED_NAMES_CHARS = 400;
/** A word in more tools than this tells none of them apart. */
const COMMON_IN = 8;

/** `core` is the same in every request. `called` is what this conversation calls for. */
export interface Shown {
  core: ToolEntry[];
  called: ToolEntry[];
}

/** The gateway answers this tool itself, by showing more. */
export const MORE_TOOLS: ToolEntry = {
  name: 'load_more_tools',
  description: 'Shows other tools, when none here fits.',
  parameters: {
    type: 'object',
    properties: { words: { type: 'string', description: 'Their names, or English keywords.' } },
    required: ['words'],
  },
  ...{ effect: 'read', destructive: false, approval: false, offered: true, grounding: {}, revision: '' },
};

interface Shelf {
  core: ToolEntry[];
  held: ToolEntry[];
  /** For each word, the held tools whose name or description has it. */
  byWord: Map<string, ToolEntry[]>;
  /** Each held tool's name and cues, folded once and not for every message. */
  signs: { tool: ToolEntry; name: string; cues: string[] }[];
}

const shelves = new WeakMap<ToolEntry[], Shelf>();

/** A small model chooses badly among many tools, and every model is paid for by the token. */
export function shownTools(question: Question, searches: string[]): Shown {
  if (!shelves.has(question.tools)) shelves.set(question.tools, shelfOf(question));
  const shelf = shelves.get(question.tools)!;
  const { core, held } = shelf;
  if (held.length === 0) return { core, called: [] };

  const recent = question.history.slice(-RECENT_MESSAGES);
  const usedBefore = recent.flatMap(namesCalledIn);
  const used = new Set([...usedBefore, ...namesCalledIn(question.current)]);
  // A client that keeps the history sends no calls, so any tool may have been called there.
  const mayBeAny = recent.some(({ context }) => context === null);
  // An answer to a question back, such as "the blue one", names no tool itself.
  const askedBack = question.history.slice(-1).filter(({ rounds }) => rounds.length === 0);
  const texts = [...askedBack, question.current].flatMap(({ message, context }) => [
    message,
    ...(context?.files ?? []).map(({ name }) => name),
  ]);
  const matched = new Set([
    ...matching(shelf, texts.join('\n'), false),
    ...searches.flatMap((words) => matching(shelf, words, true)),
  ]);
  const isCalled = (tool: ToolEntry): boolean =>
    matched.has(tool) ||
    used.has(tool.name) ||
    (tool.guide?.follows ?? []).some((name) => mayBeAny || usedBefore.includes(name));
  return { core: searches.length < MAX_SEARCHES ? core : core.slice(0, -1), called: held.filter(isCalled) };
}

const namesCalledIn = ({ rounds }: Exchange): string[] =>
  rounds.flatMap(({ assistant }) => assistant.calls.map(({ name }) => name));

function shelfOf({ tools, briefs }: Question): Shelf {
  const areFew = (some: ToolEntry[]): boolean =>
    JSON.stringify(some.map(({ name, description, parameters }) => [name, description, parameters])).length <=
    FEW_TOOLS_CHARS;
  const declared = tools.filter(({ guide }) => guide?.core);
  const chosen = new Set(
    briefs.flatMap((brief) => (declared.some(({ name }) => brief.tools.includes(name)) ? brief.tools : [])),
  );
  const others = tools.filter(({ name }) => !chosen.has(name));
  const core = areFew(tools) ? tools : [...declared, ...(others.length <= MAX_UNGUIDED ? others : [])];
  const held = tools.filter((tool) => !core.includes(tool));

  const byWord = new Map<string, ToolEntry[]>();
  for (const tool of held) {
    for (const word of wordsOf(`${tool.name} ${tool.description}`))
      byWord.set(word, [...(byWord.get(word) ?? []), tool]);
  }
  const signs = held.map((tool) => ({ tool, name: fold(tool.name), cues: (tool.guide?.cues ?? []).map(fold) }));
  return { core: held.length > 0 ? [...core, moreToolsFor(held)] : core, held, byWord, signs };
}

function moreToolsFor(held: ToolEntry[]): ToolEntry {
  let room = LISTED_NAMES_CHARS;
  const guidedFirst = held.toSorted((a, b) => Number(!a.guide) - Number(!b.guide));
  const names = guidedFirst.map(({ name }) => name).filter((name) => (room -= name.length + 1) >= 0);
  const more = held.length > names.length ? ` and ${held.length - names.length} more` : '';
  return { ...MORE_TOOLS, description: `${MORE_TOOLS.description} They are: ${names.join(' ')}${more}.` };
}

/** The best few by score. A tool's full name or cue counts most, then a word of its name, then one of its description. */
function matching({ signs, byWord }: Shelf, text: string, isSearch: boolean): ToolEntry[] {
  const folded = fold(text);
  const scores = new Map<ToolEntry, number>();
  const add = (tool: ToolEntry, score: number): unknown => scores.set(tool, (scores.get(tool) ?? 0) + score);
  for (const { tool, name, cues } of signs) {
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
