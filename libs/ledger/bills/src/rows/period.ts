import type { BillRow, Period } from '../bill.js';
import type { Table } from '../table/table.js';

/** The days that a table says it covers, widened to those on which its rows were booked. */
export function periodOf({ sheet }: Table, rows: BillRow[]): Period | undefined {
  const days = new Set(sheet.period ? [sheet.period.first, sheet.period.last] : []);
  for (const { date, bookedOn = date } of rows) days.add(bookedOn);
  const sorted = [...days].sort();
  return sorted.length > 0 ? { first: sorted[0]!, last: sorted.at(-1)! } : undefined;
}
