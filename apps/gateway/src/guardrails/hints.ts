import type { MessageContext } from '#contracts';
import { amountHints, type Reading, readingOf, timeHints } from '#language';
import type { CataloguedTool } from '../catalogue/catalogue.js';

const takesDates = ({ grounding: { day, start, month } }: CataloguedTool): boolean => Boolean(day ?? start ?? month);

const takesAmounts = ({ grounding, guide }: CataloguedTool): boolean =>
  Boolean(grounding.amount ?? guide?.checks?.amounts);

/** Adds what the message's dates and amounts mean, where one of these tools declares that it takes them. */
export function withHints(message: string, context: MessageContext, tools: CataloguedTool[]): MessageContext {
  const read = ({ vocabulary }: CataloguedTool): Reading => readingOf(message, context, vocabulary);
  const times = hintsOf(tools, takesDates, (tool) => timeHints(read(tool)));
  const amounts = hintsOf(tools, takesAmounts, (tool) => amountHints(read(tool)));
  if (times.length + amounts.length === 0) return context;
  return { ...context, ...(times.length > 0 && { times }), ...(amounts.length > 0 && { amounts }) };
}

/**
 * Each toolset reads the message with its own vocabulary, so "4K" may be 4000 to one and a name to another. A hint that
 * they do not all share names the tools that it holds for.
 */
function hintsOf<Hint extends object>(
  tools: CataloguedTool[],
  takesHints: (tool: CataloguedTool) => boolean,
  hintsFor: (tool: CataloguedTool) => Hint[],
): Hint[] {
  const takers = tools.filter(takesHints);
  if (takers.length === 0) return [];
  const oneOfEach = new Map(tools.map((tool) => [tool.toolset, tool]));
  const readers = new Map<string, { hint: Hint; toolsets: string[] }>();
  for (const [toolset, tool] of oneOfEach) {
    for (const hint of hintsFor(tool)) {
      const key = JSON.stringify(hint);
      readers.set(key, { hint, toolsets: [...(readers.get(key)?.toolsets ?? []), toolset] });
    }
  }
  return [...readers.values()].flatMap(({ hint, toolsets }) => {
    if (toolsets.length === oneOfEach.size) return [hint];
    const names = takers.filter(({ toolset }) => toolsets.includes(toolset)).map(({ name }) => name);
    return names.length > 0 ? [{ ...hint, onlyForTools: names.join(' ') }] : [];
  });
}

/** The parts of a message's context that none of these tools has asked for. Earlier messages may hold them. */
export function unwantedContext(tools: CataloguedTool[]): (keyof MessageContext)[] {
  const wanted = {
    times: takesDates,
    amounts: takesAmounts,
    currency: ({ guide }: CataloguedTool) => guide?.showCurrency,
  };
  return (Object.keys(wanted) as (keyof typeof wanted)[]).filter((part) => !tools.some(wanted[part]));
}
