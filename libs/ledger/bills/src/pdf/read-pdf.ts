import type { Answers } from '../bill.js';
import { unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { headingsAt } from './headings.js';
import { DAY_AND_MONTH, linesOf, type TextLine } from './lines.js';
import { rowsOf, type Section } from './rows.js';
import { balancesIn, daysIn } from './summary.js';
import { type Page, readTextLayer } from './text-layer.js';

/** The tables in a PDF's text layer. Those with the same headings are one sheet. */
export async function readPdf(bytes: Buffer, answers: Answers): Promise<Sheet[]> {
  const pages = await readTextLayer(bytes, answers.password);
  if (pages.every(({ runs }) => runs.length === 0)) {
    throw unreadable(
      '这个 PDF 是扫描件或图片，里面没有文字可读。请从银行下载原始的 PDF 或 CSV。',
      'This PDF is a scan or a picture, so it has no text to read. Download the original PDF or a CSV from the bank.',
    );
  }
  const { tables, notes, lines } = layOut(pages, answers);
  const found = tables.map((sections) => ({ sections, rows: rowsOf(sections) })).filter(({ rows }) => rows.length > 0);
  if (found.length === 0) {
    throw unreadable(
      '这个 PDF 里没有找到带日期列和金额列的交易表。请下载 CSV 或 XLSX 格式的账单。',
      'No table of payments with a date and an amount column was found in this PDF. Download the bill as CSV or XLSX.',
    );
  }
  const days = daysIn(notes);
  const isDayFirst = lines.some(({ runs }) => runs.some(({ text }) => DAY_AND_MONTH.test(text)));
  const scannedPages = pages.flatMap(({ isScan }, at) => (isScan ? at + 1 : []));
  return found.map(({ sections, rows }, at) => ({
    name: found.length > 1 ? String(at + 1) : '',
    rows: [sections[0]!.headings.map(({ name }) => name), ...rows],
    pdf: { notes, scannedPages },
    ...days,
    dateOrder: isDayFirst ? 'dmy' : days.dateOrder,
    // Beside several tables, it is not known whose balances these are.
    balances: found.length === 1 ? { ...balancesIn(lines), closingDate: days.period?.last } : undefined,
  }));
}

interface LaidOut {
  tables: Section[][];
  /** The text above the first table, a run on each line. */
  notes: string;
  lines: TextLine[];
}

function layOut(pages: Page[], { columns }: Answers): LaidOut {
  const tables = new Map<string, Section[]>();
  const notes: string[] = [];
  const all: TextLine[][] = [];
  let section: Section | undefined;
  const begin = (headings: Section['headings'], resumes: boolean): void => {
    section = { headings, lines: [], resumes };
    // A table of days and amounts alone lists daily balances.
    if (!headings.some(({ holds }) => holds === 'text')) return;
    const names = headings.map(({ name }) => name).join('\n');
    if (!tables.get(names)?.push(section)) tables.set(names, [section]);
  };
  for (const page of pages) {
    const { lines, large } = linesOf(page.runs);
    all.push(lines);
    if (!section) for (const { text } of large) notes.push(text);
    // Headings may be on the first page only.
    else begin(section.headings, true);
    let isFirstOnPage = true;
    for (let at = 0; at < lines.length; at++) {
      const band = headingsAt(lines, at, columns);
      if (band) {
        begin(band.headings, isFirstOnPage);
        [at, isFirstOnPage] = [band.last, false];
      } else if (section) section.lines.push(lines[at]!);
      else for (const { text } of lines[at]!.runs) notes.push(text);
    }
  }
  return { tables: [...tables.values()], notes: notes.join('\n'), lines: all.flat() };
}
