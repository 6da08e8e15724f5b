import type { ColumnChoices } from '../bill.js';
import { columnsUnder, layoutHeader, layoutOf } from '../layouts/find-layout.js';
import { findHeader, knownName } from '../table/find-header.js';
import { isDate, isFigure, type TextLine, unwrapped } from './lines.js';
import type { Run } from './text-layer.js';

export interface Heading {
  name: string;
  left: number;
  right: number;
  holds: 'date' | 'money' | 'text';
}

/** A table's headings, which take the lines from `first` to `last`. */
export interface HeadingBand {
  headings: Heading[];
  first: number;
  last: number;
  known: number;
}

const MAX_LINES = 4;
const MAX_HEADINGS = 40;
/** In font sizes: the most between the lines of one heading, and between its two languages. */
const MAX_WRAP_GAP = 1.35;
const MAX_LINE_GAP = 2.5;

/** The headings that begin at this line, unless better ones begin on the next few. */
export function headingsAt(lines: TextLine[], first: number, choices?: ColumnChoices): HeadingBand | undefined {
  const band = bandAt(lines, first, choices);
  for (let later = first + 1; band && later <= band.last; later++) {
    if ((bandAt(lines, later, choices)?.known ?? 0) > band.known) return undefined;
  }
  return band;
}

const mayBeHeadings = (line?: TextLine): line is TextLine =>
  line !== undefined && line.runs.length <= MAX_HEADINGS && !line.runs.some(({ text }) => /\d\d/.test(text));

function bandAt(lines: TextLine[], first: number, choices?: ColumnChoices): HeadingBand | undefined {
  if (!mayBeHeadings(lines[first])) return undefined;
  let last = first;
  while (last - first + 1 < MAX_LINES && continuesHeadings(lines, last + 1)) last++;
  const stacks = stacksOf(lines.slice(first, last + 1).flatMap(({ runs }) => runs));
  if (stacks.length < 2) return undefined;
  const names = stacks.map(nameOf);
  const header = findHeader([names], choices) ?? layoutHeader([names], choices);
  if (!header) return undefined;
  const { date, time, amount, debit, credit, balance } = columnsUnder(layoutOf(names), header, choices);
  const headings = stacks.map((stack, at): Heading => ({
    name: names[at]!,
    left: Math.min(...stack.map(({ left }) => left)),
    right: Math.max(...stack.map(({ right }) => right)),
    holds:
      at === date[0] || (date.includes(at) && !time.includes(at))
        ? 'date'
        : [amount, debit, credit, balance].flat().includes(at)
          ? 'money'
          : 'text',
  }));
  return { headings, first, last, known: header.known };
}

/** A heading's second line or language, as opposed to the top of a wrapped cell in the first row. */
function continuesHeadings(lines: TextLine[], at: number): boolean {
  const [above, line, below] = [lines[at - 1]!, lines[at], lines[at + 1]];
  if (!mayBeHeadings(line) || line.y - above.y > MAX_LINE_GAP * line.size) return false;
  // A section's title runs under several headings.
  const spans = ({ left, right }: Run): number =>
    above.runs.filter((run) => run.left < right && left < run.right).length;
  if (line.runs.some((run) => spans(run) > 1)) return false;
  const gap = line.y - above.y;
  const isWrapped = gap < MAX_WRAP_GAP * line.size && (!below || gap <= below.y - line.y + 0.1);
  return isWrapped || 2 * line.runs.length > above.runs.length + 1;
}

/** Runs that stand above one another, each stack from the top. */
function stacksOf(runs: Run[]): Run[][] {
  const stacks: Run[][] = [];
  let right = -Infinity;
  for (const run of runs.toSorted((a, b) => a.left - b.left)) {
    if (run.left < right) stacks.at(-1)!.push(run);
    else stacks.push([run]);
    right = Math.max(right, run.right);
  }
  return stacks.map((stack) => stack.sort((a, b) => a.y - b.y));
}

/** Of two languages, the Chinese is kept, since layouts are known by it. */
function nameOf(stack: Run[]): string {
  const texts = stack.map(({ text }) => text.replace(/^[£€]/, '$& '));
  const chinese = texts
    .filter((text) => /\p{sc=Han}/u.test(text))
    .map((text) => text.replace(/ [A-Z][a-z][ -~]*$/, ''));
  const whole = unwrapped(chinese.length > 0 ? chinese : texts);
  return chinese.length > 0 || knownName(whole) ? whole : (texts.find(knownName) ?? whole);
}

/** Finds the heading that a run stands under, however the two are aligned. */
export function placerFor(headings: Heading[], runs: Run[]): (run: Run) => number {
  const isLeftAligned = headings.map(({ left }) => runs.some((run) => Math.abs(run.left - left) < 1));
  return ({ text, left, right, size }) => {
    const holds = isDate(text) ? 'date' : isFigure(text) ? 'money' : 'text';
    const overlapped = [...headings.keys()].filter((at) => headings[at]!.left < right && left < headings[at]!.right);
    if (overlapped.length > 0) return holds === 'money' ? overlapped.at(-1)! : overlapped[0]!;
    const after = headings.findIndex((heading) => heading.left >= right);
    if (after <= 0) return after < 0 ? headings.length - 1 : 0;
    const [before, next] = [headings[after - 1]!, headings[after]!];
    // An amount is aligned to the right, so one that misses its heading lies beyond it.
    if (holds === 'money' && before.holds === 'money') return after - 1;
    if (holds === 'money' && next.holds === 'money') return next.left - right < 2 * size ? after : after - 1;
    if ((before.holds === holds) !== (next.holds === holds)) return before.holds === holds ? after - 1 : after;
    return isLeftAligned[after] ? after - 1 : after;
  };
}
