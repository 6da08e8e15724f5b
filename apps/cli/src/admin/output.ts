import { Option } from 'commander';
import { printable } from '../printable.js';

export interface OutputOptions {
  json?: boolean;
}

export const jsonOption = (): Option => new Option('--json', "print the gateway's answer as JSON");

export function print({ json }: OutputOptions, answer: unknown, text: string): void {
  console.log(json ? JSON.stringify(answer, null, 2) : printable(text));
}

/** Columns are padded by length, so free text, whose width on screen may differ, belongs in the last. */
export function table<Row>(rows: Row[], columns: Record<string, (row: Row) => string>): string {
  const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row).replace(/\s+/g, ' ')));
  const lines = [Object.keys(columns), ...cells];
  const widths = Object.keys(columns).map((_, at) => lines.reduce((most, line) => Math.max(most, line[at]!.length), 0));
  const pad = (line: string[]): string => line.map((cell, at) => cell.padEnd(widths[at]!)).join('  ');
  return lines.map((line) => pad(line).trimEnd()).join('\n');
}

export const shownOnce = (apiKey: string): string => `API key, shown only this once:\n${apiKey}`;
