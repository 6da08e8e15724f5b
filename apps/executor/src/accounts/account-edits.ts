import type { EditAccountArgs } from '#ledger/api';
import { checkCurrency, refuseOthers, required } from '../calls/fields.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import { fold, sameName } from '../core/book/names.js';
import { defined } from '../core/book/part.js';
import { conflict, invalid, nothingToChange } from '../wording/refusals.js';
import { MAX_ALIASES } from './account-arguments.js';

// Each edit changes the book in memory, and gives the account as it then is.

const DETAILS = ['name', 'kind', 'currency', 'aliases', 'last4', 'isDefault', 'statementDay', 'dueDay'];

export function addAccount(args: EditAccountArgs, book: Book, userCurrency: string): AccountRecord {
  const { name, currency = userCurrency } = args;
  const { locale } = book;
  refuseOthers(args, [...DETAILS, 'balance'], 'add', locale);
  checkCurrency('currency', currency, locale);
  checkFree([name], undefined, book);
  return settle(book.accounts.add({ name, currency, kind: required('kind', args.kind, locale) }), args, book);
}

/** A former name goes on working as an alias. */
export function updateAccount(args: EditAccountArgs, book: Book): AccountRecord {
  const { accounts, locale } = book;
  refuseOthers(args, [...DETAILS, 'to', 'archived', 'clear'], 'update', locale);
  const old = accounts.find(args.name, 'name');
  if (args.currency && args.currency !== old.currency) {
    throw invalid(
      locale,
      '账户的币种（currency）不能修改。请另建一个账户，再把这个归档。',
      "An account's currency cannot change. Add another account, and archive this one.",
    );
  }
  const name = args.to ?? old.name;
  checkFree([name], old.key, book);
  const aliases = args.aliases ?? [...old.aliases, old.name].slice(-MAX_ALIASES - 1);
  const last4 = args.clear?.includes('last4') ? undefined : old.last4;
  const account = settle({ ...old, name, last4 }, { ...args, aliases }, book);
  if (!accounts.records.has(old.key, old)) return account;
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
  accounts.records.put(from.key, { ...from, isDefault: undefined, mergedInto: into.key });
  if (from.isDefault && mayBeDefault(into)) accounts.records.put(into.key, { ...into, isDefault: true });
  return accounts.of(into.key);
}

const mayBeDefault = ({ kind, archived }: AccountRecord): boolean => kind !== 'person' && !archived;

/** Stores an account with the details that the arguments give. */
function settle(base: AccountRecord, args: EditAccountArgs, book: Book): AccountRecord {
  const { accounts, locale } = book;
  const { kind = base.kind, last4 = base.last4, statementDay = base.statementDay, dueDay = base.dueDay } = args;
  const { aliases: given = [], archived = base.archived, isDefault = base.isDefault } = args;
  const aliases = [...new Map(given.map((alias) => [fold(alias), alias])).values()].filter(
    (alias) => !sameName(alias, base.name),
  );
  checkFree(
    aliases.filter((alias) => !accounts.of(base.key).aliases.includes(alias)),
    base.key,
    book,
  );
  const days = { statementDay: statementDay || undefined, dueDay: dueDay || undefined };
  const account: AccountRecord = {
    ...base,
    kind,
    last4,
    aliases: aliases.slice(-MAX_ALIASES),
    ...days,
    archived: archived || undefined,
  };
  if (args.isDefault && !mayBeDefault(account)) {
    throw invalid(
      locale,
      '往来对象和已归档的账户不能设为默认（isDefault）。',
      'isDefault is not for a person or an archived account.',
    );
  }
  const former = accounts.default;
  const settled = defined({ ...account, isDefault: (isDefault && mayBeDefault(account)) || undefined });
  accounts.records.put(base.key, settled);
  if (settled.isDefault && former && former.key !== base.key)
    accounts.records.put(former.key, { ...former, isDefault: undefined });
  return settled;
}

function checkFree(names: string[], key: string | undefined, { accounts, locale }: Book): void {
  for (const name of names) {
    const other = accounts.named(name);
    if (!other || other.key === key) continue;
    throw conflict(
      locale,
      `已经有“${other.name}”这个账户${other.archived ? '（已归档）' : ''}。`,
      `There is already ${other.archived ? 'an archived' : 'an'} account named "${other.name}".`,
    );
  }
}
