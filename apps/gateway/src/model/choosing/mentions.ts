import type { Named, NameRule, Names } from '#contracts';
import { fold, holdsWord } from '#language';
import { mentions } from '../request/plan-schema.js';

/** One of the user's own names, as a text mentions it. */
export interface Mention {
  named: Named;
  name: string;
  /** The whole name or alias that the text holds. Unset where it holds only a part of one. */
  said?: string;
}

export const nameOf = (named: Named): string => (typeof named === 'string' ? named : named.name);

/** The names of one kind that a text mentions. */
export function mentionsIn(text: string, all: Names[string]): Mention[] {
  const words = all.flatMap((named) => ownWords(named, all).map((word) => ({ named, word })));
  const whole = new Map<Named, string>();
  let rest = fold(text);
  // The longest go first, and use up their words: "Visa Gold" is then no mention of "Visa".
  for (const { named, word } of words.sort((a, b) => b.word.length - a.word.length)) {
    if (!holdsWord(rest, fold(word))) continue;
    whole.set(named, whole.get(named) ?? word);
    rest = rest.replaceAll(fold(word), ' ');
  }
  return all
    .filter((named) => whole.has(named) || mentions(rest, named))
    .map((named) => ({ named, name: nameOf(named), said: whole.get(named) }));
}

/** Its name, and those of its details that no other has, such as an alias. */
function ownWords(named: Named, all: Named[]): string[] {
  if (typeof named === 'string') return [named];
  const isShared = (word: string): boolean =>
    all.some((other) => other !== named && Object.values(other).flat().includes(word));
  return Object.values(named)
    .flat()
    .filter((word): word is string => typeof word === 'string' && (word === named.name || !isShared(word)));
}

export const fits = ({ named }: Mention, { where = {} }: NameRule): boolean =>
  Object.entries(where).every(([detail, values]) => values.includes(Object(named)[detail]));
