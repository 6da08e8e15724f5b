import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

/** The export's columns in their order, each in Chinese and English. Programs rely on the first eight. */
export const EXPORT_COLUMNS = {
  date: ['日期', 'Date'],
  type: ['类型', 'Type'],
  category: ['分类', 'Category'],
  amount: ['金额', 'Amount'],
  currency: ['币种', 'Currency'],
  title: ['标题', 'Title'],
  remark: ['备注', 'Remark'],
  id: ['Tallyline ID', 'Tallyline ID'],
  account: ['账户', 'Account'],
  accountKind: ['账户种类', 'Account kind'],
  accountAmount: ['账户扣收', 'Account charged'],
  accountCurrency: ['账户所用币种', 'Account charged in'],
  toAccount: ['转入账户', 'To account'],
  toAccountKind: ['转入账户种类', 'To account kind'],
  toAccountAmount: ['到账', 'Arrived'],
  toAccountCurrency: ['到账币种', 'Arrived in'],
  splits: ['拆分', 'Splits'],
  tags: ['标签', 'Tags'],
  author: ['记账人', 'Author'],
  firstId: ['最初 ID', 'First ID'],
  bookedOn: ['入账日', 'Booked on'],
  arrivedOn: ['到账日', 'Arrived on'],
  statedBalance: ['设定余额', 'Stated balance'],
  accountDetails: ['账户资料', 'Account details'],
} as const;

export type ExportColumn = keyof typeof EXPORT_COLUMNS;

/** Keeps a spreadsheet from taking an id for a number. */
export const EXPORTED_ID_PREFIX = 'tl-';

/** A list within one cell, as in `Food=120;Li=360=person`. A name that holds one of the marks is quoted. */
const LIST = { delimiter: '=', record_delimiter: ';' };

export const writeList = (items: string[][]): string =>
  items.length > 0 ? stringify(items, { ...LIST, eof: false }) : '';

/** Nothing for an empty cell, or one that is no list. */
export function parseList(text: string): string[][] | undefined {
  try {
    return text ? parse(text, { ...LIST, relax_column_count: true, trim: true, skip_empty_lines: true }) : undefined;
  } catch {
    return undefined;
  }
}
