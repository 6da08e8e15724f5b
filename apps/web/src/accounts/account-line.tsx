import type { Account, AccountKind } from '#ledger/api';
import { Banknote, CreditCard, HandCoins, Landmark, type LucideIcon, TrendingUp, User, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { inHue } from '../entries/category-look';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { useGain } from './use-gain';
import { words } from './words';

const LOOKS: Record<AccountKind, [icon: LucideIcon, hue: number]> = {
  cash: [Banknote, 3],
  bank: [Landmark, 1],
  wallet: [Wallet, 4],
  investment: [TrendingUp, 9],
  card: [CreditCard, 0],
  loan: [HandCoins, 8],
  person: [User, 7],
};

/** What its balance means: for a person, who owes whom. */
export function useAccountNote({ kind, balance, owner, last4, isDefault, interestRate }: Account): string {
  const { rate } = useWordsOf(words);
  const { accounts: t } = useWords();
  const meaning = kind !== 'person' ? t.kinds[kind] : balance > 0 ? t.owesYou : balance < 0 ? t.youOwe : t.settled;
  return [meaning, interestRate && rate(String(interestRate)), owner?.name, last4, isDefault && t.isDefault]
    .filter(Boolean)
    .join(' · ');
}

export function Due({ account: { due, currency } }: { account: Account }): ReactNode {
  const { accounts: t } = useWords();
  const format = useFormat();
  if (!due || due.amount <= 0) return null;
  const isLate = due.dueDate !== undefined && due.dueDate < format.today();
  return (
    <span className={isLate ? 'due small alarm' : 'due small'}>
      {t.due(format.money(due.amount, currency), due.dueDate && format.day(due.dueDate), isLate)}
    </span>
  );
}

export function Gain({ account: { gain, currency } }: { account: Account }): ReactNode {
  const inWords = useGain(currency);
  return gain && gain.total !== 0 && <span className="due small">{inWords(gain.total, gain.since)}</span>;
}

export function AccountLine({ account }: { account: Account }): ReactNode {
  const { accounts: t } = useWords();
  const format = useFormat();
  const { name, kind, balance, currency, unexplained } = account;
  const [Icon, hue] = LOOKS[kind];
  return (
    <span className="item-line">
      <span className="category-icon" style={inHue(hue)}>
        <Icon />
      </span>
      <span>
        <bdi className="clamp account-name">{name}</bdi>
        <span className="muted small clip">{useAccountNote(account)}</span>
        <Due account={account} />
        <Gain account={account} />
        {unexplained !== 0 && (
          <span className="small caution">{t.unexplained(format.money(unexplained, currency, 'always'))}</span>
        )}
      </span>
      <span className="amount">{format.money(balance, currency)}</span>
    </span>
  );
}
