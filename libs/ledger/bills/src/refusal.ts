import type { Answers, Skip, Wording } from './bill.js';
import { MAX_CELLS, MAX_ROWS } from './limits.js';

export interface Refusal {
  code: 'unreadable_bill' | 'ambiguous_bill' | 'too_large';
  wording: Wording;
  /** The argument of `import_bill` that answers it. */
  argument?: keyof Answers;
  choices?: readonly string[];
}

/** Stops the whole file. */
export class BillRefused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.wording.en);
  }
}

export const unreadable = (zh: string, en: string, argument?: keyof Answers): BillRefused =>
  new BillRefused({ code: 'unreadable_bill', wording: { zh, en }, argument });

export const ambiguous = (zh: string, en: string, argument: keyof Answers, choices?: readonly string[]): BillRefused =>
  new BillRefused({ code: 'ambiguous_bill', wording: { zh, en }, argument, choices });

export const tooLarge = (zh: string, en: string): BillRefused =>
  new BillRefused({
    code: 'too_large',
    wording: { zh: `${zh}请按时间分成几份。`, en: `${en} Split it into shorter periods.` },
  });

export const tooManyRows = (): BillRefused =>
  tooLarge(`账单超过 ${MAX_ROWS} 行。`, `The bill has more than ${MAX_ROWS.toLocaleString('en')} rows.`);

export const tooManyCells = (): BillRefused =>
  tooLarge(
    `表格超过 ${MAX_CELLS} 个单元格（含空白的）。`,
    `The file has more than ${MAX_CELLS.toLocaleString('en')} cells, empty ones included.`,
  );

export const damaged = (): BillRefused =>
  unreadable('文件已损坏或不完整，请重新下载。', 'The file is damaged or cut short. Download it again.');

export const skip = (row: number, code: Skip['code'], zh: string, en: string): Skip => ({
  row,
  code,
  reason: { zh, en },
});

/** A cell as a message shows it: short and on one line, since a bill's text is a stranger's. */
export const shown = (cell: unknown): string => JSON.stringify(String(cell).slice(0, 40));

/** The first few row numbers, for a warning. */
export const someRows = (rows: number[]): string => rows.slice(0, 5).join(', ') + (rows.length > 5 ? ', …' : '');
