import { currencyNamed } from '../cells/currency.js';
import { looksLikeDate } from '../cells/date.js';
import { MAX_ROWS_ABOVE_HEADER } from '../limits.js';
import { COLUMN_NAMES, SOMETHING_ELSE, TELLTALES, type Role } from './column-names.js';
import { textOf, type Cell } from './sheet.js';

/** Columns by name, or by number from 1. */
export type Choices = Partial<Record<Role, string>>;

export interface Header {
  /** Of the header's row. -1 where the file begins with data. */
  index: number;
  names: string[];
  /** Each role's columns, best first. */
  columns: Record<Role, number[]>;
  /** The rank of each of those columns. Equal ranks leave a choice open. */
  ranks: Record<Role, number[]>;
  /** How many columns have a role by a listed name or by choice. */
  known: number;
  /** The roles that were guessed from a part of a name. */
  guessed: Role[];
}

const ROLES = Object.keys(COLUMN_NAMES) as Role[];
export const MAX_COLUMNS = 500;
const MAX_NAME_LENGTH = 80;
const OTHER_UNIT = /[(（](?:in )?(?:cents|pence|thousands|分|[千万]元)[)）]/i;

/** Those of traditional Chinese's characters that columns are named with, and their simplified forms. */
const TRADITIONAL = '額餘幣別類時間帳賬記說備註貸對稱狀態單號戶費轉發貨項結訂';
const SIMPLIFIED = '额余币别类时间账账记说备注贷对称状态单号户费转发货项结订';

const simplified = (name: string): string =>
  name.replace(/\p{sc=Han}/gu, (char) => SIMPLIFIED[TRADITIONAL.indexOf(char)] ?? char);

/** A name without case, accents, spaces and punctuation. */
export const fold = (name: string): string =>
  simplified(name)
    .normalize('NFKD')
    .toLowerCase()
    .replace('#', 'no')
    .replace(/[^\p{L}\p{N}]/gu, '');

const RANKS = new Map(ROLES.map((role) => [role, new Map(COLUMN_NAMES[role].map((name, rank) => [fold(name), rank]))]));
const KNOWN = new Set(Object.values(COLUMN_NAMES).flat().map(fold));

/** The row near the top that names a date, an amount and the most other columns. */
export function findHeader(rows: Cell[][], choices: Choices = {}): Header | undefined {
  const top = rows.slice(0, MAX_ROWS_ABOVE_HEADER).map((row) => row.slice(0, MAX_COLUMNS).map(textOf));
  if (isNumber(choices.date)) {
    const firstData = top.findIndex((row) => looksLikeDate(row[Number(choices.date) - 1] ?? ''));
    if (firstData < 0) return undefined;
    const above = top.slice(0, firstData).findLast((row) => row.some(Boolean)) ?? [];
    const isTitle = above.filter(Boolean).length < 2;
    return [toHeader(isTitle ? [] : above, firstData - 1, choices)].find(isUsable);
  }
  const headers = top.map((names, index) => toHeader(names, index, choices)).filter(isUsable);
  return headers.sort((a, b) => b.known - a.known)[0];
}

const isNumber = (choice = ''): boolean => /^[1-9]\d*$/.test(choice);

export function isUsable({ columns }: Header): boolean {
  const money = [...columns.amount, ...columns.debit, ...columns.credit];
  return columns.date.length > 0 && money.length > 0 && !Object.values(columns).flat().includes(-1);
}

export function toHeader(names: string[], index: number, choices: Choices): Header {
  const known = names.map(knownName);
  const chosen = (Object.entries(choices) as [Role, string | undefined][]).flatMap(([role, choice]) => {
    if (!choice) return [];
    return { role, at: isNumber(choice) ? Number(choice) - 1 : names.findIndex((name) => fold(name) === fold(choice)) };
  });
  const free = [...names.keys()].filter((at) => known[at] && !chosen.some((choice) => choice.at === at));
  const columns = {} as Header['columns'];
  const ranks = {} as Header['ranks'];
  for (const [role, byName] of RANKS) {
    // "Amount" comes before "Amount (original)".
    const rank = (at: number): number => byName.get(known[at]!)! + (known[at] === fold(names[at]!) ? 0 : 0.5);
    columns[role] = free.filter((at) => byName.has(known[at]!)).sort((a, b) => rank(a) - rank(b));
    ranks[role] = columns[role].map(rank);
  }
  if (choices.amount) columns.debit = columns.credit = [];
  if (choices.debit || choices.credit) columns.amount = [];
  for (const { role, at } of chosen) columns[role] = [at];
  const header = { index, names, columns, ranks, known: new Set(Object.values(columns).flat()).size, guessed: [] };
  if (!names.some(looksLikeDate)) guessMissingRoles(header);
  return header;
}

function guessMissingRoles({ names, columns, ranks, guessed }: Header): void {
  const taken = new Set(Object.values(columns).flat());
  const told = names.map((name, at) => (taken.has(at) ? undefined : roleToldBy(name)));
  for (const role of Object.keys(TELLTALES) as Role[]) {
    const rivals: Role[] =
      role === 'amount' ? ['debit', 'credit'] : role === 'debit' || role === 'credit' ? ['amount'] : [];
    if (!told.includes(role) || [role, ...rivals].some((filled) => columns[filled].length > 0)) continue;
    columns[role] = [...told.keys()].filter((at) => told[at] === role);
    ranks[role] = columns[role].map(() => 0);
    guessed.push(role);
  }
}

function roleToldBy(written: string): Role | undefined {
  if (written.length > MAX_NAME_LENGTH || OTHER_UNIT.test(written)) return undefined;
  const name = simplified(written)
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
    .toLowerCase();
  const roles = (Object.keys(TELLTALES) as (keyof typeof TELLTALES)[]).filter((role) => TELLTALES[role].test(name));
  if (SOMETHING_ELSE.test(name) || (roles.includes('debit') && roles.includes('credit'))) return undefined;
  return roles.includes('balance') ? 'balance' : roles[0];
}

/** Tries the name as written, without its currency ("Amount (EUR)"), without any bracket, and one half of two languages. */
export function knownName(written: string): string | undefined {
  if (written.length > MAX_NAME_LENGTH || OTHER_UNIT.test(written)) return undefined;
  const name = written.normalize('NFKC');
  const noCurrency = name.replace(/\b(?:in |en )?([A-Z]{3}|[Ee]uros?)\b/g, (all, code: string) =>
    currencyNamed(code) ? '' : all,
  );
  const noBrackets = noCurrency.replace(/[([].*?[)\]]/g, '');
  return [name, noCurrency, noBrackets, noBrackets.replace(/\P{sc=Han}/gu, '')].map(fold).find((it) => KNOWN.has(it));
}
