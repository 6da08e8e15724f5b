import { looksLikeDate } from '../cells/date.js';
import { readFigure } from '../cells/number.js';
import type { Run } from './text-layer.js';

/** The runs that share a baseline, from left to right. */
export interface TextLine {
  runs: Run[];
  y: number;
  size: number;
}

/** Text this much larger than the page's usual is a title or a watermark. */
const LARGE = 2;

export const isFigure = (text: string): boolean => readFigure(text) !== undefined;

/** A serial number and an amount are no dates here, although a spreadsheet may write a day so. */
export const isDate = (text: string): boolean =>
  DAY_AND_MONTH.test(text) || (!/^\d{1,7}(?:[.,]\d+)?$/.test(text) && looksLikeDate(text));

/** As German statements write a day, with no year. */
export const DAY_AND_MONTH = /^(\d\d)\.(\d\d)\.$/;

/** From top to bottom. Large text gets lines of its own, so that it joins no row. */
export function linesOf(runs: Run[]): { lines: TextLine[]; large: Run[] } {
  const usual = runs.map(({ size }) => size).sort((a, b) => a - b)[runs.length >> 1] ?? 0;
  const lines: TextLine[] = [];
  for (const run of runs.filter(({ size }) => size < LARGE * usual).sort((a, b) => a.y - b.y)) {
    const line = lines.at(-1);
    if (line && run.y - line.y < 0.3 * line.size) line.runs.push(run);
    else lines.push({ runs: [run], y: run.y, size: run.size });
  }
  for (const line of lines) line.runs.sort((a, b) => a.left - b.left);
  return { lines, large: runs.filter(({ size }) => size >= LARGE * usual) };
}

/** The lines of one cell. Chinese and long numbers wrap without a space. */
export const unwrapped = (texts: string[]): string =>
  texts.reduce((all, text) => {
    const seam = `${all.at(-1) ?? ''}${text[0]}`;
    return all + (!all || /[\u3000-\uffef]/.test(seam) || /^[\d*]{6,}$/.test(all.slice(-6) + text) ? '' : ' ') + text;
  }, '');
