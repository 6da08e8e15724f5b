import type { AccountKind } from '#ledger/api';
import { digitsOf, toMajor } from '#ledger/money';
import {
  type ExportAccount,
  type ExportAccounts,
  type ExportBalance,
  type ExportLine,
  type ExportRow,
  type ListedAccount,
  listedTerms,
} from './export-row.js';

const PARENTS: Record<AccountKind, string> = {
  cash: 'Assets:Cash',
  bank: 'Assets:Bank',
  wallet: 'Assets:Wallet',
  investment: 'Assets:Investment',
  person: 'Assets:People',
  card: 'Liabilities:Card',
  loan: 'Liabilities:Loan',
};
const UNASSIGNED = 'Equity:Unassigned';
const OPENING = 'Equity:Opening-Balances';
const UNEXPLAINED = 'Equity:Unexplained';
const CONVERSIONS = 'Equity:Conversions';
const IN_TRANSIT = 'Assets:In-Transit';
/** The opening day of accounts in a book that has no days yet. */
const EPOCH = '1970-01-01';
const DAY_MS = 86_400_000;

const quoted = (text: string): string => `"${text.replace(/[\\"]/g, '\\$&').replace(/\p{Cc}+/gu, ' ')}"`;

const money = (minor: number, currency: string): string =>
  `${toMajor(minor, currency).toFixed(digitsOf(currency))} ${currency}`;

/** Beancount's accounts, each with the ledger's own name for it. */
class Chart {
  readonly names = new Map<string, string>();
  private readonly paths = new Map<string, string>();

  ofAccount({ kind, name }: ExportAccount): string {
    return this.pathOf(PARENTS[kind], name);
  }

  /** A part of a path has only letters, digits and dashes, and begins with no small letter. */
  pathOf(parent: string, name: string): string {
    const key = `${parent} ${name}`;
    if (this.paths.has(key)) return this.paths.get(key)!;
    const words = (name.match(/[\p{L}\p{Nd}]+/gu) ?? ['X'])
      .join('-')
      .replace(/^\p{Ll}/u, (first) => first.toUpperCase());
    const base = `${parent}:${/^[\p{Lu}\p{Nd}]/u.test(words) ? '' : 'X-'}${words}`;
    let path = base;
    for (let nth = 2; this.names.has(path); nth++) path = `${base}-${nth}`;
    this.names.set(path, name);
    this.paths.set(key, path);
    return path;
  }
}

/** `rows` come newest first. */
export function writeBeancount(rows: ExportRow[], { accounts, balances }: ExportAccounts): string {
  const chart = new Chart();
  const moves = movesOf(rows);
  const firstDay = [rows.at(-1)?.date, moves[0]?.date, balances[0]?.date].filter(Boolean).sort()[0] ?? EPOCH;
  const body = [
    ...rows.toReversed().flatMap((row) => transactions(row, chart)),
    ...statedBalances(moves, balances, firstDay, chart),
  ];
  const terms = new Map(accounts.map((account) => [chart.ofAccount(account), metadataOf(account)]));
  if (chart.names.size === 0 && body.length === 0) return '';
  const opens = [
    ...[UNASSIGNED, OPENING, UNEXPLAINED, CONVERSIONS, IN_TRANSIT].map((path) => `${firstDay} open ${path}`),
    ...[...chart.names]
      .map(([path, name]) => `${firstDay} open ${path}\n  name: ${quoted(name)}${terms.get(path) ?? ''}`)
      .sort(),
  ];
  return `${[opens.join('\n'), ...body].join('\n\n')}\n`;
}

const metadataOf = (account: ListedAccount): string =>
  listedTerms(account)
    .map(([name, value]) => `\n  ${name}: ${value}`)
    .join('');

const posting = (path: string, minor: number, currency: string): string => `  ${path}  ${money(minor, currency)}`;

/** A posting has no day of its own, so a line that was booked on another day passes through `IN_TRANSIT`. */
function transactions(row: ExportRow, chart: Chart): string[] {
  const { id, date, currency, title, remark, tags, lines } = row;
  const isLate = (line: ExportLine): boolean => line.date !== undefined && line.date !== date;
  // Beancount's own tags hold only ASCII.
  const plainTags = tags.filter((tag) => /^[\w./-]+$/.test(tag));
  const entry = [
    [`${date} * ${quoted(title)}`, ...plainTags.map((tag) => `#${tag}`)].join(' '),
    `  id: ${quoted(id)}`,
    ...(remark ? [`  remark: ${quoted(remark)}`] : []),
    ...(plainTags.length < tags.length ? [`  labels: ${quoted(tags.join(', '))}`] : []),
    ...lines.flatMap((line) =>
      isLate(line) ? posting(IN_TRANSIT, line.amountMinor, currency) : postings(line, row, chart),
    ),
  ];
  const bookings = lines
    .filter(isLate)
    .map((line) => [
      `${line.date} * ${quoted(title)}`,
      `  id: ${quoted(id)}`,
      posting(IN_TRANSIT, -line.amountMinor, currency),
      ...postings(line, row, chart),
    ]);
  return [entry, ...bookings].map((one) => one.join('\n'));
}

/**
 * Beancount turns a total price (`@@`) into a rate, and multiplying that out can miss the total. A conversion account
 * balances each currency exactly.
 */
function postings(line: ExportLine, { type, currency }: ExportRow, chart: Chart): string[] {
  const { account, category, amountMinor, chargedMinor } = line;
  const isFiled = category && type !== 'transfer';
  const path = account
    ? chart.ofAccount(account)
    : isFiled
      ? chart.pathOf(type === 'income' ? 'Income' : 'Expenses', category)
      : UNASSIGNED;
  if (!chargedMinor) return [posting(path, amountMinor, currency)];
  return [
    posting(path, chargedMinor, account!.currency),
    posting(CONVERSIONS, -chargedMinor, account!.currency),
    posting(CONVERSIONS, amountMinor, currency),
  ];
}

interface Move {
  account: string;
  date: string;
  amountMinor: number;
}

/** What moved on each account, in the order of booking. */
const movesOf = (rows: ExportRow[]): Move[] =>
  rows
    .flatMap(({ lines, date }) =>
      lines.flatMap((line) =>
        line.account
          ? { account: line.account.name, date: line.date ?? date, amountMinor: line.chargedMinor ?? line.amountMinor }
          : [],
      ),
    )
    .sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));

/** Beancount derives every balance, so what a stated one holds beyond the entries is booked against equity. */
function statedBalances(moves: Move[], balances: ExportBalance[], firstDay: string, chart: Chart): string[] {
  const held = new Map<string, number>();
  const opened = new Set<string>();
  let next = 0;
  return balances.flatMap(({ account, date, amountMinor }) => {
    for (; next < moves.length && moves[next]!.date <= date; next++) {
      const move = moves[next]!;
      held.set(move.account, (held.get(move.account) ?? 0) + move.amountMinor);
    }
    const [path, gap] = [chart.ofAccount(account), amountMinor - (held.get(account.name) ?? 0)];
    const [day, words, equity] = opened.has(path)
      ? [date, 'Unexplained', UNEXPLAINED]
      : [firstDay, 'Opening balance', OPENING];
    opened.add(path);
    held.set(account.name, amountMinor);
    // Beancount checks a balance at the start of its day.
    const nextDay = new Date(Date.parse(date) + DAY_MS).toJSON().slice(0, 10);
    const check = `${nextDay} balance ${path}  ${money(amountMinor, account.currency)}`;
    return gap === 0 ? check : [`${day} * "${words}"\n  ${path}  ${money(gap, account.currency)}\n  ${equity}`, check];
  });
}
