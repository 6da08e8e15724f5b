import { DATE_ORDERS, type DateOrder, type ReadOptions, type Wording } from '../bill.js';
import { readMoment, type DateSettings } from '../cells/date.js';
import type { Table } from '../table/table.js';
import { ambiguous, shown } from '../refusal.js';

/** Two or three short numbers first: the only spelling that leaves the order open. */
const OPEN_ORDER = /^\D*\d{1,2}[\s/.-]+\d{1,2}(?:[\s/.-]+\d{1,4})?(?!\d)/;

const MONTH_IN_WORDS = /(20\d\d)\s*年\s*(\d{1,2})\s*月/;
/** With no day, since a full date may be only that of the download. */
const MONTH_IN_DIGITS = /(?<![\w/.-])(20\d\d)[/-](0[1-9]|1[0-2])(?![\w/.-])/;

const DAY_MS = 86_400_000;
/** A monthly statement, with the purchases that were booked late. */
const STATEMENT_DAYS = 45;

const IN_WORDS: Record<DateOrder, Wording> = {
  dmy: { zh: '日在前', en: 'day first' },
  mdy: { zh: '月在前', en: 'month first' },
  ymd: { zh: '年在前', en: 'year first' },
};

/** Settles the order of day and month once for the file, from all of its dates, or asks. */
export function dateSettingsOf(table: Table, { dateOrder, timeZone }: ReadOptions): DateSettings {
  const [, year, month] = MONTH_IN_WORDS.exec(table.notes) ?? MONTH_IN_DIGITS.exec(table.notes) ?? [];
  const statementMonth = table.sheet.lastMonth ?? (year && `${year}-${month}`);
  const under = (order: DateOrder): DateSettings => ({ order, timeZone, statementMonth });
  const rowOf = new Map<string, number>();
  for (const line of [...table.lines, ...table.accountLines]) {
    for (const text of table.texts(line, 'date')) {
      const [open] = OPEN_ORDER.exec(text.normalize('NFKC')) ?? [];
      if (open && !rowOf.has(open)) rowOf.set(open, line.row);
    }
  }
  const read = (text: string, order: DateOrder): string | undefined =>
    order === 'ymd' && /\d{4}$/.test(text) ? undefined : readMoment(text, under(order))?.date;
  const orders = DATE_ORDERS.filter((order) => order !== 'ymd' || table.isChinese || dateOrder === order);
  const texts = [...rowOf.keys()].filter((text) => orders.some((order) => read(text, order)));
  const fitting = orders.filter((order) => texts.every((text) => read(text, order)));
  const example = (text: string): { zh: string; en: string } => ({
    zh: `第 ${rowOf.get(text)} 行的 ${shown(text)}`,
    en: `${shown(text)} in row ${rowOf.get(text)}`,
  });

  if (dateOrder && (fitting.length === 0 || fitting.includes(dateOrder))) return under(dateOrder);
  if (dateOrder) {
    const { zh, en } = example(texts.find((text) => !read(text, dateOrder))!);
    throw ambiguous(
      `${zh} 不是${IN_WORDS[dateOrder].zh}的日期。`,
      `${en} is no date with the ${IN_WORDS[dateOrder].en}.`,
      'dateOrder',
      fitting,
    );
  }
  const [first] = fitting;
  if (!first) {
    const [a, b] = orders.map((order) => example(texts.find((text) => !read(text, order))!));
    throw ambiguous(
      `${a!.zh} 和${b!.zh} 的日月顺序不同。请改正文件，或指定日期是日在前还是月在前，不符合的行会跳过。`,
      `${a!.en} and ${b!.en} order day and month differently. Mend the file, or choose day first or month first to skip the dates that do not fit.`,
      'dateOrder',
      orders,
    );
  }
  const doubtful = texts.find((text) => fitting.some((order) => read(text, order) !== read(text, first)));
  if (!doubtful) return under(first);
  const spanOf = (order: DateOrder): number => {
    const days = texts.map((text) => read(text, order)!).sort();
    return (Date.parse(days.at(-1)!) - Date.parse(days[0]!)) / DAY_MS;
  };
  // A spreadsheet may have swapped a layout's day and month, which scatters one month's rows over the year.
  const isScattered = (order: DateOrder): boolean =>
    spanOf(order) > STATEMENT_DAYS && fitting.some((other) => spanOf(other) <= STATEMENT_DAYS);
  const usual = table.sheet.dateOrder ?? table.layout?.dateOrder;
  if (usual && fitting.includes(usual) && (table.sheet.dateOrder || !isScattered(usual))) return under(usual);
  // Nobody writes month.day.year with points, and Chinese never puts the day before the month.
  if (!fitting.includes('ymd') && texts.every((text) => text.includes('.'))) return under(first);
  if (table.isChinese && texts.every((text) => text.match(/\d+/g)?.length === 2)) return under('mdy');
  const proven = fitting.filter((order) => isInIds(table, under(order)));
  if (proven.length === 1) return under(proven[0]!);
  const { zh, en } = example(doubtful);
  const readings = (language: keyof Wording): string[] =>
    fitting.map((order) => `${IN_WORDS[order][language]} (${read(doubtful, order)})`);
  throw ambiguous(
    `无法确定${zh} 的日月顺序。日期是${readings('zh').join('，还是')}？`,
    `The order of day and month in ${en} cannot be told. Are the dates ${readings('en').join(' or ')}?`,
    'dateOrder',
    fitting,
  );
}

/** Wallets write the day into a payment's number, which outlasts a spreadsheet's reordering of the date. */
function isInIds(table: Table, settings: DateSettings): boolean {
  const rowsThatAgree = table.lines.filter((line) => {
    const date = readMoment(table.dateText(line), settings)?.date;
    return date && table.text(line, 'id').includes(date.replaceAll('-', ''));
  });
  return 2 * rowsThatAgree.length > table.lines.length;
}
