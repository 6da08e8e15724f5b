import type { Bill, Check } from '#ledger/bills';
import type { StatedBalance } from '../accounts/account-balance.js';
import type { Book } from '../core/book/book.js';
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
export function checkedAccounts(
  { checks }: Bill,
  { accounts, additions, placements }: ImportPlan,
  today: string,
): CheckedAccount[] {
  const used = new Set([...additions, ...placements].map(({ row }) => accounts.own(row)));
  const all = checks.map((check) => ({ check, target: accounts.own(check) }));
  return all.map(({ check, target }) => {
    const rivals = all.filter(
      (other) =>
        other.check.closing &&
        other.target?.name === target?.name &&
        (other.check.account?.name !== check.account?.name || other.check.closing.date === check.closing?.date),
    );
    const isStated = Boolean(check.closing && target && (!target.isNew || used.has(target)));
    return { check, target, isStated: isStated && rivals.length === 1 && check.closing!.date <= today };
  });
}

export const statedBalancesOf = (checked: CheckedAccount[], { accounts }: ImportPlan): StatedBalance[] =>
  checked.flatMap(({ check, target, isStated }) =>
    isStated ? { account: accounts.keyOf(target!), ...check.closing! } : [],
  );

export const isSameAs =
  ({ account, date, amountMinor }: StatedBalance, { accounts }: Book) =>
  (other: StatedBalance): boolean =>
    other.date === date && other.amountMinor === amountMinor && accounts.current(other.account) === account;
