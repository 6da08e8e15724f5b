import type { Bill, Check } from '#ledger/bills';
import type { StatedBalance } from '../balances/account-balance.js';
import type { Book } from '../core/book/book.js';
import { termsOf } from './exported-terms.js';
import type { ImportPlan } from './plan/import-planner.js';
import type { Target } from './plan/row-accounts.js';

export interface CheckedAccount {
  check: Check;
  target?: Target;
  /** Whether its closing balance becomes a stated one. */
  isStated: boolean;
}

/**
 * Two balances for one account on one day are of two accounts that the user has put together, so neither is stated.
 * Nor is an account added only for a balance.
 */
export function checkedAccounts({ checks }: Bill, { accounts }: ImportPlan, today: string): CheckedAccount[] {
  const all = checks.map((check) => ({ check, target: accounts.own(check) }));
  return all.map(({ check, target }) => {
    const rivals = all.filter(
      (other) =>
        other.check.closing &&
        other.target?.name === target?.name &&
        (other.check.account?.name !== check.account?.name || other.check.closing.date === check.closing?.date),
    );
    const isStated = Boolean(check.closing && target?.key);
    return { check, target, isStated: isStated && rivals.length === 1 && check.closing!.date <= today };
  });
}

export const statedBalancesOf = (checked: CheckedAccount[], { accounts }: ImportPlan): StatedBalance[] =>
  checked.flatMap(({ check, target, isStated }) =>
    isStated ? { account: accounts.keyOf(target!), ...check.closing! } : [],
  );

/** Adds the accounts that the ledger's own export lists, with entries or without, and gives their stated balances. */
export function exportedBalances({ accounts: listed }: Bill, { accounts }: ImportPlan, book: Book): StatedBalance[] {
  return listed.flatMap((exported) => {
    const { account: named, currency, last4, aliases = [], isArchived, balances } = exported;
    const target = accounts.of(named, currency);
    if (!target) return [];
    const account = accounts.keyOf(target);
    if (target.isNew) {
      const details = { last4, aliases, archived: isArchived, ...termsOf(exported, book) };
      book.accounts.update(account, details, { incidental: true });
    }
    return balances.map((balance) => ({ account, ...balance }));
  });
}

export const isSameAs =
  ({ account, date, amountMinor }: StatedBalance, { accounts }: Book) =>
  (other: StatedBalance): boolean =>
    other.date === date && other.amountMinor === amountMinor && accounts.current(other.account) === account;
