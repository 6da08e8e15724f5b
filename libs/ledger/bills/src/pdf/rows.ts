import { readTime } from '../cells/date.js';
import { BALANCE_ROW } from '../rows/phrases.js';
import { isBlank } from '../table/sheet.js';
import { TOTAL } from '../table/table.js';
import { type Heading, placerFor } from './headings.js';
import { DAY_AND_MONTH, isDate, isFigure, type TextLine, unwrapped } from './lines.js';

/** The lines of one page that stand under one set of headings. */
export interface Section {
  headings: Heading[];
  lines: TextLine[];
  /** Whether it is the first on its page, so that its first lines may end the last page's row. */
  resumes: boolean;
}

/**
 * A row has one `amount` line, and any number of `wrapped` ones above or below it. A `total` sums up the rows. `other`
 * is whatever else the page says.
 */
interface Placed extends TextLine {
  kind: 'amount' | 'wrapped' | 'total' | 'other';
  /** By column. */
  cells: string[][];
  isDated: boolean;
}

/** In font sizes: the most that lies between a cell's lines, and between rows that share a day. */
const MAX_WRAP_GAP = 1.8;
const MAX_ROW_GAP = 4;
/** Gaps that differ by less than this ratio count as equal. */
const SAME_GAP = 0.92;
const BARE_TOTAL = /^(?:totals?|summe|合计|总计)\W*$/i;
/** What may stand beside an amount, as a run of its own. */
const AMOUNT_MARK = /^(?:[-+$£€¥]|CR|DR|[CDHS])$/;

/** A table's rows as cells, from its sections on all pages. */
export function rowsOf(sections: Section[]): string[][] {
  const { headings } = sections[0]!;
  const placed = sections.map(place);
  const wrapsUp = placed.some(amountComesLast);
  const wrapsOnlyDown = !wrapsUp && !placed.some(hasTextAbove) && placed.some(hasTextBelow);
  const pitch = pitchOf(placed.flat());
  const rows: Placed[][] = [];
  placed.forEach((lines, nth) => {
    let [between, previous]: [Placed[], Placed | undefined] = [[], undefined];
    /** Gives the last row its share of the lines since its amount, and returns the next row's. */
    const share = (next?: Placed): Placed[] => {
      const cut = previous ? cutAmong([previous, ...between], next, wrapsUp) : 0;
      const [upper, lower] = [between.slice(0, cut), between.slice(cut)];
      between = [];
      if (previous) rows.at(-1)!.push(...adjoining(previous, upper));
      const leading = next ? adjoining(next, lower.reverse()).reverse() : [];
      if (previous ?? !next) return leading;
      // Above a page's first row may stand the end of a row that the page break cut.
      const own = wrapsOnlyDown ? [] : adjoining(next!, leading.toReversed(), pitch / SAME_GAP).reverse();
      const isFirst = sections[nth]!.resumes && next === lines.find(({ kind }) => kind === 'amount');
      if (isFirst) rows.at(-1)?.push(...leading.slice(0, leading.length - own.length));
      return own;
    };
    for (const line of lines) {
      if (line.kind === 'wrapped') between.push(line);
      else if (line.kind === 'amount') {
        rows.push([...share(line), line]);
        previous = line;
      } else {
        share();
        previous = undefined;
        if (line.kind === 'total') rows.push([line]);
      }
    }
    share();
  });
  return withDays(rows, headings);
}

function place({ headings, lines }: Section): Placed[] {
  const columnOf = placerFor(
    headings,
    lines.flatMap(({ runs }) => runs),
  );
  let [lastY, isInTable] = [lines[0]?.y ?? 0, true];
  return lines.map((line) => {
    const cells = headings.map((): string[] => []);
    const hasAmount = line.runs.some((run) => isFigure(run.text) && headings[columnOf(run)]!.holds === 'money');
    const isStamp = (isRed: boolean, text: string): boolean =>
      isRed && !isFigure(text) && !line.runs.every((run) => run.isRed && hasAmount);
    for (const run of line.runs) if (!isStamp(run.isRed, run.text)) cells[columnOf(run)]!.push(run.text);
    const under = (holds: Heading['holds']): string[] => cells.filter((_, at) => headings[at]!.holds === holds).flat();
    const isDated = under('date').some(isDate);
    const hasProse = [...under('date'), ...under('money')].some((text) => !fitsDateOrMoney(text));
    const words = line.runs.map(({ text }) => text).filter((text) => /\p{L}/u.test(text) && !isDate(text));
    const isSummary =
      words.some((text) => BALANCE_ROW.test(text) && (!isDated || words.length === 1)) ||
      (!isDated && TOTAL.test(words[0] ?? ''));
    if (line.y - lastY > MAX_ROW_GAP * line.size) isInTable = false;
    isInTable ||= isDated;
    lastY = line.y;
    let kind: Placed['kind'] = 'other';
    if (hasAmount && words.length === 1 && BARE_TOTAL.test(words[0]!)) kind = 'total';
    else if (isSummary) kind = 'other';
    else if (hasAmount && (isDated || (isInTable && !hasProse && line.runs.length > 1))) kind = 'amount';
    else if (!hasAmount && !hasProse) kind = 'wrapped';
    return { ...line, kind, cells, isDated };
  });
}

const fitsDateOrMoney = (text: string): boolean =>
  isDate(text) ||
  isFigure(text) ||
  isBlank(text) ||
  AMOUNT_MARK.test(text) ||
  readTime(text) !== undefined ||
  /^[0:]+$/.test(text);

/** Whether a row begins with its day on one line, and has its amount on a later one. */
const amountComesLast = (lines: Placed[]): boolean =>
  lines.some((line, at) => {
    const next =
      line.kind === 'wrapped' && line.isDated && lines.slice(at + 1, at + 8).find(({ kind }) => kind === 'amount');
    return next && !next.isDated;
  });

/** Whether a cell begins above its row's amount, as one does that is centred or aligned to the bottom. */
const hasTextAbove = (lines: Placed[]): boolean =>
  lines.some((line, at) => {
    const [earlier, above, below] = [lines[at - 2], lines[at - 1], lines[at + 1]];
    if (line.kind !== 'amount' || above?.kind !== 'wrapped') return false;
    const gap = line.y - above.y;
    const isCentred = below?.kind === 'wrapped' && Math.abs(below.y - line.y - gap) < 0.1 * line.size;
    return gap < 0.9 * line.size || (earlier ? gap < SAME_GAP * (above.y - earlier.y) : isCentred);
  });

const hasTextBelow = (lines: Placed[]): boolean =>
  lines.some((line, at) => {
    const [below, later] = [lines[at + 1], lines[at + 2]];
    if (line.kind !== 'amount' || below?.kind !== 'wrapped') return false;
    return !later || SAME_GAP * (below.y - line.y) <= later.y - below.y;
  });

/** The distance between the lines of one cell, in font sizes. */
function pitchOf(lines: Placed[]): number {
  const gaps = lines.slice(1).map((line, at) => (line.y - lines[at]!.y) / line.size);
  return gaps.reduce((least, gap) => (gap >= 0.9 && gap < least ? gap : least), MAX_WRAP_GAP);
}

/** How many of the lines after a row's amount belong to it: those above the widest gap before the next row's. */
function cutAmong(lines: Placed[], next: Placed | undefined, wrapsUp: boolean): number {
  if (!next) return lines.length - 1;
  const gaps = lines.map((line, at) => (lines[at + 1] ?? next).y - line.y);
  const widest = gaps.reduce((most, gap) => Math.max(most, gap));
  const isWidest = (gap: number): boolean => gap > SAME_GAP * widest;
  return wrapsUp ? gaps.findIndex(isWidest) : gaps.findLastIndex(isWidest);
}

/** The lines that follow on from one, up to the first wide gap. A footer lies beyond that. */
function adjoining(from: Placed, lines: Placed[], maxGap = MAX_WRAP_GAP): Placed[] {
  const end = lines.findIndex((line, at) => Math.abs(line.y - (lines[at - 1] ?? from).y) > maxGap * line.size);
  return end < 0 ? lines : lines.slice(0, end);
}

/** Many statements write a day only on its first row. */
function withDays(rows: Placed[][], headings: Heading[]): string[][] {
  const days = headings.map(() => '');
  const dateColumns = [...headings.keys()].filter((at) => headings[at]!.holds === 'date');
  return rows.map((lines) => {
    const cells = headings.map(({ holds }, at) =>
      cellOf(
        holds,
        lines.map(({ cells: all }) => all[at]!),
      ),
    );
    if (lines[0]!.kind === 'total')
      return cells.map((cell, at) => (at === dateColumns[0] ? 'Total' : headings[at]!.holds === 'money' ? cell : ''));
    const isDated = dateColumns.some((at) => cells[at]);
    for (const at of dateColumns) cells[at] = isDated ? (days[at] = cells[at]!) : days[at]!;
    return cells;
  });
}

function cellOf(holds: Heading['holds'], lines: string[][]): string {
  const texts = lines.flat();
  if (holds === 'money') return texts.filter((text) => isFigure(text) || AMOUNT_MARK.test(text)).join(' ');
  if (holds === 'text') return unwrapped(lines.map((runs) => runs.join(' ')).filter(Boolean)).replace(/^（空）$/, '');
  // A second day under the first is the value day.
  const day = texts.find(isDate)?.replace(DAY_AND_MONTH, '$1/$2');
  const time = texts.find((text) => !isDate(text) && readTime(text));
  return day ? [day, time].filter(Boolean).join(' ') : '';
}
