import { z } from 'zod';
import type { Args } from '#contracts';
import type { Conversation, Outcome } from '../conversation.js';
import type { Item } from '../step.js';
import { formatAmount } from './amounts.js';
import { say } from './sayings.js';

/** A summary's message already names this many categories or groups, so rows are added only past that. */
const CATEGORIES_NAMED = 3;
const GROUPS_NAMED = 7;
const MAX_ROWS = 31;
export const BY_CATEGORY =
  /按(?:分类|类别|类)|分类(?:看|统计|汇总|呢|$)|各个?(?:分类|类别|类)|\b(?:by|per|each) category|\bbreak (?:it|that) down|\bbreakdown/;

const SAVED = /[存攒][下了]|结余|\bsaved?\b/;

const money = { amount: z.number(), currency: z.string().length(3) };
const item = z.object({
  ...money,
  id: z.string(),
  title: z.string(),
  category: z.string(),
  date: z.string(),
  type: z.string(),
});
const categoryTotal = z.object({ ...money, category: z.string(), type: z.string() });
const groupTotal = z.object({ ...money, name: z.string(), average: z.number().optional() });
const savedTotal = z.object({ saved: z.number(), currency: money.currency });
const periodTotal = z.object({ period: z.string(), spent: z.number(), income: z.number(), currency: money.currency });

/** The gateway may have cut a long result, so each row is checked on its own. */
const rowsOf = <T>(schema: z.ZodType<T>, rows: unknown): T[] =>
  (Array.isArray(rows) ? rows : []).flatMap((row) => schema.safeParse(row).data ?? []);

/** The entries in a list, in a write's result, or in a history as its changes left them. */
export const itemsIn = ({ items, item: one, changes }: Args): Item[] =>
  changes ? rowsOf(z.object({ after: item }), changes).map(({ after }) => after) : rowsOf(item, items ?? [one]);

function format(
  { amount, currency, type }: { amount: number; currency: string; type: string },
  locale: string,
): string {
  return (type === 'income' || type === 'refund' ? '+' : '') + formatAmount(amount, currency, locale);
}

export const itemLines = (items: Item[], locale: string): string[] =>
  items.map((entry) => `${entry.date}  ${entry.title}  ${format(entry, locale)}  (${entry.category})`);

function breakdown({ args, result }: Outcome, { locale, current }: Conversation): string[] {
  const type = args.type === 'income' ? 'income' : 'expense';
  const periods = rowsOf(periodTotal, result.byPeriod).slice(-MAX_ROWS);
  if (periods.length > 1) {
    return periods.map(
      ({ period, spent, income, currency }) =>
        `${period}  ${format({ amount: type === 'income' ? income : spent, currency, type }, locale)}`,
    );
  }

  const groups = rowsOf(groupTotal, result.byGroup).slice(0, MAX_ROWS);
  if (result.byGroup) {
    const rows = groups.length > GROUPS_NAMED ? groups : [];
    return rows.map((row) => `${row.name}  ${format({ ...row, amount: row.average ?? row.amount, type }, locale)}`);
  }

  // A transfer is neither spent nor earned.
  const categories = rowsOf(categoryTotal, result.byCategory)
    .filter((row) => row.type !== 'transfer')
    .slice(0, MAX_ROWS);
  const isWanted = categories.length > CATEGORIES_NAMED || BY_CATEGORY.test(current.message.toLowerCase());
  return isWanted ? categories.map((row) => `${row.category}  ${format(row, locale)}`) : [];
}

/** What was saved, if the user asked. A summary's message gives only income and spending. */
function savings({ totals }: Args, { chinese, locale, current }: Conversation): string[] {
  const rows = SAVED.test(current.message.toLowerCase()) ? rowsOf(savedTotal, totals) : [];
  const label = chinese ? '结余（收入减支出）' : 'Saved (income less spending)';
  return rows.map(({ saved, currency }) => `${label}  ${formatAmount(saved, currency, locale)}`);
}

function linesOf(outcome: Outcome, conversation: Conversation): string[] {
  const { name, result } = outcome;
  const { chinese, locale } = conversation;
  const message = typeof result.message === 'string' ? result.message : say('noMessage', chinese);
  const rows = name === 'list_items' ? itemLines(itemsIn(result), locale) : [];
  // The rest of a list's message would repeat some of these rows.
  return rows.length > 0
    ? [message.split(/(?<=。)|(?<=\.) /)[0]!, ...rows]
    : [...savings(result, conversation), message, ...breakdown(outcome, conversation)];
}

/** The reply to a message whose tools have run: each result's own line, with the rows that it found. */
export function report(conversation: Conversation): string {
  // Any round before the last only looked things up for it.
  const outcomes = conversation.current.rounds.at(-1) ?? [];
  return outcomes.flatMap((outcome) => linesOf(outcome, conversation)).join('\n');
}
