import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ROOT } from '../support/environment.js';

const FENCED = /^ *```.*\n([^]*?)^ *```$/gm;

const read = (page: string) => readFileSync(resolve(ROOT, page), 'utf8');

export const proseOf = (page: string) => read(page).replace(FENCED, '');

/** The first block of code on the page that holds `text`. */
export function codeOf(page: string, text: string): string {
  const block = [...read(page).matchAll(FENCED)].find(([, code]) => code!.includes(text));
  if (!block) throw new Error(`${page} has no code with "${text}".`);
  return block[1]!;
}
