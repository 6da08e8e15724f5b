import type { AccountResult } from '#ledger/api';
import { type Call, inLanguage, Preview, type Proposal, Tool, Tools, Types } from '#toolkit';
import { bookDayOf } from '../balances/book-day.js';
import { BALANCE_EFFECT, StatedBalances } from '../balances/stated-balances.js';
import { BookAccess } from '../calls/book-access.js';
import { minorOf, refuseOthers, required } from '../calls/fields.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { ChangeLog } from '../core/change/change-log.js';
import { Reconciler } from '../matching/reconciler.js';
import { archivedAccountOf } from '../schedules/schedule.js';
import { Schedules } from '../schedules/schedules.js';
import { serverDay } from '../wording/period.js';
import { brief, commas, dayInWords, labelled, listed, sentences } from '../wording/phrases.js';
import { conflict, invalid, nothingToChange } from '../wording/refusals.js';
import { EditAccount, SetBalance } from './account-arguments.js';
import { addAccount, archiveAccount, updateAccount } from './account-edits.js';
import { AccountMerges } from './account-merges.js';
import { kindInWords, standingInWords } from './account-words.js';
import { accountView, type Standing, Standings } from './standings.js';

interface Edit {
  account: AccountRecord;
  effects?: Effect[];
  done: string;
}

@Tools()
export class AccountTools {
  constructor(
    private readonly access: BookAccess,
    private readonly statedBalances: StatedBalances,
    private readonly merges: AccountMerges,
    private readonly standings: Standings,
    private readonly schedules: Schedules,
    private readonly reconciler: Reconciler,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({
    name: 'edit_account',
    description: 'Adds, updates, archives or merges an account (账户), or a person who owes or is owed money.',
    effect: 'write',
    // A bank's SMS may name a card that the book lacks.
    adds: { action: ['add'], name: true, kind: true, last4: true, currency: true },
  })
  async edit(args: EditAccount, call: Call): Promise<AccountResult> {
    return this.access.write(args, call, async (book) => {
      const _id = new Types.ObjectId();
      const { account, effects: own = [], done } = await this.apply(args, book, call, _id);
      const stops = account.archived
        ? await this.schedules.stopping(book, (value) => Boolean(archivedAccountOf(value, book)))
        : [];
      const titles = listed(
        call.locale,
        stops.map(({ after }) => brief(after!.content.title)),
      );
      const stopped =
        titles && labelled(call.locale, inLanguage(call.locale, '它的周期记账已停止', 'Stopped its schedules'), titles);
      const effects = [...own, ...stops];
      const changeId = await this.changeLog.commit(book, call, { _id, kind: `${args.action}_account`, effects });
      const standing = await this.standings.one(book, account, bookDayOf(book, call).date);
      const isEmpty = standing.balance === 0 && !standing.statedOn;
      const now = !isEmpty && nowInWords(standing, call);
      return { message: sentences(call.locale, done, stopped, now), changeId, account: accountView(standing, book) };
    });
  }

  @Preview('edit_account')
  async describeMerge(args: EditAccount, call: Call): Promise<Proposal | null> {
    if (args.action !== 'merge') return null;
    const { locale } = call;
    return this.access.preview(args, call, async (book) => {
      const { from, into, outcome } = await this.merges.plan(args, book, call);
      const words = inLanguage(
        locale,
        `把账户“${from.name}”并入“${into.name}”`,
        `Merge the account "${from.name}" into "${into.name}"`,
      );
      return { message: commas(locale, [words, outcome]), basis: [from.key, into.key] };
    });
  }

  @Tool({
    name: 'set_balance',
    description:
      'States what an account holds (余额), as its bank or wallet shows it. It records no entry. Stating it again for a day corrects it.',
    effect: 'write',
  })
  async setBalance(args: SetBalance, call: Call): Promise<AccountResult> {
    const { locale } = call;
    return this.access.write(args, call, async (book) => {
      const account = book.accounts.find(args.account, 'account');
      const now = bookDayOf(book, call);
      if (args.date && args.date > now.date)
        throw invalid(locale, '余额的日期（date）不能晚于今天。', 'date must not be after today.');
      const isPresent = !args.date || args.date >= serverDay(call);
      // A balance to remove is named by the day that it is listed under.
      const date = isPresent && !(args.remove && args.date) ? now.date : args.date!;
      const day = dayInWords(args.date ?? serverDay(call), call);
      if (args.remove) return this.removeBalance(args, account, date, book, call);

      const amountMinor = minorOf('amount', required('amount', args.amount, locale), account.currency, locale);
      const effect = await this.statedBalances.stating(
        book,
        { account: account.key, date, amountMinor },
        isPresent ? now : undefined,
      );
      const changeId = await this.changeLog.commit(book, call, { kind: 'set_balance', effects: [effect] });
      const present = await this.standings.one(book, account, now.date);
      const then = isPresent ? present : await this.standings.one(book, account, date);
      const done = effect.before
        ? inLanguage(locale, `已更正${day}的余额`, `Corrected the balance of ${day}`)
        : inLanguage(locale, `已记下${day}的余额`, `Noted the balance of ${day}`);
      return {
        message: sentences(
          locale,
          labelled(locale, done, standingInWords(then, call)),
          !isPresent && nowInWords(present, call),
        ),
        changeId,
        account: accountView(present, book),
      };
    });
  }

  private async removeBalance(
    args: SetBalance,
    account: AccountRecord,
    date: string,
    book: Book,
    call: Call,
  ): Promise<AccountResult> {
    const { locale } = call;
    refuseOthers(args, ['account', 'date', 'remove'], 'remove', locale);
    const [rows, day] = [await this.statedBalances.rowsOf(book, account.key, date, date), dayInWords(date, call)];
    if (rows.length === 0) {
      throw nothingToChange(
        locale,
        `没有报过“${account.name}”在${day}的余额。`,
        `No balance of "${account.name}" was stated for ${day}.`,
      );
    }
    const effects = rows.map(({ key, value }) => ({ kind: BALANCE_EFFECT, key, before: value, after: null }));
    const changeId = await this.changeLog.commit(book, call, { kind: 'remove_balance', effects });
    const present = await this.standings.one(book, account, bookDayOf(book, call).date);
    const done = inLanguage(locale, `已删除${day}报的余额`, `Removed the balance stated for ${day}`);
    return {
      message: sentences(locale, done, nowInWords(present, call)),
      changeId,
      account: accountView(present, book),
    };
  }

  private async apply(args: EditAccount, book: Book, call: Call, changeId: Types.ObjectId): Promise<Edit> {
    const { locale } = call;
    if (args.action === 'merge') {
      const { from, into, effects, outcome } = await this.merges.plan(args, book, call);
      const done = inLanguage(
        locale,
        `已把账户“${from.name}”并入“${into.name}”`,
        `Merged the account "${from.name}" into "${into.name}"`,
      );
      const reviewed = await this.reconciler.reviewMerge(book, from.key, changeId);
      const doubled =
        reviewed.length > 0 &&
        inLanguage(
          locale,
          `有 ${reviewed.length} 笔可能重复，已列入待核对`,
          `with possible duplicates to review: ${reviewed.length}`,
        );
      return {
        account: book.accounts.of(into.key),
        effects: [...effects, ...reviewed],
        done: commas(locale, [done, outcome, doubled]),
      };
    }
    if (args.action === 'add' && call.caller === 'model') refuseKnownCard(args, book, call);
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
    const now = bookDayOf(book, call);
    const opening = { account: key, date: now.date, amountMinor: minorOf('balance', args.balance, currency, locale) };
    return { account, done, effects: [await this.statedBalances.stating(book, opening, now)] };
  }
}

/**
 * A card that a message names only by its digits may be in the book under another name, where the model was told another
 * book's names. An entry finds that one by the same digits.
 */
function refuseKnownCard({ name, last4, currency }: EditAccount, { accounts, locale }: Book, call: Call): void {
  const known =
    last4 &&
    name.endsWith(last4) &&
    accounts.matching(last4).find((one) => one.currency === (currency ?? call.currency) && !accounts.isAnothers(one));
  if (!known || known.archived) return;
  throw conflict(locale, `尾号 ${last4} 已经是“${known.name}”。`, `"${known.name}" ends in ${last4} already.`);
}

const VERBS: Record<'add' | 'update' | 'archive', [string, string]> = {
  add: ['已添加', 'Added'],
  update: ['已修改', 'Updated'],
  archive: ['已归档', 'Archived'],
};

const nowInWords = (standing: Standing, call: Call): string =>
  labelled(call.locale, inLanguage(call.locale, '现在', 'Now'), standingInWords(standing, call));
