import type { Surroundings, Vocabulary, WordKind, Words } from '#contracts';

const NO_VOCABULARY: Vocabulary = {};
const NEVER = '(?!)';

/** Any of the sources. With none, it matches nothing. */
export const either = (sources: (Words | undefined)[]): Words => sources.filter(Boolean).join('|') || NEVER;

/** Makes a function that builds its patterns once for each vocabulary. */
export function perVocabulary<T>(
  build: (words: (kind: WordKind) => Words, vocabulary: Vocabulary) => T,
): (vocabulary: Vocabulary | undefined) => T {
  const built = new WeakMap<Vocabulary, T>();
  return (vocabulary = NO_VOCABULARY) => {
    if (!built.has(vocabulary))
      built.set(
        vocabulary,
        build((kind) => vocabulary.words?.[kind] ?? NEVER, vocabulary),
      );
    return built.get(vocabulary)!;
  };
}

export function matcherOf(surroundings: Surroundings): (before: string, after: string) => boolean {
  const compile = (sources: Words[] = []): RegExp[] => sources.map((source) => new RegExp(source));
  const [befores, afters] = [compile(surroundings.before), compile(surroundings.after)];
  return (before, after) => afters.every((each) => each.test(after)) && befores.every((each) => each.test(before));
}
