import type { ColumnChoices } from '../bill.js';
import { MAX_ROWS_ABOVE_HEADER } from '../limits.js';
import type { Role } from '../table/column-names.js';
import { placeAmong } from '../table/columns.js';
import { fold, type Header, isUsable, MAX_COLUMNS, toHeader } from '../table/find-header.js';
import { type Cell, textOf } from '../table/sheet.js';
import { LAYOUTS } from './all.js';
import type { Layout } from './layout.js';

const MONEY: Role[] = ['amount', 'debit', 'credit'];

export function layoutOf(names: string[]): Layout | undefined {
  const folded = names.map(fold);
  return LAYOUTS.find(({ headings }) => headings.every((heading) => placeAmong(folded, heading) >= 0));
}

/** The header of a layout whose date or amount the general reader does not find. */
export function layoutHeader(rows: Cell[][], choices: ColumnChoices = {}): Header | undefined {
  for (const [index, cells] of rows.slice(0, MAX_ROWS_ABOVE_HEADER).entries()) {
    const names = cells.slice(0, MAX_COLUMNS).map(textOf);
    const layout = layoutOf(names);
    const header = layout && toHeader(names, index, choices);
    if (header && isUsable({ ...header, columns: columnsUnder(layout, header, choices) })) return header;
  }
  return undefined;
}

/** The user's choices overrule the layout, which overrules the general reader. */
export function columnsUnder(
  layout: Layout | undefined,
  header: Header,
  choices: ColumnChoices = {},
): Header['columns'] {
  const columns = { ...header.columns };
  const folded = header.names.map(fold);
  const chosen = Object.entries(choices).flatMap(([role, choice]) => (choice ? (role as Role) : []));
  if (chosen.some((role) => MONEY.includes(role))) chosen.push(...MONEY);
  for (const [role, headings] of Object.entries(layout?.columns ?? {}) as [Role, string[]][]) {
    const found = headings.map((heading) => placeAmong(folded, heading)).filter((at) => at >= 0);
    if (!chosen.includes(role) && (found.length > 0 || headings.length === 0)) columns[role] = found;
  }
  return columns;
}
