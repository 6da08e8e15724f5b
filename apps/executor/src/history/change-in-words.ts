import type { ChangeKind, Rate } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { inLanguage } from '#toolkit';
import type { StatedBalance } from '../balances/account-balance.js';
import { BALANCE_EFFECT } from '../balances/stated-balances.js';
import { budgetName } from '../budgets/budget-status.js';
import { entryInWords } from '../calls/item-view.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book, BudgetRecord, Invitation } from '../core/book/book.js';
import type { CategoryRecord } from '../core/book/categories.js';
import type { Membership } from '../core/book/members.js';
import type { Effect } from '../core/book/part.js';
import { BATCH_EFFECT, type BatchValue } from '../core/change/batch-effects.js';
import { type Change, originalEffects, originalKindOf } from '../core/change/change.js';
import { ENTRY_EFFECT } from '../core/change/entry-effects.js';
import type { EntryState } from '../core/entry/entry.js';
import { RATE_EFFECT, rateInWords } from '../rates/rates.js';
import { ruleInWords, type StoredRule } from '../rules/rule.js';
import { RULE_EFFECT } from '../rules/rules.js';
import { scheduleInWords, type ScheduleValue } from '../schedules/schedule.js';
import { SCHEDULE_EFFECT } from '../schedules/schedules.js';
import { roleInWords } from '../sharing/book-view.js';
import { brief, dayInWords, entriesInWords, type Reader } from '../wording/phrases.js';

type OriginalKind = Exclude<ChangeKind, 'undo' | 'redo'>;
/** In Chinese, and in English, where it can follow a verb. */
type Words = [string, string];
type Describer = (change: Change, book: Book, reader: Reader) => Words;

/** Describes a change by its first effect of one kind. */
const by =
  <Value, Facts>(kind: string, factsOf: (effect: Effect<Value>, book: Book, reader: Reader) => Facts) =>
  (words: (facts: Facts) => Words): Describer =>
  (change, book, reader) =>
    words(factsOf(originalEffects<Value>(change, kind)[0]!, book, reader));

const byEntry = by(ENTRY_EFFECT, ({ before, after }: Effect<EntryState>, book, reader) => {
  const [was, now] = [before, after].map((state) => state && entryInWords(state, book, reader));
  return { was, now };
});

const byBatch = by(BATCH_EFFECT, ({ after }: Effect<BatchValue>, { locale }) => ({
  label: brief(after!.label),
  entries: entriesInWords(after!.count, locale),
}));

const byCategory = by('category', ({ key, before, after }: Effect<CategoryRecord>, { categories }) => ({
  was: categories.labelOf(key, before),
  name: categories.labelOf(key, after),
  into: after?.mergedInto && categories.labelOf(after.mergedInto),
}));

const byBudget = by('budget', ({ before, after }: Effect<BudgetRecord>, { categories, locale }) => {
  const [was, now] = [before, after].map((budget) =>
    budget?.limitMinor ? formatMoney(budget.limitMinor, budget.currency, locale) : inLanguage(locale, '无', 'none'),
  );
  return { name: budgetName((before ?? after)!, categories, locale), was, now };
});

const byAccount = by('account', ({ before, after }: Effect<AccountRecord>, { accounts }) => ({
  was: before?.name,
  name: after!.name,
  into: after!.mergedInto && accounts.records.last(after!.mergedInto)!.name,
}));

const byBalance = by(BALANCE_EFFECT, ({ before, after }: Effect<StatedBalance>, { accounts, locale }, reader) => {
  const { account, date, amountMinor } = (after ?? before)!;
  const { name, currency } = accounts.of(account);
  return { name, day: dayInWords(date, reader), amount: formatMoney(amountMinor, currency, locale) };
});

const byRate = by(RATE_EFFECT, ({ before, after }: Effect<Rate>, _book, reader) => ({
  rate: rateInWords((after ?? before)!),
  day: dayInWords((after ?? before)!.date, reader),
}));

const bySchedule = by(SCHEDULE_EFFECT, ({ before, after }: Effect<ScheduleValue>, book, reader) =>
  scheduleInWords((after ?? before)!, book, reader),
);
const byRule = by(RULE_EFFECT, ({ before, after }: Effect<StoredRule>, book) => ruleInWords((after ?? before)!, book));
const byName = by('name', ({ after }: Effect<{ name: string }>) => after!.name);
const byInvitation = by('invitation', ({ before, after }: Effect<Invitation>, { locale }) =>
  roleInWords((after ?? before)!.role, locale),
);
const byMember = by('role', ({ key }: Effect<Membership>, { members }) => brief(members.authorOf(key).name));

const DESCRIBERS: Record<OriginalKind, Describer> = {
  create: byEntry(({ now }) => [`记下 ${now}`, `the recording of ${now}`]),
  update: byEntry(({ was, now }) =>
    was === now
      ? [`修改 ${now}`, `the change to ${now}`]
      : [`把 ${was}改为 ${now}`, `the change from ${was} to ${now}`],
  ),
  delete: byEntry(({ was }) => [`删除 ${was}`, `the deletion of ${was}`]),
  import: byBatch(({ label, entries }) => [`导入 ${label}（${entries}）`, `the import of ${label} (${entries})`]),
  move: byBatch(({ label, entries }) => [`把 ${entries}移到“${label}”`, `the move of ${entries} to "${label}"`]),
  answer: byEntry(({ was, now }) => [`核对 ${was ?? now}`, `the answer about ${was ?? now}`]),
  add_rule: byRule((rule) => [`添加规则 ${rule}`, `the adding of the rule ${rule}`]),
  remove_rule: byRule((rule) => [`删除规则 ${rule}`, `the removal of the rule ${rule}`]),
  apply_rules: byBatch(({ entries }) => [`按规则修改 ${entries}`, `the applying of rules to ${entries}`]),
  add_category: byCategory(({ name }) => [`新建分类“${name}”`, `the adding of the category "${name}"`]),
  rename_category: byCategory(({ was, name }) => [
    `把分类“${was}”改名为“${name}”`,
    `the renaming of "${was}" to "${name}"`,
  ]),
  merge_category: byCategory(({ name, into }) => [
    `把分类“${name}”并入“${into}”`,
    `the merging of "${name}" into "${into}"`,
  ]),
  delete_category: byCategory(({ name }) => [`删除分类“${name}”`, `the deletion of the category "${name}"`]),
  set_budget: byBudget(({ name, was, now }) => [
    `修改${name}（${was} → ${now}）`,
    `the change of the ${name} from ${was} to ${now}`,
  ]),
  add_account: byAccount(({ name }) => [`添加账户“${name}”`, `the adding of the account "${name}"`]),
  update_account: byAccount(({ was, name }) =>
    was === name
      ? [`修改账户“${name}”`, `the change to the account "${name}"`]
      : [`把账户“${was}”改名为“${name}”`, `the renaming of the account "${was}" to "${name}"`],
  ),
  archive_account: byAccount(({ name }) => [`归档账户“${name}”`, `the archiving of the account "${name}"`]),
  merge_account: byAccount(({ name, into }) => [
    `把账户“${name}”并入“${into}”`,
    `the merging of the account "${name}" into "${into}"`,
  ]),
  set_balance: byBalance(({ name, day, amount }) => [
    `记下${name}在${day}的余额 ${amount}`,
    `the balance of ${amount} for ${name} on ${day}`,
  ]),
  remove_balance: byBalance(({ name, day, amount }) => [
    `删除${name}在${day}的余额 ${amount}`,
    `the removal of the balance of ${amount} for ${name} on ${day}`,
  ]),
  set_rate: byRate(({ rate, day }) => [`记下${day}起的汇率 ${rate}`, `the rate ${rate} from ${day}`]),
  delete_rate: byRate(({ rate, day }) => [
    `删除${day}起的汇率 ${rate}`,
    `the deletion of the rate ${rate} from ${day}`,
  ]),
  add_schedule: bySchedule((words) => [`新建周期记账 ${words}`, `the scheduling of ${words}`]),
  update_schedule: bySchedule((words) => [`把周期记账改为 ${words}`, `the change of a schedule to ${words}`]),
  stop_schedule: bySchedule((words) => [`停止周期记账 ${words}`, `the stopping of ${words}`]),
  resume_schedule: bySchedule((words) => [`恢复周期记账 ${words}`, `the resuming of ${words}`]),
  remove_schedule: bySchedule((words) => [`删除周期记账 ${words}`, `the removal of the schedule ${words}`]),
  add_book: byName((name) => [`新建账本“${name}”`, `the adding of the book "${name}"`]),
  rename_book: byName((name) => [`把账本改名为“${name}”`, `the renaming of the book to "${name}"`]),
  invite: byInvitation((role) => [`发出邀请（${role}）`, `the invitation of a new ${role}`]),
  withdraw: byInvitation((role) => [`撤回邀请（${role}）`, `the withdrawal of the invitation of a new ${role}`]),
  set_role: byMember((name) => [`修改${name}的权限`, `the change of ${name}'s role`]),
  join: byMember((name) => [`${name}加入`, `the joining of ${name}`]),
  leave: byMember((name) => [`${name}退出`, `the leaving of ${name}`]),
  remove_member: byMember((name) => [`移除${name}`, `the removal of ${name}`]),
};

export const CHANGE_KINDS = [...Object.keys(DESCRIBERS), 'undo', 'redo'] as ChangeKind[];

/** What was first done, also where the change is its undo or redo. */
export const originalInWords = (change: Change, book: Book, reader: Reader): string =>
  inLanguage(reader.locale, ...DESCRIBERS[originalKindOf(change) as OriginalKind](change, book, reader));

export function changeInWords(change: Change, book: Book, reader: Reader): string {
  const original = originalInWords(change, book, reader);
  if (change.kind === 'undo') return inLanguage(reader.locale, `撤销${original}`, `the undoing of ${original}`);
  if (change.kind === 'redo') return inLanguage(reader.locale, `重新${original}`, `the redoing of ${original}`);
  return original;
}
