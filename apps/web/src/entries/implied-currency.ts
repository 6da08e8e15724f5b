import type { Account, ItemFields } from '#ledger/api';

/**
 * The currency that the ledger gives a new entry: its own, or its account's, or the user's. Undefined where the account
 * goes by a word that only the ledger can place.
 */
export function impliedCurrency(entry: ItemFields, accounts: Account[], home: string): string | undefined {
  const [named, ownAmount] = entry.account ? [entry.account, entry.accountAmount] : [entry.toAccount, entry.toAmount];
  if (entry.currency || !named || ownAmount !== undefined) return entry.currency ?? home;
  const isNamed = (name: string): boolean => name.toLowerCase() === String(named).toLowerCase();
  const found = accounts.find(({ name }) => isNamed(name)) ?? accounts.find(({ aliases }) => aliases.some(isNamed));
  const [only, another] = new Set((found ? [found] : accounts).map(({ currency }) => currency));
  return another ? undefined : only;
}
