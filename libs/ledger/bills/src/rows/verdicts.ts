import type { Rule, Verdict } from '../layouts/layout.js';
import type { Line } from '../table/columns.js';
import type { Table } from '../table/table.js';

/** Columns that mean the same in any bill. */
const GENERAL_RULES: Rule[] = [
  { when: { 'Pending|Is pending': /^(?:true|yes|y|1|pending)$/i }, skip: 'not_paid' },
  { when: { 'Balance Impact': /^memo$/i }, skip: 'not_paid' },
  { when: { 'Type|Transaction Type': /^(?:pending|(?:pre-?|card )?authori[sz]ation|hold)$/i }, skip: 'not_paid' },
];

/** Only letters and digits are narrowed, since rules name Chinese punctuation as it is written. */
const FULL_WIDTH = /[０-９Ａ-Ｚａ-ｚ]+/g;

/** Gives what a table's rules say of each line. */
export function verdictsOf(table: Table): (line: Line) => Verdict {
  const rules = [...(table.layout?.rules ?? []), ...GENERAL_RULES]
    .map(({ when, ...verdict }) => ({ tests: Object.entries(when), said: Object.entries(verdict) }))
    .filter(({ tests }) => tests.every(([heading]) => table.placeOf(heading) >= 0));
  return (line) => {
    const verdict: Record<string, unknown> = {};
    const cell = (heading: string): string =>
      table.under(line, heading).replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
    for (const { tests, said } of rules) {
      if (!tests.every(([heading, pattern]) => pattern.test(cell(heading)))) continue;
      const fill = (_: string, name: string): string =>
        tests.map(([heading, pattern]) => pattern.exec(cell(heading))?.groups?.[name]).find(Boolean) ??
        table.under(line, name);
      for (const [field, value] of said) {
        verdict[field] ??= typeof value === 'string' ? value.replace(/\{(.+?)\}/g, fill).trim() : value;
      }
    }
    return verdict;
  };
}
