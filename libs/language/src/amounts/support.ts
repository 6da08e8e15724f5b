import { amountsIn, readingOf, type Reading } from '../read-message.js';
import { holdsWord } from '../calls/asking.js';
import { fold } from '../text/fold.js';
import { textBefore } from '../text/pattern.js';
import { canBeWorkedOut } from './arithmetic.js';
import type { NumberMention } from './find-numbers.js';

/** Of earlier messages, and of the results' texts, the latest this many characters are read. */
const READ_CHARS = 40_000;
/** The most numbers from results that arithmetic is tried with. */
const MAX_OPERANDS = 1000;
/** Fields whose numbers count or name things. */
const NO_AMOUNT = /^(?:id|page\w*|count|version|last4|\w+(?:Id|_id|Day|Count))$/;
/** What may stand between a word and the number that it marks: "balance is now: ". */
const LINK = /(?:[\s:：=为是还有剩下约]|人民币|\b(?:is|was|of|now|in|no\.?|rs\.?)(?![a-z]))*$/;

/** All that an amount may come from. Worked examples and the context block are no part of it. */
export interface Sources {
  message: string;
  context: { today: string };
  /** The user's earlier messages, oldest first. */
  earlier: string[];
  /** What the calling program told the model. */
  instructions?: string;
  /** The results that the model was shown, oldest first. */
  results: unknown[];
}

/** `marked` is the word by which the message shows the number to be something else. */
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
    let room = READ_CHARS;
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
    return readingOf(text, this.sources.context);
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
    for (const { value } of amountsIn(this.read(texts.join(';\n').slice(-READ_CHARS)))) numbers.add(value);
    return [...numbers];
  }
}

/** The one of `words` that stands just before a number. */
export function markOf({ text }: Reading, { from }: NumberMention, words: string[]): string | undefined {
  const before = textBefore(text, from).replace(LINK, '');
  return words.find((word) => before.endsWith(fold(word)) && holdsWord(before.slice(-word.length - 1), fold(word)));
}
