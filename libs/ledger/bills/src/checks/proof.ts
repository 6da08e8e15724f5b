import type { Bill, Check, Wording } from '../bill.js';
import { someRows } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';

const agrees = ({ differenceMinor, row, nothingCompared }: Check): boolean =>
  differenceMinor === 0 && row === undefined && !nothingCompared;

/** A PDF's cells are inferred from where its text stands, so only its own figures can show that they were read rightly. */
export function whyUnproven({ pdf }: Sheet, read: Pick<Bill, 'rows' | 'skipped' | 'checks'>): Wording | undefined {
  if (!pdf) return undefined;
  const { rows, skipped, checks } = read;
  const [pages, unread] = [
    pdf.scannedPages,
    skipped.flatMap(({ code, row }) => (code === 'unreadable' ? row : [])),
  ].map(someRows);
  if (pages)
    return {
      zh: `PDF 第 ${pages} 页是图片，没有读取。`,
      en: `Page ${pages} of the PDF is a picture, and was not read.`,
    };
  if (unread) return { zh: `PDF 第 ${unread} 行无法读取。`, en: `Row ${unread} of the PDF cannot be read.` };
  const compared = checks.filter(({ nothingCompared }) => !nothingCompared);
  if (!compared.every(agrees)) {
    return {
      zh: '从 PDF 读出的记录与它的余额或合计不符，可能有漏读或错读。',
      en: 'The rows that were read from the PDF disagree with its balance or totals, so some may be missing or misread.',
    };
  }
  const proven = new Set(compared.map(({ currency }) => currency));
  if (rows.every(({ currency }) => proven.has(currency))) return undefined;
  return {
    zh: '这个 PDF 没有可用来核对记录的余额或合计。',
    en: 'The PDF has no running balance or totals to check its rows against.',
  };
}
