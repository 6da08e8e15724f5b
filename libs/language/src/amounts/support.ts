import type { Vocabulary } from '#contracts';
import { amountsIn, readingOf, type Reading } from '../read-message.js';
import { holdsWord } from '../calls/asking.js';
import { fold } from '../text/fold.js';
import { pattern, textBefore } from '../text/pattern.js';
import { perVocabulary } from '../vocabulary.js';
import { canBeWorkedOut } from './arithmetic.js';
import type { NumberMention } from './find-numbers.js';

/** How much of the earlier messages is read, newest first. The same limit holds for the texts of results. */
const MAX_READ_CHARS = 40_000;
/** How many numbers from results are tried in arithmetic. */
const MAX_OPERANDS = 1000;
/** Fields whose numbers count or name things. */
const NO_AMOUNT = /^(?:id|page\w*|count|version|last4|\w+(?:Id|_id|Day|Count))$/;
/** What may stand between a word and the number that it marks: "serial number is now: ". */
const linkOf = perVocabulary(
  (words) => pattern`(?:[\s:：=为是还有剩下约]|\b(?:is|was|of|now|in|no\.?)(?![a-z])|${words('beforeAmount')})*$`,
);

/** Where an amount may come from. The prompt's examples and the context block do not count. */
export interface Sources {
  message: string;
  context: { today: string };
  vocabulary?: Vocabulary;
  /** The user's earlier messages, oldest first. */
  earlier: string[];
  /** What the calling program told the model. */
  instructions?: string;
  /** The results that the model was shown, oldest first. */
  results: unknown[];
}

/** `marked`: the number is in the message, but follows a word (`by`) that shows it to be something else. */
export type Support = { kind: 'stated' | 'known' | 'worked_out' | 'none' } | { kind: 'marked'; by: string };

/** Tells where an amount comes from. The conversation is read only as far as it takes. */
export class AmountSupport {
  private resultNumbers?: number[];

  constructor(private readonly sources: Sources) {}

  get reading(): Reading {
    return this.read(this.sources.message);
  }

  of(amount: number, notAfter: string[] = []): Support {
    const value = Math.abs(amount);
    const marksIn = (reading: Reading): (string | undefined)[] =>
      amountsIn(reading).flatMap((mention) => (mention.value === value ? [markOf(reading, mention, notAfter)] : []));
    const marks = marksIn(this.reading);
    if (marks.includes(undefined)) return { kind: 'stated' };
    if (marks[0]) return { kind: 'marked', by: marks[0] };
    if (value === 0 || canBeWorkedOut(value, [this.reading], [])) return { kind: 'worked_out' };

    const { earlier, instructions = '' } = this.sources;
    let room = MAX_READ_CHARS;
    const recent = earlier.toReversed().filter(({ length }) => (room -= length) >= 0);
    this.resultNumbers ??= this.numbersInResults();
    const isIn = (text: string): boolean => marksIn(this.read(text)).includes(undefined);
    if (this.resultNumbers.includes(value) || [instructions, ...recent].some(isIn)) return { kind: 'known' };

    // A question back, such as "how many of you?", spreads one sum over two messages.
    const lastTwo = [this.read(earlier.at(-1) ?? ''), this.reading];
    const given = amountsIn(this.read(instructions)).map((mention) => mention.value);
    return {
      kind: canBeWorkedOut(value, lastTwo, [...this.resultNumbers, ...given].slice(-MAX_OPERANDS))
        ? 'worked_out'
        : 'none',
    };
  }

  private read(text: string): Reading {
    return readingOf(text, this.sources.context, this.sources.vocabulary);
  }

  private numbersInResults(): number[] {
    const [numbers, texts] = [new Set<number>(), [] as string[]];
    const collect = (value: unknown): void => {
      if (typeof value === 'number') numbers.add(Math.abs(value));
      else if (typeof value === 'string') texts.push(value.replace(/^\d{4}-\d\d.*/, ''));
      else if (typeof value === 'object' && value !== null) {
        for (const [field, inner] of Object.entries(value)) if (!NO_AMOUNT.test(field)) collect(inner);
      }
    };
    collect(this.sources.results);
    for (const { value } of amountsIn(this.read(texts.join(';\n').slice(-MAX_READ_CHARS)))) numbers.add(value);
    return [...numbers];
  }
}

/** The one of `words` that stands just before a number. */
export function markOf({ text, vocabulary }: Reading, { from }: NumberMention, words: string[]): string | undefined {
  const before = textBefore(text, from).replace(linkOf(vocabulary), '');
  return words.find((word) => before.endsWith(fold(word)) && holdsWord(before.slice(-word.length - 1), fold(word)));
}
