export const CLEARABLE = ['account', 'toAccount', 'splits', 'tags'] as const;

const MONEY = ['type', 'amount', 'currency', 'account', 'toAccount'];

/**
 * The fields that are sent again when one of these others changes. The ledger checks amounts against each other, and
 * through a change of type it moves an account that is not named to the side where the money was.
 */
const RESTATED_WITH: Record<string, string[]> = {
  account: ['type'],
  toAccount: ['type'],
  accountAmount: MONEY,
  toAmount: MONEY,
  splits: MONEY,
};

/** Only what was edited, so that a change made elsewhere meanwhile is not written over. */
export function changesBetween<Fields extends object, Cleared extends keyof Fields & string>(
  before: Fields,
  after: Fields,
  clearable: readonly Cleared[],
): Partial<Fields> & { clear?: Cleared[] } {
  const differs = (name: string): boolean =>
    JSON.stringify(before[name as keyof Fields]) !== JSON.stringify(after[name as keyof Fields]);
  const isRestated = (name: string): boolean => RESTATED_WITH[name]?.some(differs) ?? false;
  const changed = Object.entries(after).filter(
    ([name, value]) => value !== undefined && (differs(name) || isRestated(name)),
  );
  const clear = clearable.filter((name) => !after[name] && (before[name] || isRestated(name)));
  return { ...(Object.fromEntries(changed) as Partial<Fields>), ...(clear.length > 0 && { clear }) };
}
