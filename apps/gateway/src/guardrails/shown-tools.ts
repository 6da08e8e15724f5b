import type { ToolEntry } from '#contracts';
import { type Exchange, MORE_TOOLS, type Question, type Shown, type ToolChooser } from '../model/index.js';
import { ToolSearch } from './tool-search.js';

/** The most tools that OpenAI's API takes in one request. */
const MAX_TOOLS = 128;
/** In a JSON plan or after an overflow, toolsets that name no core are shown whole only up to this many tools in all. */
const MAX_TOOLS_WHEN_TIGHT = 20;
/** Tools of no more characters than this are never narrowed. */
const FEW_TOOLS_CHARS = 6000;
/** Each added tool misses a hosted model's cache. So past this share of all tools' characters, the rest come at once. */
const MAX_SHARE_WHEN_HOSTED = 1 / 3;
const MAX_MATCHES = 8;
const MAX_SEARCHES = 2;
const RECENT_MESSAGES = 3;
const MAX_LISTED_NAMES_CHARS = 400;

type Situation = Pick<Question, 'tools' | 'briefs' | 'history' | 'current'> & {
  /** The model is a provider's, which has room for every tool and charges little for a cached prompt. */
  isHosted?: boolean;
};

interface ToolIndex {
  core: ToolEntry[];
  /** The tools that are shown only when called for. */
  held: Map<string, ToolEntry>;
  search: ToolSearch;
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

  const found = searches.flatMap((words) => index.search.byKeywords(words).slice(0, MAX_MATCHES));
  const needed = new Set([...calledFor(index, question), ...found]);
  const all = [...new Set([...(hasOverflowed ? [] : shownBefore(index, question)), ...needed])];
  // Past the limit, the oldest tools that this message does not need are dropped.
  const room = MAX_TOOLS - core.length;
  const dropped = all.filter((tool) => !needed.has(tool)).slice(0, Math.max(0, all.length - room));
  const added = all.filter((tool) => !dropped.includes(tool)).slice(0, room);
  const showsAll =
    question.isHosted &&
    !isTight &&
    held.size <= room &&
    added.length > 0 &&
    charsOf([...core, ...added]) > charsOf(question.tools) * MAX_SHARE_WHEN_HOSTED;
  return {
    core: searches.length < MAX_SEARCHES ? core : core.slice(0, -1),
    added: showsAll ? [...held.values()] : added,
  };
}

const charsOf = (tools: ToolEntry[]): number =>
  JSON.stringify(tools.map(({ name, description, parameters }) => [name, description, parameters])).length;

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
  const matched = new Set(index.search.byMessage(texts.join('\n')).slice(0, MAX_MATCHES));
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
  const declared = tools.filter(({ guide }) => guide?.core);
  const narrowed = new Set(
    briefs.flatMap((brief) => (declared.some(({ name }) => brief.tools.includes(name)) ? brief.tools : [])),
  );
  const others = tools.filter(({ name }) => !narrowed.has(name));
  // Where some tools are held back, room is left for `load_more_tools` and for what it finds.
  const room = tools.length <= MAX_TOOLS ? MAX_TOOLS : MAX_TOOLS - 1 - MAX_MATCHES;
  const othersFit = others.length <= (isTight ? MAX_TOOLS_WHEN_TIGHT : room - declared.length);
  const isWhole = charsOf(tools) <= FEW_TOOLS_CHARS && tools.length <= MAX_TOOLS;
  const core = isWhole ? tools : [...declared, ...(othersFit ? others : [])].slice(0, room);
  const held = tools.filter((tool) => !core.includes(tool));

  return {
    core: held.length > 0 ? [...core, moreToolsFor(held)] : core,
    held: new Map(held.map((tool) => [tool.name, tool])),
    search: new ToolSearch(held),
  };
}

function moreToolsFor(held: ToolEntry[]): ToolEntry {
  let room = MAX_LISTED_NAMES_CHARS;
  const guidedFirst = held.toSorted((a, b) => Number(!a.guide) - Number(!b.guide));
  const names = guidedFirst.map(({ name }) => name).filter((name) => (room -= name.length + 1) >= 0);
  const more = held.length > names.length ? ` and ${held.length - names.length} more` : '';
  return { ...MORE_TOOLS, description: `${MORE_TOOLS.description} They are: ${names.join(' ')}${more}.` };
}
