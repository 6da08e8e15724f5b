import type { Account, AccountKind } from '#ledger/api';
import type { ReactNode } from 'react';
import { sharesOf } from '../entries/spending';
import { hrefTo } from '../shell/route';
import { useFormat, useWords } from '../words/locale';
import { AccountLine } from './account-line';

const GROUPS = ['money', 'credit', 'people', 'archived'] as const;
type Group = (typeof GROUPS)[number];

const GROUP_OF: Record<AccountKind, Group> = {
  cash: 'money',
  bank: 'money',
  wallet: 'money',
  investment: 'money',
  card: 'credit',
  loan: 'credit',
  person: 'people',
};

/** Every account, in groups whose sums add up to the net worth. */
export function AccountGroups({ accounts }: { accounts: Account[] }): ReactNode {
  const { accounts: t } = useWords();
  const format = useFormat();
  const grouped = Map.groupBy(accounts, ({ kind, archived }) => (archived ? 'archived' : GROUP_OF[kind]));
  return GROUPS.filter((group) => grouped.has(group)).map((group) => {
    const own = grouped.get(group)!;
    return (
      <section key={group} className="card account-group" aria-label={t.groups[group]}>
        <header>
          <h2>{t.groups[group]}</h2>
          <p className="figures muted small">
            {sharesOf(own.map(({ currency, balance }) => [currency, balance])).map(({ name, amount }) => (
              <span key={name}>{format.money(amount, name!)}</span>
            ))}
          </p>
        </header>
        <ul className="rows">
          {own.map((account) => (
            <li key={account.id}>
              <a href={hrefTo('accounts', { id: account.id })}>
                <AccountLine account={account} />
              </a>
            </li>
          ))}
        </ul>
      </section>
    );
  });
}
