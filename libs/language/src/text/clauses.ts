import type { Span } from './pattern.js';

export interface Clause extends Span {
  /** The punctuation or conjunction before it; empty for the first. */
  opener: string;
}

const BREAK = /[，,。;!?、\n]|\.(?= |$)|\b(?:and then|and|then|but)\b|然后|另外|但是|不过|顺便/g;

/** Splits a text whose times and numbers are blanked, so that their own commas and dots break nothing. */
export function splitClauses(blanked: string): Clause[] {
  const clauses: Clause[] = [];
  let from = 0;
  let opener = '';
  for (const { 0: mark, index } of [...blanked.matchAll(BREAK), { 0: '', index: blanked.length }]) {
    if (blanked.slice(from, index).trim()) {
      clauses.push({ from, to: index, opener });
      opener = '';
    }
    opener ||= mark;
    from = index + mark.length;
  }
  return clauses;
}
