import { everywhere, type Span } from '../text/pattern.js';
import type { When } from './when.js';

/** One kind of part of a time phrase. */
export interface Rule {
  pattern: RegExp;
  /** Takes the captured groups, with '' for one that did not take part. Null means that it is no time after all. */
  meaning: (...groups: string[]) => When | null;
  /** A weak part is a time only together with another: "2025" is one in "March 2025". */
  weak: boolean;
}

/** Where a rule matched, or several matches that have been joined. */
export interface Part extends Span {
  when: When;
  weak: boolean;
}

export const rule = (pattern: RegExp, meaning: Rule['meaning']): Rule => ({
  pattern: everywhere(pattern),
  meaning,
  weak: false,
});

export const weakRule = (pattern: RegExp, meaning: Rule['meaning']): Rule => ({
  ...rule(pattern, meaning),
  weak: true,
});
