// Where the text is. Tesseract's own analysis is made for pages of a book: it drops or garbles a screen's large figures.
import type { Box } from '#contracts';

/** One byte a pixel. */
export interface Bitmap {
  data: Uint8Array;
  width: number;
  height: number;
}

/** Below this, of 255, a difference from the background is noise. */
const FAINTEST_INK = 14;
/** A pixel is ink if it has this share of the strongest ink near it, so grey labels count as black ones do. */
const INK_SHARE = 0.45;
const TILE = 16;
const MIN_TEXT_HEIGHT = 8;
/** Bounds the work on a picture of gravel. A full receipt has about 3,000. */
const MAX_MARKS = 12_000;
const MAX_SKEW_DEGREES = 15;
/** A gap of more than this many heights ends a line. */
const MAX_GAP = 1.3;
/** A line is at most this many times as tall as its tallest mark. Otherwise specks would join row after row to it. */
const MAX_GROWTH = 1.8;

const right = (box: Box): number => box.left + box.width;
const bottom = (box: Box): number => box.top + box.height;
const middle = (box: Box): number => box.top + box.height / 2;

function union(a: Box, b: Box): Box {
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return { left, top, width: Math.max(right(a), right(b)) - left, height: Math.max(bottom(a), bottom(b)) - top };
}

function maskOf({ data, width, height }: Bitmap): Uint8Array {
  const columns = Math.ceil(width / TILE) + 2;
  const tileAt = (x: number, y: number): number => (Math.floor(y / TILE) + 1) * columns + Math.floor(x / TILE) + 1;
  const peaks = new Uint8Array(columns * (Math.ceil(height / TILE) + 2));
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) peaks[tileAt(x, y)] = Math.max(peaks[tileAt(x, y)]!, data[y * width + x]!);
  const around = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  const least = peaks.map((_, at) => Math.max(FAINTEST_INK, ...around.map((by) => (peaks[at + by] ?? 0) * INK_SHARE)));
  return data.map((ink, at) => Number(ink > least[tileAt(at % width, at / width)]!));
}

/** The boxes of the connected patches of ink that could be characters, or parts of one. */
export function marksIn(ink: Bitmap): Box[] {
  const { width, height } = ink;
  const mask = maskOf(ink);
  const marks: Box[] = [];
  for (let start = mask.indexOf(1); start >= 0; start = mask.indexOf(1, start)) {
    const top = Math.floor(start / width);
    let [minX, maxX, maxY] = [width, 0, 0];
    mask[start] = 0;
    for (const open = [start]; open.length > 0;) {
      const at = open.pop()!;
      const x = at % width;
      minX = Math.min(minX, x);
      maxX = Math.max(maxX, x);
      maxY = Math.max(maxY, (at - x) / width);
      for (const next of [at - width, at + width, x > 0 ? at - 1 : -1, x < width - 1 ? at + 1 : -1]) {
        if (next < 0 || !mask[next]) continue;
        mask[next] = 0;
        open.push(next);
      }
    }
    marks.push({ left: minX, top, width: maxX - minX + 1, height: maxY - top + 1 });
  }
  // Rules, frames and the edges of a sheet are too long or too tall.
  const largest = Math.min(width, height) / 5;
  return marks
    .filter((mark) => mark.height <= largest && mark.width <= 12 * mark.height + 20 && mark.height <= 12 * mark.width)
    .sort((a, b) => b.height - a.height)
    .slice(0, MAX_MARKS);
}

/** By how many degrees the text is turned clockwise: the angle at which the marks crowd into the fewest rows. */
export function skewOf(marks: Box[]): number {
  const letters = marks.filter(({ height }) => height >= MIN_TEXT_HEIGHT);
  const crowding = (degrees: number): number => {
    const slope = Math.tan((degrees * Math.PI) / 180);
    const rows = new Map<number, number>();
    for (const mark of letters) {
      const row = Math.round((bottom(mark) - slope * mark.left) / 2);
      for (const near of [row - 1, row, row, row + 1]) rows.set(near, (rows.get(near) ?? 0) + 1);
    }
    return [...rows.values()].reduce((sum, count) => sum + count ** 2, 0);
  };
  let best = { degrees: 0, score: crowding(0) * 1.05 };
  for (let degrees = -MAX_SKEW_DEGREES; degrees <= MAX_SKEW_DEGREES; degrees += 0.25) {
    const score = crowding(degrees);
    if (score > best.score) best = { degrees, score };
  }
  return best.degrees;
}

function isBeside(small: Box, large: Box): boolean {
  const gap = Math.max(small.left - right(large), large.left - right(small));
  return Math.abs(middle(small) - middle(large)) <= large.height * 0.6 && gap <= large.height * MAX_GAP;
}

/** Marks that have been joined, and the height of the tallest. */
interface Group extends Box {
  tallest: number;
}

function joinAll(groups: Group[], mayJoin: (small: Box, large: Box) => boolean): Group[] {
  const joined: Group[] = [];
  for (const group of groups.toSorted((a, b) => b.height - a.height)) {
    const tallestWith = (line: Group): number => Math.max(line.tallest, group.tallest);
    const at = joined.findIndex(
      (line) =>
        isBeside(group, line) && mayJoin(group, line) && union(line, group).height <= MAX_GROWTH * tallestWith(line),
    );
    if (at < 0) joined.push(group);
    else joined[at] = { ...union(joined[at]!, group), tallest: tallestWith(joined[at]!) };
  }
  return joined.length < groups.length ? joinAll(joined, mayJoin) : joined;
}

/** Joins marks into the boxes of lines. A point or a sign joins the figures beside it, but no words join a tall icon. */
export function linesOf(marks: Box[]): Box[] {
  const areAlike = (small: Box, large: Box): boolean => small.height >= large.height / 2;
  const words = joinAll(
    marks.map((mark) => ({ ...mark, tallest: mark.height })),
    areAlike,
  );
  const lines = joinAll(
    words,
    (small, large) => areAlike(small, large) || large.width > Math.max(small.width, large.height),
  );
  // A sliver is the edge of something, and a long thin line is a dashed rule.
  const isRule = ({ width, height }: Box): boolean => height < 2 * MIN_TEXT_HEIGHT && width > 50 * height;
  return lines
    .filter((box) => box.height >= MIN_TEXT_HEIGHT && box.width >= box.height / 3 && !isRule(box))
    .map(({ tallest, ...box }) => box);
}

/** From top to bottom, each from left to right. */
export function rowsOf<Line extends Box>(lines: Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines.toSorted((a, b) => middle(a) - middle(b))) {
    const last = rows.at(-1)?.at(-1);
    if (last && middle(line) - middle(last) < (line.height + last.height) / 4) rows.at(-1)!.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}
