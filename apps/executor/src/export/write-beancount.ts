import type { AccountKind } from '#ledger/api';
import { digitsOf, toMajor } from '#ledger/money';
import type { ExportAccount, ExportBalance, ExportLine, ExportRow } from './export-row.js';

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

/** `rows` come newest first, and `balances` oldest first. */
export function writeBeancount(rows: ExportRow[], balances: ExportBalance[]): string {
  const chart = new Chart();
  const firstDay = [rows.at(-1)?.date, balances[0]?.date].filter(Boolean).sort()[0];
  if (!firstDay) return '';
  const body = [
    ...rows.toReversed().map((row) => transaction(row, chart)),
    ...statedBalances(rows, balances, firstDay, chart),
  ];
  const opens = [
    ...[UNASSIGNED, OPENING, UNEXPLAINED].map((path) => `${firstDay} open ${path}`),
    ...[...chart.names].map(([path, name]) => `${firstDay} open ${path}\n  name: ${quoted(name)}`).sort(),
  ];
  return `${[opens.join('\n'), ...body].join('\n\n')}\n`;
}

function transaction({ id, date, type, currency, title, remark, tags, lines }: ExportRow, chart: Chart): string {
  const posting = ({ account, category, amountMinor, chargedMinor }: ExportLine): string => {
    const isFiled = category && type !== 'transfer';
    const path = account
      ? chart.ofAccount(account)
      : isFiled
        ? chart.pathOf(type === 'income' ? 'Income' : 'Expenses', category)
        : UNASSIGNED;
    if (!chargedMinor) return `  ${path}  ${money(amountMinor, currency)}`;
    return `  ${path}  ${money(chargedMinor, account!.currency)} @@ ${money(Math.abs(amountMinor), currency)}`;
  };
  // Beancount's own tags hold only ASCII.
  const plainTags = tags.filter((tag) => /^[\w./-]+$/.test(tag));
  return [
    [`${date} * ${quoted(title)}`, ...plainTags.map((tag) => `#${tag}`)].join(' '),
    `  id: ${quoted(id)}`,
    ...(remark ? [`  remark: ${quoted(remark)}`] : []),
    ...(plainTags.length < tags.length ? [`  labels: ${quoted(tags.join(', '))}`] : []),
    ...lines.map(posting),
  ].join('\n');
}

/** Beancount derives every balance, so what a stated one holds beyond the entries is booked against equity. */
function statedBalances(rows: ExportRow[], balances: ExportBalance[], firstDay: string, chart: Chart): string[] {
  const held = new Map<string, number>();
  const opened = new Set<string>();
  let next = rows.length - 1;
  return balances.flatMap(({ account, date, amountMinor }) => {
    for (; next >= 0 && rows[next]!.date <= date; next--) {
      for (const { account: on, chargedMinor, amountMinor: minor } of rows[next]!.lines) {
        if (on) held.set(on.name, (held.get(on.name) ?? 0) + (chargedMinor ?? minor));
      }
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
