import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Entry {
  type: string;
  amount: string | number;
  date: string;
  currency?: string;
}

interface Row {
  text: string;
  /** The day in the row's zone at its `now`. */
  today: string;
}

export interface DateRow extends Row {
  start: string | null;
  end: string | null;
  amount?: number;
}

export interface UtteranceRow extends Row {
  expect: { creates?: Entry[]; read?: string; start?: string; end?: string };
}

const FOLDER = 'test/cases';

export const filesOf = (kind: 'dates' | 'utterances'): string[] =>
  readdirSync(FOLDER).filter((name) => name.startsWith(kind));

export function rowsOf<T extends Row>(file: string): T[] {
  return readFileSync(join(FOLDER, file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((row) => ({ ...row, today: new Date(row.now).toLocaleDateString('sv', { timeZone: row.zone }) }));
}
