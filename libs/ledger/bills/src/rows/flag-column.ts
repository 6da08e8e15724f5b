import type { Side } from '../cells/number.js';
import type { Line } from '../table/columns.js';
import { textOf } from '../table/sheet.js';
import type { Table } from '../table/table.js';

export function flagIn({ cells }: Line, at: number): Side | undefined {
  const flag = /^(?:(cr)|dr)\.?$/i.exec(textOf(cells[at]));
  return flag ? (flag[1] ? 'in' : 'out') : undefined;
}

/** Cards mark only their credits, with `CR` in a column that is otherwise empty and often has no name. */
export function flagColumnOf({ lines, columns, isSplit, layout }: Table): number | undefined {
  if (isSplit || layout) return undefined;
  const isEmpty = ({ cells }: Line, at: number): boolean => textOf(cells[at]) === '';
  const holdsFlags = (at: number): boolean =>
    lines.every((line) => isEmpty(line, at) || flagIn(line, at)) &&
    lines.some((line) => isEmpty(line, at)) &&
    lines.some((line) => !isEmpty(line, at));
  // Elsewhere, CR may be Costa Rica.
  const places = [columns.amount[0]! + 1, columns.amount[0]! - 1, ...columns.direction, ...columns.kind];
  return places.find((at) => at >= 0 && holdsFlags(at));
}
