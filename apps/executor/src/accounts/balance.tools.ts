import type { AccountItemPage, AccountList } from '#ledger/api';
import { formatMoney, toMajor } from '#ledger/money';
import { type Call, inLanguage, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { checkCurrency, pageOf } from '../calls/fields.js';
import { itemOf } from '../calls/item-view.js';
import { Entries } from '../core/entry/entries.js';
import { type StoredEntry, visibleIn } from '../core/entry/entry.js';
import type { Amount } from '../core/entry/lines.js';
import { movementsOf } from '../core/entry/movements.js';
import { Rates } from '../rates/rates.js';
import { commas, dayInWords, entriesInWords, labelled, semicolons, sentences } from '../wording/phrases.js';
import { ListAccountItems, ListAccounts } from './account-arguments.js';
import { standingInWords } from './account-words.js';
import { monthEnds, type Worth, worthOf, worthView } from './net-worth.js';
import { accountView, type Standing, Standings } from './standings.js';

const ACCOUNTS_NAMED = 20;

@Tools()
export class BalanceTools {
  constructor(
    private readonly access: BookAccess,
    private readonly standings: Standings,
    private readonly entries: Entries,
    private readonly rates: Rates,
  ) {}

  @Tool({
    name: 'list_accounts',
    description: "Balances (余额, 还剩多少), who owes what, a card's amount due, and net worth.",
    effect: 'read',
  })
  async list(args: ListAccounts, call: Call): Promise<AccountList> {
    const { locale, today } = call;
    const { account: word, date = today, convertTo, months } = args;
    checkCurrency('convertTo', convertTo, locale);

    return this.access.read(args, call, async (book) => {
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
          date === today ? words : labelled(locale, dayInWords(date, call), words),
          (shown.length > 1 || Boolean(convertTo)) && shown.length > 0 && worthInWords(worths.at(-1)!, locale),
        ),
        date,
        accounts: shown.map((standing) => accountView(standing, book)),
        ...worthView(worths.at(-1)!),
        history: months ? worths.map((worth, index) => ({ date: days[index]!, ...worthView(worth) })) : undefined,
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
      const changeOf = (entry: StoredEntry): number =>
        movementsOf(entry).reduce((sum, one) => sum + (family.includes(one.account) ? one.amountMinor : 0), 0);
      const query = { ...visibleIn(book), 'lines.account': { $in: family } };
      const { entries, total } = await this.entries.newest(query, page);
      const days = entries.map(({ date }) => date);
      const { standings, balanceOf } = await this.standings.of(book, [account], call.today, days);

      // Each day is counted back from its end. The first one on this page may have begun on the page before.
      const running = new Map(days.map((date) => [date, balanceOf(account.key).at({ date })]));
      const stepBack = (entry: StoredEntry): number => {
        const after = running.get(entry.date)!;
        running.set(entry.date, after - changeOf(entry));
        return after;
      };
      for (const { date, stamp } of entries.slice(0, 1)) {
        for await (const later of this.entries.stream({ ...query, date, stamp: { $gt: stamp } })) stepBack(later);
      }
      const major = (minor: number): number => toMajor(minor, account.currency);
      return {
        message: sentences(call.locale, standingInWords(standings[0]!, call), entriesInWords(total, call.locale)),
        account: accountView(standings[0]!, book),
        items: entries.map((entry) => ({
          ...itemOf(entry, book),
          change: major(changeOf(entry)),
          balance: major(stepBack(entry)),
        })),
        total,
        ...page,
      };
    });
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
