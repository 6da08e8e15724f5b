import type { AccountItemPage, AccountList } from '#ledger/api';
import { formatMoney, toMajor } from '#ledger/money';
import { type Call, inLanguage, Tool, Tools } from '#toolkit';
import { type BalanceOf, Balances } from '../balances/balances.js';
import { bookDayOf } from '../balances/book-day.js';
import { BookAccess } from '../calls/book-access.js';
import { checkCurrency, pageOf } from '../calls/fields.js';
import { itemOf } from '../calls/item-view.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import { Entries } from '../core/entry/entries.js';
import { type StoredEntry, visibleIn } from '../core/entry/entry.js';
import type { Amount } from '../core/entry/lines.js';
import { type Movement, movementsOf } from '../core/entry/movements.js';
import { Rates } from '../rates/rates.js';
import { serverDay } from '../wording/period.js';
import { commas, dayInWords, entriesInWords, labelled, semicolons, sentences } from '../wording/phrases.js';
import { ListAccountItems, ListAccounts } from './account-arguments.js';
import { standingInWords } from './account-words.js';
import { knownOn, monthEnds, type Worth, worthOf, worthView } from './net-worth.js';
import { accountView, aroundBookingDays, differenceOf, type Standing, Standings } from './standings.js';

const ACCOUNTS_NAMED = 20;
const STATED_BALANCES_LISTED = 24;

@Tools()
export class BalanceTools {
  constructor(
    private readonly access: BookAccess,
    private readonly standings: Standings,
    private readonly balances: Balances,
    private readonly entries: Entries,
    private readonly rates: Rates,
  ) {}

  @Tool({
    name: 'list_accounts',
    description: "Balances (余额, 还剩多少), who owes what, a card's amount due, and net worth.",
    effect: 'read',
  })
  async list(args: ListAccounts, call: Call): Promise<AccountList> {
    const { locale } = call;
    const { account: word, convertTo, months } = args;
    checkCurrency('convertTo', convertTo, locale);

    return this.access.read(args, call, async (book) => {
      const isToday = !args.date || args.date === serverDay(call);
      const date = args.date ?? bookDayOf(book, call).date;
      const accounts = word ? [book.accounts.find(word, 'account')] : book.accounts.all;
      const days = monthEnds(date, months ?? 1);
      const { standings, balanceOf } = await this.standings.of(book, accounts, date, days);
      const currencies = accounts.map(({ currency }) => currency);
      const converter = convertTo ? await this.rates.converter(book, convertTo, currencies, days) : undefined;
      const worths = days.map((day) => {
        const balances = accounts.map(({ key, currency }) => ({
          currency,
          amountMinor: balanceOf(key).at({ date: day }),
        }));
        return worthOf(balances, day, call.currency, converter);
      });
      const shown = standings.filter(
        ({ account, balance }) => !account.archived || balance || args.includeArchived || word,
      );
      const words = standingsInWords(shown, call);
      return {
        message: sentences(
          locale,
          isToday ? words : labelled(locale, dayInWords(date, call), words),
          (shown.length > 1 || Boolean(convertTo)) && shown.length > 0 && worthInWords(worths.at(-1)!, locale),
        ),
        date,
        accounts: shown.map((standing) => accountView(standing, book)),
        ...(word && (await this.statedUpTo(date, accounts[0]!, balanceOf, book))),
        ...worthView(worths.at(-1)!),
        history: months
          ? worths.map((worth, index) => ({
              date: days[index]!,
              ...worthView(worth),
              known: knownOn(
                days[index]!,
                accounts.map(({ key }) => balanceOf(key)),
              ),
            }))
          : undefined,
      };
    });
  }

  @Tool({
    name: 'list_account_items',
    description: "An account's entries, newest first, each with the balance after it.",
    effect: 'read',
    offered: false,
  })
  async listItems(args: ListAccountItems, call: Call): Promise<AccountItemPage> {
    const page = pageOf(args);
    return this.access.read(args, call, async (book) => {
      const account = book.accounts.find(args.account, 'account');
      const family = book.accounts.family(account.key);
      const ownLines = (entry: StoredEntry): Movement[] =>
        movementsOf(entry).filter((one) => family.includes(one.account));
      const changeOf = (entry: StoredEntry): number => ownLines(entry).reduce((sum, one) => sum + one.amountMinor, 0);
      const dayOf = (entry: StoredEntry): string => ownLines(entry)[0]!.date;
      const query = { ...visibleIn(book), 'lines.account': { $in: family } };
      const { entries, total } = await this.entries.newest(query, page);
      const days = [...new Set(entries.map(dayOf))].sort();
      const { standings, balanceOf } = await this.standings.of(book, [account], bookDayOf(book, call).date, days);

      // Each booking day is counted back from its end, through all its entries, also those on other pages.
      const running = new Map(days.map((date) => [date, balanceOf(account.key).at({ date })]));
      const balances = new Map<string, number>();
      const booked = { $or: [{ date: { $in: days } }, { 'lines.date': { $in: days } }] };
      const sameDays = days[0]
        ? this.entries.stream({ ...query, ...booked, date: aroundBookingDays(days[0], days.at(-1)!) })
        : [];
      for await (const entry of sameDays) {
        const after = running.get(dayOf(entry));
        if (after === undefined) continue;
        balances.set(entry.entryId.toHexString(), after);
        running.set(dayOf(entry), after - changeOf(entry));
      }
      const major = (minor: number): number => toMajor(minor, account.currency);
      return {
        message: sentences(call.locale, standingInWords(standings[0]!, call), entriesInWords(total, call.locale)),
        account: accountView(standings[0]!, book),
        items: entries
          .toSorted((a, b) => dayOf(b).localeCompare(dayOf(a)))
          .map((entry) => ({
            ...itemOf(entry, book),
            change: major(changeOf(entry)),
            balance: major(balances.get(entry.entryId.toHexString()) ?? running.get(dayOf(entry))!),
            bookedOn: dayOf(entry),
          })),
        total,
        ...page,
      };
    });
  }

  private async statedUpTo(
    last: string,
    account: AccountRecord,
    loaded: BalanceOf,
    book: Book,
  ): Promise<Pick<AccountList, 'statedBalances' | 'hasMore'>> {
    const { key, currency } = account;
    const upTo = loaded(key).statedBalances.filter(({ date }) => date <= last);
    const days = [...new Map(upTo.map(({ date, amountMinor }) => [date, amountMinor]))];
    const shown = days.slice(-STATED_BALANCES_LISTED).reverse();
    const balanceOf =
      shown.length > 0
        ? await this.balances.around(
            book,
            shown.map(([date]) => ({ date })),
          )
        : loaded;
    const statedBalances = shown.map(([date, amountMinor]) => {
      const { unexplained, gain } = differenceOf(account, balanceOf(key), date);
      const major = (minor: number): number => toMajor(minor, currency);
      return { date, amount: major(amountMinor), unexplained: major(unexplained), gain: gain && major(gain.latest) };
    });
    return { statedBalances, hasMore: days.length > shown.length };
  }
}

function standingsInWords(standings: Standing[], call: Call): string {
  const { locale } = call;
  if (standings.length === 0) return inLanguage(locale, '还没有账户', 'There are no accounts yet');
  const more = standings.length - ACCOUNTS_NAMED;
  const named = standings.slice(0, ACCOUNTS_NAMED).map((standing) => standingInWords(standing, call));
  return semicolons(locale, [...named, more > 0 && inLanguage(locale, `另有 ${more} 个账户`, `and ${more} more`)]);
}

function worthInWords({ sums, converted }: Worth, locale: string): string {
  const money = (amounts: Amount[]): string =>
    commas(
      locale,
      amounts.map(({ amountMinor, currency }) => formatMoney(amountMinor, currency, locale)),
    );
  const left = money(converted?.unconverted ?? []);
  return semicolons(locale, [
    labelled(locale, inLanguage(locale, '净资产', 'Net worth'), money(converted ? [converted] : sums)),
    left && inLanguage(locale, `没有汇率而未计入：${left}`, `left out for want of a rate: ${left}`),
  ]);
}
