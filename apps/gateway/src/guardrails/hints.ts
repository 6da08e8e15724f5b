import type { MessageContext } from '#contracts';
import { amountHints, amountsIn, readingOf, timeHints } from '#language';
import type { CataloguedTool } from '../catalogue/catalogue.js';

const takesDates = ({ grounding: { day, start, month } }: CataloguedTool): boolean => Boolean(day ?? start ?? month);

const takesAmounts = ({ grounding, guide }: CataloguedTool): boolean =>
  Boolean(grounding.amount ?? guide?.checks?.amounts);

/** Adds what the message's dates and amounts mean, where one of these tools declares that it takes them. */
export function withHints(message: string, context: MessageContext, tools: CataloguedTool[]): MessageContext {
  const dated = tools.find(takesDates);
  const times = dated ? timeHints(readingOf(message, context, dated.vocabulary)) : [];
  const amounts = amountHintsFor(message, context, tools);
  if (times.length + amounts.length === 0) return context;
  return { ...context, ...(times.length > 0 && { times }), ...(amounts.length > 0 && { amounts }) };
}

function amountHintsFor(
  message: string,
  context: MessageContext,
  tools: CataloguedTool[],
): NonNullable<MessageContext['amounts']> {
  const tool = tools.find(takesAmounts);
  if (!tool) return [];
  const hints = amountHints(readingOf(message, context, tool.vocabulary));
  if (hints.length === 0 || tools.every(({ toolset }) => toolset === tool.toolset)) return hints;
  // The message may be for another toolset, to which "4K" is no 4000. So only values that need no vocabulary are told.
  const plainValues = amountsIn(readingOf(message, context)).map(({ value }) => value);
  return hints.filter(({ value }) => plainValues.includes(value));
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
