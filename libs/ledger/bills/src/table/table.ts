import { createHash } from 'node:crypto';
import type { BillKind } from '../bill.js';
import { looksLikeDate } from '../cells/date.js';
import { EXPORT_COLUMNS } from '../export-columns.js';
import type { Layout } from '../layouts/layout.js';
import { MAX_ROWS } from '../limits.js';
import { tooManyRows } from '../refusal.js';
import { Columns, type Line } from './columns.js';
import { fold, type Header } from './find-header.js';
import { isBlank, textOf, type Sheet } from './sheet.js';

export const TOTAL =
  /^(?:(?:sub|grand )?totals?|sum(?:me)?|gesamt\p{L}*|totaal|totale)(?!\p{L})|^.{0,4}(?:合计|总计|小计)/iu;

export interface Heading {
  /** As the general reader finds it. */
  header: Header;
  layout?: Layout;
  /** With the layout's own. */
  columns: Header['columns'];
}

/** Where a sheet stands in its upload. */
export interface Position {
  part: number;
  /** Row numbers run on through the sheets. */
  rowsBefore: number;
}

/** A sheet's rows under its header. */
export class Table extends Columns {
  readonly kind: BillKind;
  readonly layout?: Layout;
  /** The columns without the layout's. Identities are read from these, so that a new layout leaves rows known. */
  readonly general: Columns;
  readonly source: string;
  readonly part: number;
  /** The rows that may be payments. */
  readonly lines: Line[] = [];
  readonly totals: Line[] = [];
  /** The rows of the ledger's own export that describe an account. */
  readonly accountLines: Line[] = [];
  /** The rows above and below those. */
  readonly noteLines: Line[] = [];
  readonly notes: string;

  constructor(
    readonly sheet: Sheet,
    { header, layout, columns }: Heading,
    { part, rowsBefore }: Position,
  ) {
    super({ columns, names: header.names });
    this.part = part;
    this.layout = layout;
    this.general = new Columns(header);
    this.kind = kindOf(new Set(header.names.map(fold)));
    this.source = layout?.source ?? (this.kind === 'bank' ? bankSourceOf(this.general) : this.kind);
    sheet.rows.forEach((cells, index) => {
      if (index === header.index || !cells.some((cell) => cell !== '')) return;
      const line = { row: rowsBefore + index + 1, cells };
      this[index < header.index ? 'noteLines' : this.partOf(line)].push(line);
    });
    if (this.lines.length > MAX_ROWS) throw tooManyRows();
    this.notes =
      sheet.pdf?.notes ?? this.noteLines.map(({ cells }) => cells.map(textOf).join(' ').slice(0, 500)).join('\n');
  }

  private partOf(line: Line): 'lines' | 'totals' | 'accountLines' | 'noteLines' {
    const isNoEntry = this.kind === 'tallyline' && !this.text(line, 'amount') && !this.text(line, 'id');
    if (isNoEntry && this.under(line, EXPORT_COLUMNS.accountKind.join('|'))) return 'accountLines';
    const date = this.dateText(line);
    if (looksLikeDate(date)) return 'lines';
    const filled = line.cells.map(textOf).filter((text) => !isBlank(text));
    const money = (['amount', 'debit', 'credit'] as const).map((role) => this.text(line, role));
    if (money.some((text) => /\d/.test(text))) return TOTAL.test(date || filled[0]!) ? 'totals' : 'lines';
    const isRepeatedHeader = date === this.nameOf('date');
    return isRepeatedHeader || filled.length <= 2 || !/\d/.test(filled.join('')) ? 'noteLines' : 'lines';
  }
}

function kindOf(names: Set<string>): BillKind {
  if (names.has('tallylineid')) return 'tallyline';
  if (!names.has('收支')) return 'bank';
  if (names.has('当前状态') || names.has('商户单号')) return 'wechat';
  return names.has('商品说明') || names.has('商品名称') ? 'alipay' : 'bank';
}

/** The names of the date and money columns tell one bank from another. */
function bankSourceOf(columns: Columns): string {
  const known = (['date', 'amount', 'debit', 'credit'] as const).map((role) => fold(columns.nameOf(role)));
  return `bank:${createHash('sha256').update(known.join()).digest('hex').slice(0, 8)}`;
}
