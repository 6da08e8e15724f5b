import type { EditAccountArgs } from '#ledger/api';
import { inLanguage } from '#toolkit';
import { checkCurrency, refuseOthers, required } from '../calls/fields.js';
import { type AccountRecord, plainNumber } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import { fold, sameName } from '../core/book/names.js';
import { defined } from '../core/book/part.js';
import { RATE_DECIMALS } from '../schedules/repayments.js';
import { conflict, invalid, nothingToChange } from '../wording/refusals.js';
import { MAX_ALIASES } from './account-arguments.js';

// Each edit changes the book in memory, and gives the account as it then is.

const DETAILS = [
  'name',
  'kind',
  'currency',
  'aliases',
  'owner',
  'last4',
  'number',
  'holder',
  'isDefault',
  'statementDay',
  'dueDay',
  'interestRate',
];

export function addAccount(args: EditAccountArgs, book: Book, userCurrency: string): AccountRecord {
  const { name, currency = userCurrency } = args;
  const { locale } = book;
  refuseOthers(args, [...DETAILS, 'balance', 'clear'], 'add', locale);
  checkCurrency('currency', currency, locale);
  const kind = required('kind', args.kind, locale);
  const owner = args.clear?.includes('owner') ? { owner: undefined } : {};
  const { key } = book.accounts.add({ name, currency, kind, ...owner });
  return settle(book.accounts.records.get(key)!, args, book);
}

/** A former name goes on working as an alias. */
export function updateAccount(args: EditAccountArgs, book: Book): AccountRecord {
  const { accounts, locale } = book;
  refuseOthers(args, [...DETAILS, 'to', 'archived', 'clear'], 'update', locale);
  const old = accounts.records.get(accounts.find(args.name, 'name').key)!;
  if (args.currency && args.currency !== old.currency) {
    throw invalid(
      locale,
      '账户的币种（currency）不能修改。请另建一个账户，再把这个归档。',
      "An account's currency cannot change. Add another account, and archive this one.",
    );
  }
  const name = args.to ?? old.name;
  const aliases = args.aliases ?? [...old.aliases, old.name].slice(-MAX_ALIASES - 1);
  const cleared = Object.fromEntries((args.clear ?? []).map((field) => [field, undefined]));
  const account = settle({ ...old, ...cleared, name }, { ...args, aliases }, book);
  if (accounts.records.effects.some(({ key, before }) => !accounts.records.has(key, before))) return account;
  throw nothingToChange(locale, `“${old.name}”已经是这样了。`, `"${old.name}" is like that already.`);
}

export function archiveAccount(args: EditAccountArgs, book: Book): AccountRecord {
  refuseOthers(args, ['name'], 'archive', book.locale);
  return updateAccount({ ...args, archived: true }, book);
}

/** Gives the two accounts as they were. The caller has yet to call `joinAccounts`. */
export function accountsToMerge(args: EditAccountArgs, { accounts, locale }: Book): [AccountRecord, AccountRecord] {
  refuseOthers(args, ['name', 'to', 'duplicate'], 'merge', locale);
  const [from, into] = [accounts.find(args.name, 'name'), accounts.find(required('to', args.to, locale), 'to')];
  if (from.key === into.key) {
    throw nothingToChange(
      locale,
      `“${args.name}”和“${args.to}”已经是同一个账户。`,
      `"${args.name}" and "${args.to}" are already one account.`,
    );
  }
  if (from.currency === into.currency) return [from, into];
  throw invalid(
    locale,
    `“${from.name}”是 ${from.currency} 账户，“${into.name}”（to）是 ${into.currency} 账户，不能合并。`,
    `"${from.name}" is in ${from.currency} and "${into.name}" (to) in ${into.currency}, so they cannot merge.`,
  );
}

export function joinAccounts(from: AccountRecord, into: AccountRecord, book: Book): AccountRecord {
  const { accounts } = book;
  accounts.update(from.key, { isDefault: undefined, mergedInto: into.key });
  const inherits = from.isDefault && mayBeDefault(into) && !otherDefault(into, book);
  const interest = into.kind === 'loan' ? (into.interest ?? from.interest) : undefined;
  const fields = { number: into.number ?? from.number, holder: into.holder ?? from.holder, interest };
  const gained = defined({ ...fields, isDefault: inherits || into.isDefault });
  const differs = Object.entries(gained).some(([field, value]) => into[field as keyof AccountRecord] !== value);
  return differs ? accounts.update(into.key, gained) : accounts.of(into.key);
}

const otherDefault = ({ key, owner }: AccountRecord, { accounts }: Book): AccountRecord | undefined =>
  accounts.all.find((other) => other.isDefault && other.owner === owner && other.key !== key);

const mayBeDefault = ({ kind, archived }: AccountRecord): boolean => kind !== 'person' && !archived;

/** Stores an account with the details that the arguments give. */
function settle(base: AccountRecord, args: EditAccountArgs, book: Book): AccountRecord {
  const { accounts, members, me } = book;
  const { kind = base.kind, holder = base.holder, statementDay = base.statementDay, dueDay = base.dueDay } = args;
  const { aliases: given = [], archived = base.archived } = args;
  const stored = accounts.records.get(base.key)!;
  const owner = args.owner ? members.find(args.owner, me, 'owner') : base.owner;
  const number = args.number ? plainNumber(args.number) : base.number;
  const last4 = args.last4 ?? (args.number && /\d{4}$/.exec(number!)?.[0]) ?? base.last4;
  const aliases = [...new Map(given.map((alias) => [fold(alias), alias])).values()].filter(
    (alias) => !sameName(alias, base.name),
  );
  const account: AccountRecord = {
    ...base,
    kind,
    owner,
    last4,
    number,
    holder,
    aliases: aliases.slice(-MAX_ALIASES),
    statementDay: statementDay || undefined,
    dueDay: dueDay || undefined,
    interest: interestOf({ ...base, kind }, args, book),
    archived: archived || undefined,
  };
  checkFree([base.name, ...aliases.filter((alias) => !stored.aliases.includes(alias))], account, book);
  return accounts.update(base.key, { ...account, isDefault: settleDefault(account, args, book) || undefined });
}

function interestOf({ kind, interest }: AccountRecord, args: EditAccountArgs, book: Book): AccountRecord['interest'] {
  const { interestRate: rate = interest?.rate } = args;
  const { locale } = book;
  if (args.interestRate && kind !== 'loan')
    throw invalid(locale, '只有贷款账户有利率（interestRate）。', 'interestRate is only for a loan.');
  if (!rate || kind !== 'loan') return undefined;
  if (Number(rate.toFixed(RATE_DECIMALS)) !== rate) {
    throw invalid(
      locale,
      `利率（interestRate）最多 ${RATE_DECIMALS} 位小数。`,
      `interestRate has at most ${RATE_DECIMALS} decimals.`,
    );
  }
  return { rate, category: interest?.category ?? interestCategoryOf(book) };
}

/** A book's loans spend their interest in one category. */
export const interestCategoryOf = ({ accounts, categories, locale }: Book): string =>
  accounts.all.find(({ interest }) => interest)?.interest?.category ??
  categories.resolve(inLanguage(locale, '贷款利息', 'Loan interest'));

/** Gives whether the account is a default from now on, and takes that from those that it replaces. */
function settleDefault(account: AccountRecord, { isDefault }: EditAccountArgs, book: Book): boolean {
  const { accounts, members, locale } = book;
  const present = accounts.default;
  if (!isDefault) {
    // Only the caller's own default is theirs to take off.
    const isTakenOff = isDefault === false && present?.key === account.key;
    return Boolean(account.isDefault) && !isTakenOff && mayBeDefault(account) && !otherDefault(account, book);
  }
  if (!mayBeDefault(account)) {
    throw invalid(
      locale,
      '往来对象和已归档的账户不能设为默认（isDefault）。',
      'isDefault is not for a person or an archived account.',
    );
  }
  if (accounts.isAnothers(account)) {
    throw invalid(
      locale,
      '别的成员的账户不能设为你的默认（isDefault）。如果是大家共用的，请先去掉它的所有人（owner）。',
      "isDefault is not for another member's account. If you all use it, clear its owner first.",
    );
  }
  // The other members still need the default that all share.
  const outranked = present?.owner || members.all.length === 1 ? present : undefined;
  for (const former of [otherDefault(account, book), outranked]) {
    if (former && former.key !== account.key) accounts.update(former.key, { isDefault: undefined });
  }
  return true;
}

function checkFree(names: string[], { key, owner }: AccountRecord, { accounts, locale }: Book): void {
  for (const name of names) {
    const other = accounts.namesake(name, owner, key);
    if (!other) continue;
    throw conflict(
      locale,
      `已经有“${other.name}”这个账户${other.archived ? '（已归档）' : ''}。`,
      `There is already ${other.archived ? 'an archived' : 'an'} account named "${other.name}".`,
    );
  }
}
