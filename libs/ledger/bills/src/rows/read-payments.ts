import { MoneyError, toMinor } from '#ledger/money';
import type { DecimalMark, NamedAccount, ReadOptions, Skip, Wording } from '../bill.js';
import { currencyNamed } from '../cells/currency.js';
import { readMoment, readTime, type DateSettings, type Moment } from '../cells/date.js';
import { minorIn, readFigure, toDecimal, type Figure, type Side } from '../cells/number.js';
import { unclosedQuote } from '../formats/csv.js';
import type { Verdict } from '../layouts/layout.js';
import { shown, skip } from '../refusal.js';
import { BOOKING_DAY } from '../table/column-names.js';
import type { Columns, Line } from '../table/columns.js';
import { isBlank, textOf } from '../table/sheet.js';
import type { Table } from '../table/table.js';
import { dateSettingsOf } from './date-settings.js';
import { decimalMarkOf } from './decimal-mark.js';
import { flagColumnOf, flagIn } from './flag-column.js';
import { BALANCE_ROW } from './phrases.js';
import { RowCurrencies } from './row-currencies.js';
import { verdictsOf } from './verdicts.js';

/** A row with a date and an amount, before it is known which way the money went. */
export interface Payment extends Moment {
  row: number;
  line: Line;
  /** The booking day, where it is not `date`. */
  bookedOn?: string;
  verdict: Verdict;
  figure: Figure;
  /** Set where the amount stood in a debit or a credit column. */
  column?: Side;
  currency: string;
  /** Above zero. */
  amountMinor: number;
  /** What moved on the account, where that is in another currency. */
  charged?: NamedAccount['charged'];
  /** The running balance after it, as written. */
  balanceMinor?: number;
  /** In a column of its own, as written. */
  feeMinor: number;
  party: string;
  description: string;
  /** The bill's own word for the kind of payment. */
  kind: string;
  /** All of the row's words, for rules to search. */
  words: string;
}

export interface Payments {
  payments: Payment[];
  /** The rows that state a balance in place of a payment. */
  balanceLines: Line[];
  decimalMark: DecimalMark;
  dates: DateSettings;
}

/** Where Chinese banks put the channel in the merchant's column. */
export const CHANNEL = /^(?:手机银行|网上银行|网银|批处理|柜面|其他)$/;
/** What some banks' "Details" column holds in place of details. */
const BARE_KIND = /^(?:DEBIT|CREDIT|CHECK|DSLIP)$/;
export const MAX_WORDS_LENGTH = 500;

export const partyOf = (columns: Columns, line: Line, isBank: boolean): string =>
  columns.texts(line, 'party').find((text) => !isBank || !CHANNEL.test(text)) ?? '';

export const descriptionOf = (columns: Columns, line: Line): string =>
  [...new Set(columns.texts(line, 'description'))].filter((text) => !BARE_KIND.test(text)).join(' ');

export function readPayments(table: Table, options: ReadOptions, skipped: Skip[], warnings: Wording[]): Payments {
  const keep = <T extends object>(read: T | Skip): T[] => {
    if (!('reason' in read)) return [read];
    skipped.push(read);
    return [];
  };
  const reader = new LineReader(table, options);
  const unpriced = table.lines.flatMap((line) => keep<Payment>(reader.read(line)));
  warnings.push(...reader.currencies.warnings());
  const balances = (): Figure[] => table.lines.flatMap((line) => readFigure(table.cell(line, 'balance')) ?? []);
  const decimalMark = options.decimalMark ?? decimalMarkOf(unpriced, balances);
  const payments = unpriced.flatMap((payment) => keep<Payment>(price(table, payment, decimalMark)));
  return { payments, balanceLines: reader.balanceLines, decimalMark, dates: reader.dates };
}

/** Reads all of a line but its sums, which wait for the file's decimal mark. */
class LineReader {
  readonly dates: DateSettings;
  readonly currencies: RowCurrencies;
  readonly balanceLines: Line[] = [];
  private readonly verdictOf: (line: Line) => Verdict;
  private readonly flagColumn?: number;

  constructor(
    private readonly table: Table,
    options: ReadOptions,
  ) {
    this.dates = dateSettingsOf(table, options);
    this.currencies = new RowCurrencies(table, options);
    this.verdictOf = verdictsOf(table);
    this.flagColumn = flagColumnOf(table);
  }

  read(line: Line): Payment | Skip {
    const { table } = this;
    const { row } = line;
    if (table.kind !== 'tallyline' && !table.sheet.layout && swallowsRows(line)) throw unclosedQuote(row);
    if (overflows(table, line, this.flagColumn)) {
      return skip(
        row,
        'unreadable',
        '单元格比表头多，可能有未加引号的分隔符',
        'It has more cells than the header. A separator may lack quotes',
      );
    }
    const verdict = this.verdictOf(line);
    const [description, date, kinds] = [descriptionOf(table, line), table.dateText(line), table.texts(line, 'kind')];
    const party = verdict.party ?? partyOf(table, line, table.kind === 'bank');
    const mayBeBalance = table.kind === 'bank' && !table.layout?.family && !verdict.type;
    if (verdict.skip === 'not_a_payment' || (mayBeBalance && [description || party, date, ...kinds].some(isBalance))) {
      this.balanceLines.push(line);
      return notAPayment(row);
    }
    const moment = readMoment(date, this.dates);
    if (!moment) {
      if (!date) return skip(row, 'unreadable', '没有日期', 'It has no date');
      return skip(row, 'unreadable', `${shown(date)} 不是完整的日期`, `${shown(date)} is not a full date`);
    }
    const amount = readAmount(table, line, verdict);
    if ('reason' in amount) return amount;
    const flag = this.flagColumn === undefined ? undefined : flagIn(line, this.flagColumn);
    if (flag) amount.figure = { ...amount.figure, side: flag, isFlagged: true };
    const currency = this.currencies.of(line, amount.figure, verdict.isOnOtherSide ? 'otherCurrency' : 'currency');
    if (typeof currency !== 'string') return currency;
    const words = [...kinds, description || table.text(line, 'note'), party, table.text(line, 'category')].join(' ');
    return {
      row,
      line,
      verdict: amount.verdict ?? verdict,
      date: moment.date,
      time: moment.time ?? readTime(table.text(line, 'time')),
      written: moment.written,
      bookedOn: this.bookingDayOf(line, date, moment),
      figure: amount.figure,
      column: amount.column,
      currency,
      amountMinor: 0,
      balanceMinor: undefined,
      feeMinor: 0,
      party,
      description,
      kind: kinds[0] ?? '',
      words: words.slice(0, MAX_WORDS_LENGTH),
    };
  }

  private bookingDayOf(line: Line, dateText: string, { date }: Moment): string | undefined {
    const text = this.table.under(line, BOOKING_DAY);
    const day = text && text !== dateText ? readMoment(text, this.dates)?.date : undefined;
    return day === date ? undefined : day;
  }
}

export const notAPayment = (row: number): Skip =>
  skip(row, 'not_a_payment', '这是余额或合计', 'It is a balance or a total');

const isBalance = (text: string): boolean => BALANCE_ROW.test(text);

/** A stray quote pairs up with one on a later line, and the rows between become one cell. */
const swallowsRows = ({ cells }: Line): boolean =>
  cells.some(
    (cell) => typeof cell === 'string' && /[\r\n]"?\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ \d:"]{0,12}[,;\t]/.test(cell),
  );

/** An unquoted 1,234.56 would be read as 1. Extra cells are harmless only where they continue a last column of text. */
function overflows(table: Table, line: Line, flagColumn = -1): boolean {
  const width = table.names.length + Number(flagColumn === table.names.length);
  if (!table.nameOf('date') || !line.cells.slice(width).some(textOf)) return false;
  return ![...table.columns.note, ...table.columns.description].includes(table.names.findLastIndex(Boolean));
}

type Amount = Pick<Payment, 'figure' | 'column'> & { verdict?: Verdict };

const isNonZero = ({ digits }: Figure): boolean => /[1-9]/.test(String(digits));

function readAmount(table: Table, line: Line, verdict: Verdict): Amount | Skip {
  const found: Amount[] = [];
  for (const role of table.isSplit ? (['debit', 'credit'] as const) : (['amount'] as const)) {
    const cell = table.cell(line, verdict.isOnOtherSide ? 'otherAmount' : role);
    if (isBlank(textOf(cell))) continue;
    const figure = readFigure(cell);
    if (!figure) return notAnAmount(line.row, textOf(cell));
    if (isNonZero(figure)) found.push({ figure, column: COLUMN_SIDES[role] });
  }
  if (found.length > 1)
    return skip(line.row, 'unreadable', '收入和支出两列都有金额', 'It has both a debit and a credit');
  if (found[0]) return found[0];
  const fee = readFigure(table.cell(line, 'fee'));
  if (!fee || !isNonZero(fee)) return skip(line.row, 'no_amount', '金额为空或为零', 'Its amount is empty or zero');
  return {
    figure: { ...fee, sign: '', isFee: true },
    verdict: { ...verdict, type: 'expense', flow: 'out', other: '' },
  };
}

const COLUMN_SIDES = { debit: 'out', credit: 'in', amount: undefined } as const;

const notAnAmount = (row: number, text: unknown): Skip =>
  skip(row, 'unreadable', `${shown(text)} 不是金额`, `${shown(text)} is not an amount`);

function price(table: Table, payment: Payment, mark: DecimalMark): Payment | Skip {
  const { figure, line, currency } = payment;
  const decimal = toDecimal(figure, mark);
  if (decimal === undefined) {
    if (toDecimal(figure, mark === 'point' ? 'comma' : 'point') === undefined)
      return notAnAmount(payment.row, figure.digits);
    const written = shown(figure.digits);
    return skip(
      payment.row,
      'unreadable',
      `${written} 的小数点与其他行不同`,
      `${written} has another decimal mark than the other rows`,
    );
  }
  try {
    payment.amountMinor = toMinor(decimal, currency);
  } catch (error) {
    if (!(error instanceof MoneyError)) throw error;
    return skip(payment.row, 'unreadable', error.messageIn('zh'), error.message);
  }
  const charged = table.sheet.extras?.get(line.cells)?.charged;
  const chargedIn = charged && currencyNamed(charged.currency);
  const chargedMinor = chargedIn && minorIn(charged.amount, mark, chargedIn);
  if (chargedMinor) payment.charged = { currency: chargedIn, amountMinor: chargedMinor };
  payment.balanceMinor = minorIn(table.cell(line, 'balance'), mark, currency);
  payment.feeMinor =
    figure.isFee || payment.verdict.isOnOtherSide ? 0 : (minorIn(table.cell(line, 'fee'), mark, currency) ?? 0);
  return payment;
}
