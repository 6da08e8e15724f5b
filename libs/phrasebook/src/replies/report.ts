import { z } from 'zod';
import type { Args } from '#contracts';
import type { Outcome } from '../conversation.js';
import type { Item } from '../step.js';
import { say } from './sayings.js';

const TOP_CATEGORIES = 5;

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

/** The gateway may have cut a long result, so each row is checked on its own. */
const rowsOf = <T>(schema: z.ZodType<T>, rows: unknown): T[] =>
  (Array.isArray(rows) ? rows : []).flatMap((row) => schema.safeParse(row).data ?? []);

export const itemsIn = (result: Args): Item[] => rowsOf(item, result.items ?? [result.item]);

function format({ amount, currency, type }: { amount: number; currency: string; type: string }): string {
  const sign = type === 'income' || type === 'refund' ? '+' : '';
  return sign + new Intl.NumberFormat('zh-CN', { style: 'currency', currency }).format(amount);
}

export const itemLines = (items: Item[]): string[] =>
  items.map((entry) => `${entry.date}  ${entry.title}  ${format(entry)}  (${entry.category})`);

function details({ name, result }: Outcome): string[] {
  if (name === 'list_items') return itemLines(itemsIn(result));
  const categories = rowsOf(categoryTotal, result.byCategory);
  return categories.length > 1
    ? categories.slice(0, TOP_CATEGORIES).map((row) => `${row.category}  ${format(row)}`)
    : [];
}

/** The reply to a message whose tools have run: each result's own line, with the rows that it found. */
export function report(outcomes: Outcome[], chinese: boolean): string {
  // A look-up that only served a correction is not worth showing.
  const shown = /^(?:update|delete)_item$/.test(outcomes.at(-1)?.name ?? '') ? outcomes.slice(-1) : outcomes;
  return shown
    .flatMap((outcome) => [
      typeof outcome.result.message === 'string' ? outcome.result.message : say('noMessage', chinese),
      ...details(outcome),
    ])
    .join('\n');
}
