import type { AccountResult } from '#ledger/api';
import { type Call, inLanguage, Preview, type Proposal, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { minorOf } from '../calls/fields.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { ChangeLog } from '../core/change/change-log.js';
import { brief, commas, dayInWords, labelled, sentences } from '../wording/phrases.js';
import { invalid } from '../wording/refusals.js';
import { EditAccount, SetBalance } from './account-arguments.js';
import type { StatedBalance } from './account-balance.js';
import { accountsToMerge, addAccount, archiveAccount, joinAccounts, updateAccount } from './account-edits.js';
import { kindInWords, standingInWords } from './account-words.js';
import { Balances } from './balances.js';
import { accountView, Standings } from './standings.js';
import { BALANCE_EFFECT, statedBalanceKey, StatedBalances } from './stated-balances.js';

interface Edit {
  account: AccountRecord;
  effects?: Effect<StatedBalance>[];
  done: string;
}

@Tools()
export class AccountTools {
  constructor(
    private readonly access: BookAccess,
    private readonly statedBalances: StatedBalances,
    private readonly balances: Balances,
    private readonly standings: Standings,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({
    name: 'edit_account',
    description: 'Adds, updates, archives or merges an account (账户), or a person who owes or is owed money.',
    effect: 'write',
  })
  async edit(args: EditAccount, call: Call): Promise<AccountResult> {
    return this.access.write(args, call, async (book) => {
      const { account, effects, done } = await this.apply(args, book, call);
      const changeId = await this.changeLog.commit(book, call, { kind: `${args.action}_account`, effects });
      const standing = await this.standings.one(book, account, call.today);
      const isEmpty = standing.balance === 0 && !standing.statedOn;
      const now =
        !isEmpty && labelled(call.locale, inLanguage(call.locale, '现在', 'Now'), standingInWords(standing, call));
      return { message: sentences(call.locale, done, now), changeId, account: accountView(standing, book) };
    });
  }

  @Preview('edit_account')
  async describeMerge(args: EditAccount, call: Call): Promise<Proposal | null> {
    if (args.action !== 'merge') return null;
    const { locale } = call;
    return this.access.preview(args, call, async (book) => {
      const [from, into] = accountsToMerge(args, book);
      const sums = await this.addedStatedBalances(args, from, into, book);
      const words = inLanguage(
        locale,
        `把账户“${from.name}”并入“${into.name}”`,
        `Merge the account "${from.name}" into "${into.name}"`,
      );
      return { message: words + balancesAdded(sums, locale), basis: [from.key, into.key] };
    });
  }

  @Tool({
    name: 'set_balance',
    description: 'States what an account holds (余额), as its bank or wallet shows it. It records no entry.',
    effect: 'write',
  })
  async setBalance(args: SetBalance, call: Call): Promise<AccountResult> {
    const { locale, today } = call;
    const { date = today } = args;
    if (date > today) throw invalid(locale, '余额的日期（date）不能晚于今天。', 'date must not be after today.');
    return this.access.write(args, call, async (book) => {
      const account = book.accounts.find(args.account, 'account');
      const amountMinor = minorOf('amount', args.amount, account.currency, locale);
      const effect = await this.statedBalances.stating(book, { account: account.key, date, amountMinor }, today);
      const changeId = await this.changeLog.commit(book, call, { kind: 'set_balance', effects: [effect] });
      const now = await this.standings.one(book, account, today);
      const then = date === today ? now : await this.standings.one(book, account, date);
      const day = dayInWords(date, call);
      return {
        message: sentences(
          locale,
          labelled(
            locale,
            inLanguage(locale, `已记下${day}的余额`, `Noted the balance of ${day}`),
            standingInWords(then, call),
          ),
          now !== then && labelled(locale, inLanguage(locale, '现在', 'Now'), standingInWords(now, call)),
        ),
        changeId,
        account: accountView(now, book),
      };
    });
  }

  private async apply(args: EditAccount, book: Book, call: Call): Promise<Edit> {
    const { locale, today } = call;
    if (args.action === 'merge') {
      const [from, into] = accountsToMerge(args, book);
      const effects = await this.addedStatedBalances(args, from, into, book);
      const done = inLanguage(
        locale,
        `已把账户“${from.name}”并入“${into.name}”`,
        `Merged the account "${from.name}" into "${into.name}"`,
      );
      return { account: joinAccounts(from, into, book), effects, done: done + balancesAdded(effects, locale) };
    }
    const edits = { add: addAccount, update: updateAccount, archive: archiveAccount };
    const account = edits[args.action](args, book, call.currency);
    const { key, name, kind, currency, owner, last4, isDefault } = account;
    const details = commas(locale, [
      kindInWords(kind, locale),
      currency,
      book.accounts.isAnothers(account) && brief(book.members.authorOf(owner!).name),
      last4 && inLanguage(locale, `尾号 ${last4}`, `ending in ${last4}`),
      isDefault && inLanguage(locale, '默认账户', 'the default'),
    ]);
    const verb = inLanguage(locale, ...VERBS[args.action]);
    const done = inLanguage(locale, `${verb}“${name}”（${details}）`, `${verb} "${name}" (${details})`);
    if (args.balance === undefined) return { account, done };
    const opening = { account: key, date: today, amountMinor: minorOf('balance', args.balance, currency, locale) };
    return { account, done, effects: [await this.statedBalances.stating(book, opening, today)] };
  }

  /**
   * Where both accounts have stated balances, each was only a part of the whole, so the other's balance at that moment is
   * added to it. Where only one has, that is taken to be the real account's, as it is for a `duplicate`.
   */
  private async addedStatedBalances(
    args: EditAccount,
    from: AccountRecord,
    into: AccountRecord,
    book: Book,
  ): Promise<Effect<StatedBalance>[]> {
    const all = await this.statedBalances.all(book);
    const [ofFrom, ofInto] = [from, into].map(({ key }) =>
      all.filter(({ account }) => book.accounts.current(account) === key),
    );
    if (args.duplicate || !ofFrom!.length || !ofInto!.length) return [];
    const balanceOf = await this.balances.around(book, [...ofFrom!, ...ofInto!]);
    const withBalanceOf =
      (other: AccountRecord) =>
      (before: StatedBalance): Effect<StatedBalance> => {
        const after = { ...before, amountMinor: before.amountMinor + balanceOf(other.key).at(before) };
        return { kind: BALANCE_EFFECT, key: statedBalanceKey(before), before, after };
      };
    return [...ofFrom!.map(withBalanceOf(into)), ...ofInto!.map(withBalanceOf(from))];
  }
}

const VERBS: Record<'add' | 'update' | 'archive', [string, string]> = {
  add: ['已添加', 'Added'],
  update: ['已修改', 'Updated'],
  archive: ['已归档', 'Archived'],
};

const balancesAdded = (effects: Effect[], locale: string): string =>
  effects.length > 0 ? inLanguage(locale, '，两边报过的余额相加', ', adding their stated balances together') : '';
