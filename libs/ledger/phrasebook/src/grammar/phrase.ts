import { dateAmounts, everywhere, fold, type DatedAmount, type Reading } from '#language';
import type { Book } from '../book.js';
import { findParties, type Party } from './parties.js';

/** One character of a phrase's text, with what it stands for in the message. */
interface Cell {
  sign: string;
  typed: string;
  amount?: DatedAmount;
  party?: Party;
  /** Set on the first character of a quantity, such as the 3 of 3杯. */
  count?: number;
}

export type Slots = Partial<Record<string, Phrase>>;

/**
 * A part of a message as the forms see it: folded, without its times, and with `¤` for an amount, `▣` for an account
 * and `☺` for a person who has one. 昨天从工行卡转500到微信 is 从▣转¤到▣.
 */
export class Phrase {
  readonly text: string;
  private readonly cells: Cell[] = [];

  /** Spaces next to Chinese are left out of `text`, which forms match, but stay in `typed`, which gives titles. */
  constructor(cells: Cell[]) {
    let gap = false;
    for (const cell of cells) {
      const last = this.cells.at(-1);
      if (cell.sign === ' ') gap = true;
      else if (!gap || !last) this.cells.push(cell);
      else if (/[一-鿿]/.test(last.sign + cell.sign)) this.cells.push({ ...cell, typed: ` ${cell.typed}` });
      else this.cells.push(SPACE, cell);
      if (cell.sign !== ' ') gap = false;
    }
    this.text = this.cells.map(({ sign }) => sign).join('');
  }

  get typed(): string {
    return this.cells
      .map(({ typed }) => typed)
      .join('')
      .replace(/\s+/g, ' ')
      .trim();
  }

  get amounts(): DatedAmount[] {
    return this.cells.flatMap(({ amount }) => amount ?? []);
  }

  get parties(): Party[] {
    return this.cells.flatMap(({ party }) => party ?? []);
  }

  get counts(): number[] {
    return this.cells.flatMap(({ count }) => count ?? []);
  }

  has(words: RegExp): boolean {
    return words.test(this.text);
  }

  /** It is made of these words alone, in any order. Unlike a repeat in a form, this cannot backtrack. */
  hasOnly(words: RegExp): boolean {
    return this.text.replace(compiled(words, 'g'), '') === '';
  }

  slice(from: number, to?: number): Phrase {
    return new Phrase(this.cells.slice(from, to));
  }

  plus(next: Phrase, word = ''): Phrase {
    const between = [...word].map((sign) => ({ sign, typed: sign }));
    return new Phrase([...this.cells, SPACE, ...between, SPACE, ...next.cells]);
  }

  without(words: RegExp): Phrase {
    const kept = this.text.replace(compiled(words, 'g'), (found) => '\0'.repeat(found.length));
    return new Phrase(this.cells.flatMap((cell, at) => (kept[at] === '\0' ? [] : cell)));
  }

  /** The named groups of the first form that fits. `all` is what the form matched. */
  match(...forms: RegExp[]): Slots | undefined {
    for (const form of forms) {
      const indices = compiled(form, 'd').exec(this.text)?.indices;
      if (!indices) continue;
      const spans = Object.entries({ ...indices.groups, all: indices[0] });
      return Object.fromEntries(spans.flatMap(([name, span]) => (span ? [[name, this.slice(...span)]] : [])));
    }
    return undefined;
  }
}

const SPACE: Cell = { sign: ' ', typed: ' ' };
const copies = { d: new WeakMap<RegExp, RegExp>(), g: new WeakMap<RegExp, RegExp>() };

/** Compiling a long expression costs far more than matching it. */
function compiled(words: RegExp, flag: 'd' | 'g'): RegExp {
  if (!copies[flag].has(words)) copies[flag].set(words, new RegExp(words.source, flag));
  return copies[flag].get(words)!;
}

/** A template tag for words to look for. Spaces count, a line break and its indent do not, and parts can be put in. */
export function words(strings: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  const raw = strings.raw.map((piece) => piece.replace(/\n\s*/g, ''));
  return new RegExp(String.raw({ raw }, ...parts.map(({ source }) => `(?:${source})`)));
}

/** As `words`, for a whole phrase. */
export const form = (strings: TemplateStringsArray, ...parts: RegExp[]): RegExp =>
  new RegExp(`^(?:${words(strings, ...parts).source})$`);

const BEFORE_TIME = /(?:\b(?:on|in|for|from|of) (?:the )?)?$/;
const AFTER_TIME = /^(?:那天|当天|份?的|'s)?/;
const BEFORE_ACCOUNT = /(?:\b(?:my|our|the) |我的|(?<=[到从用刷])我)?$/;
const AFTER_ACCOUNT = /^(?: account\b| card\b|账户)?/;
const OWN_SIGN = everywhere(/[¤▣☺\0]/);

/** A phrase for each clause of a message, with the word or mark that opens it. */
export function phrasesOf(reading: Reading, book: Book): { phrase: Phrase; opener: string }[] {
  const { message } = reading;
  const text = reading.text.replace(OWN_SIGN, '□');
  const cells: (Cell | undefined)[] = text.split('').map((sign, at) => ({ sign, typed: message.charAt(at) }));
  const put = (from: number, to: number, cell: Cell, before = /$/, after = /^/): void => {
    const start = from - before.exec(text.slice(Math.max(0, from - 12), from))![0].length;
    cells.fill(undefined, start, to + after.exec(text.slice(to))![0].length)[start] = cell;
  };
  for (const { from, value, role } of reading.clauses.flatMap(({ numbers }) => numbers))
    if (role === 'count') cells[from]!.count = value;
  for (const { from, to } of reading.times) put(from, to, SPACE, BEFORE_TIME, AFTER_TIME);
  for (const amount of dateAmounts(reading))
    put(amount.amount.from, amount.amount.to, { sign: '¤', typed: ' ', amount });
  for (const { from, to, party } of findParties(message, book)) {
    const typed = message.slice(from, to);
    if (party.kind === 'person') put(from, to, { sign: '☺', typed, party });
    else put(from, to, { sign: '▣', typed, party }, BEFORE_ACCOUNT, AFTER_ACCOUNT);
  }
  return reading.clauses.map(({ from, to, opener }) => ({
    phrase: new Phrase(cells.slice(from, to).filter((cell) => cell !== undefined)),
    opener: fold(opener),
  }));
}
