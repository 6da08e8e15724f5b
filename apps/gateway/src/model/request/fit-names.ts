import type { Named, Names } from '#contracts';
import { fold } from '#language';

const NAMES_CHARS = 1200;

/** As many of a user's names as fit a prompt. Those that the message holds come first. */
export function fitNames(names: Names, message: string): Names {
  const text = fold(message);
  const isMentioned = (named: Named): boolean =>
    (typeof named === 'string' ? [named] : Object.values(named).flat()).some(
      (word) => typeof word === 'string' && text.includes(fold(word)),
    );
  const all = Object.values(names).flat();
  let room = NAMES_CHARS;
  const kept = new Set(
    [...new Set([...all.filter(isMentioned), ...all])].filter((named) => (room -= JSON.stringify(named).length) >= 0),
  );
  return Object.fromEntries(
    Object.entries(names).map(([kind, list]) => [kind, list.filter((named) => kept.has(named))]),
  );
}
