import { EXPORTED_ID_PREFIX } from '#ledger/bills';
import { Injectable } from '#toolkit';
import { inOrder } from '../balances/account-balance.js';
import { Balances } from '../balances/balances.js';
import { StatedBalances } from '../balances/stated-balances.js';
import type { Book } from '../core/book/book.js';
import { Entries } from '../core/entry/entries.js';
import type { EntryQuery, StoredEntry } from '../core/entry/entry.js';
import { mainCategory } from '../core/entry/lines.js';
import { identityIn, isFrom } from '../core/entry/origin.js';
import { typeInWords } from '../wording/entry-types.js';
import type { ExportAccount, ExportAccounts, ExportBalance, ExportRow } from './export-row.js';

/** Sorting and decoding the rest would take longer than writing the file. */
const FIELDS = [
  'entryId',
  'date',
  'type',
  'amountMinor',
  'currency',
  'title',
  'remark',
  'lines',
  'tags',
  'author',
  'origins',
] as const;

/** Loads what an export holds. */
@Injectable()
export class ExportSource {
  constructor(
    private readonly entries: Entries,
    private readonly statedBalances: StatedBalances,
    private readonly balances: Balances,
  ) {}

  /** Newest first. */
  async rows(query: EntryQuery, book: Book, onRow: (done: number) => void): Promise<ExportRow[]> {
    const rows: ExportRow[] = [];
    for await (const entry of this.entries.stream(query, FIELDS)) onRow(rows.push(rowOf(entry, book)));
    return rows;
  }

  async accounts(book: Book): Promise<ExportAccounts> {
    const accounts = book.accounts.all
      .filter(({ mergedInto }) => !mergedInto)
      .map(({ name, kind, currency, last4, aliases, archived, statementDay, dueDay, interest }) => ({
        name,
        kind,
        currency,
        last4,
        aliases,
        archived,
        statementDay,
        dueDay,
        rate: interest?.rate,
      }));
    return { accounts, balances: await this.balancesOf(book) };
  }

  /** Each account's balance on the days for which one was stated, oldest first. */
  private async balancesOf(book: Book): Promise<ExportBalance[]> {
    const stated = inOrder(await this.statedBalances.all(book));
    const balanceOf = await this.balances.around(book, stated);
    const days = new Map(
      stated.map(({ account, date }) => [`${book.accounts.current(account)} ${date}`, { account, date }]),
    );
    return [...days.values()].map(({ account, date }) => ({
      account: accountOf(account, book),
      date,
      amountMinor: balanceOf(book.accounts.current(account)).at({ date }),
    }));
  }
}

function accountOf(key: string, { accounts }: Book): ExportAccount {
  const { name, kind, currency } = accounts.of(key);
  return { name, kind, currency };
}

function rowOf(entry: Pick<StoredEntry, (typeof FIELDS)[number]>, book: Book): ExportRow {
  const { entryId, date, type, amountMinor, currency, title, remark, lines, tags = [], origins } = entry;
  const { categories, members, locale } = book;
  const first = origins?.find((origin) => isFrom('tallyline', origin));
  const firstKey = first && identityIn(first).key;
  return {
    id: entryId.toHexString(),
    firstId: firstKey?.startsWith(EXPORTED_ID_PREFIX) ? firstKey : undefined,
    date,
    type,
    typeName: typeInWords(type, locale),
    category: categories.nameOf(mainCategory(lines)),
    amountMinor,
    currency,
    title,
    remark,
    lines: lines.map((line) => ({
      account: line.account ? accountOf(line.account, book) : undefined,
      category: line.category && categories.nameOf(line.category),
      amountMinor: line.amountMinor,
      chargedMinor: line.charged?.amountMinor,
      date: line.date,
    })),
    tags,
    author: members.authorOf(entry.author).name,
  };
}
