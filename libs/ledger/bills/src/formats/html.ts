import { unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { type Element, parseMarkup } from './markup.js';

/** Many banks' ".xls" is a web page. Its tables are read as one sheet. */
export function readHtml(text: string): Sheet[] {
  const rows = innermostRows(parseMarkup(text, { xmlMode: false }));
  if (rows.length > 0) return [{ name: '', rows: rows.map((row) => row.all('td', 'th').map((cell) => cell.allText)) }];
  throw unreadable(
    '这是网页或 XML，里面没有账单。请下载 CSV 或 XLSX 格式的账单，或用表格软件另存。',
    'This is a web page or XML with no bill in it. Download the bill as CSV or XLSX, or save it so from a spreadsheet.',
  );
}

/** Old pages lay themselves out with tables around the real one. */
const innermostRows = (element: Element): Element[] =>
  element.all('tr').flatMap((row) => (row.all('tr').length > 0 ? innermostRows(row) : row));
