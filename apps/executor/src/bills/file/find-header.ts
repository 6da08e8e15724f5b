import type { ColumnChoices } from '../bill.js';
import { currencyNamed } from '../cells/currency.js';
import { looksLikeDate } from '../cells/date.js';
import { MAX_ROWS_ABOVE_HEADER } from '../limits.js';
import { COLUMN_NAMES, type Role } from './column-names.js';
import { textOf, type Cell } from './sheet.js';

export interface Header {
  /** Of the header's row. -1 where the file begins with data. */
  index: number;
  names: string[];
  /** Each role's columns, best first. */
  columns: Record<Role, number[]>;
  /** The rank of each of those columns. Equal ranks leave a choice open. */
  ranks: Record<Role, number[]>;
  /** How many columns have a role. */
  known: number;
}

const ROLES = Object.keys(COLUMN_NAMES) as Role[];
const MAX_COLUMNS = 500;
const MAX_NAME_LENGTH = 80;
const OTHER_UNIT = /[(（](?:in )?(?:cents|pence|thousands|分|[千万]元)[)）]/i;

/** A name without case, accents, spaces and punctuation. */
export const fold = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace('#', 'no')
    .replace(/[^\p{L}\p{N}]/gu, '');

const RANKS = new Map(ROLES.map((role) => [role, new Map(COLUMN_NAMES[role].map((name, rank) => [fold(name), rank]))]));
const KNOWN = new Set(Object.values(COLUMN_NAMES).flat().map(fold));

/** The row near the top that names a date, an amount and the most other columns. */
export function findHeader(rows: Cell[][], choices: ColumnChoices = {}): Header | undefined {
  const top = rows.slice(0, MAX_ROWS_ABOVE_HEADER).map((row) => row.slice(0, MAX_COLUMNS).map(textOf));
  if (isNumber(choices.date)) {
    const firstData = top.findIndex((row) => looksLikeDate(row[Number(choices.date) - 1] ?? ''));
    if (firstData < 0) return undefined;
    const names = top[firstData - 1] ?? [];
    return [toHeader(names, firstData - 1, choices)].find(isUsable);
  }
  const headers = top.map((names, index) => toHeader(names, index, choices)).filter(isUsable);
  return headers.sort((a, b) => b.known - a.known)[0];
}

const isNumber = (choice = ''): boolean => /^[1-9]\d*$/.test(choice);

function isUsable({ columns }: Header): boolean {
  const money = [...columns.amount, ...columns.debit, ...columns.credit];
  return columns.date.length > 0 && money.length > 0 && !Object.values(columns).flat().includes(-1);
}

function toHeader(names: string[], index: number, choices: ColumnChoices): Header {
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
  return { index, names, columns, ranks, known: new Set(Object.values(columns).flat()).size };
}

/** Tries the name as written, without its currency ("Amount (EUR)"), without any bracket, and one half of two languages. */
function knownName(written: string): string | undefined {
  if (written.length > MAX_NAME_LENGTH || OTHER_UNIT.test(written)) return undefined;
  const name = written.normalize('NFKC');
  const noCurrency = name.replace(/\b(?:in |en )?([A-Z]{3}|[Ee]uros?)\b/g, (all, code: string) =>
    currencyNamed(code) ? '' : all,
  );
  const noBrackets = noCurrency.replace(/[([].*?[)\]]/g, '');
  return [name, noCurrency, noBrackets, noBrackets.replace(/\P{sc=Han}/gu, '')].map(fold).find((it) => KNOWN.has(it));
}
