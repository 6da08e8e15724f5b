/** A stretch of a message, as offsets; `to` is exclusive. */
export interface Span {
  from: number;
  to: number;
}

/**
 * A template tag for long expressions: white space is dropped, `~` is a short gap of spaces, and another expression
 * can be put inside. Every repeat in this library is bounded, which is what keeps matching linear.
 */
export function pattern(strings: TemplateStringsArray, ...parts: (RegExp | string)[]): RegExp {
  const pieces = strings.raw.map((piece) => piece.replace(/\s+/g, '').replaceAll('~', ' {0,3}'));
  const sources = parts.map((part) => `(?:${typeof part === 'string' ? part : part.source})`);
  return new RegExp(String.raw({ raw: pieces }, ...sources));
}

/** Any one of the space-separated words, longest first. `_` is a space within a word. */
export function anyOf(words: string): RegExp {
  const sorted = words
    .trim()
    .split(/\s+/)
    .sort((a, b) => b.length - a.length);
  return new RegExp(sorted.join('|').replaceAll('_', ' '));
}

/** The signs that Unicode lists as units before a number. Written out, since these patterns have no `u` flag. */
export const UNIT_SIGN = new RegExp(`[${String.fromCharCode(...Array(0x2100).keys()).replace(/\P{Sc}/gu, '')}]`);

export const everywhere = (expression: RegExp): RegExp => new RegExp(expression.source, 'g');

/** As `matchAll`, which copies its expression on each use, and for these long ones that costs more than matching. */
export function matchesOf(expression: RegExp, text: string): RegExpExecArray[] {
  const matches = [];
  expression.lastIndex = 0;
  for (let match; (match = expression.exec(text));) {
    matches.push(match);
    if (!match[0]) expression.lastIndex++;
  }
  return matches;
}

/** How far a guard looks to either side of a phrase. */
const REACH = 40;

export const textBefore = (text: string, at: number): string => text.slice(Math.max(0, at - REACH), at);

export const textAfter = (text: string, at: number): string => text.slice(at, at + REACH);

/** Stands for each character that has been taken out of a text, so that offsets stay valid. */
export const BLANK = '□';

/** The spans must be in order and apart. */
export function blankOut(text: string, spans: Span[], filler = BLANK): string {
  let result = '';
  let at = 0;
  for (const { from, to } of spans) {
    result += text.slice(at, from) + filler.repeat(to - from);
    at = to;
  }
  return result + text.slice(at);
}
