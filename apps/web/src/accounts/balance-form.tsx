import type { Account, StatedBalance } from '#ledger/api';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '../entries/queries';
import { sumOf } from '../entries/spending';
import { useWrite } from '../outbox/use-write';
import { Button } from '../ui/button';
import { DayInput, Field } from '../ui/field';
import { Form } from '../ui/form';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';
import { BalanceField, isDebt, signedBalance } from './balance-field';
import { useGain } from './use-gain';

interface Props {
  account: Account;
  /** The one to correct or remove. */
  stated?: StatedBalance;
  onDone(): void;
}

/** States what an account really holds, and shows beforehand how far the book is from that. */
export function BalanceForm({ account, stated, onDone }: Props): ReactNode {
  const { accounts: t, item, remove } = useWords();
  const format = useFormat();
  const { name, kind, currency } = account;
  const balance = stated?.amount ?? account.balance;
  const [typed, setTyped] = useState({
    amount: stated ? String(Math.abs(balance)) : '',
    isOwed: balance === 0 ? isDebt(kind) : balance < 0,
  });
  const [date, setDate] = useState(stated?.date ?? format.today());
  const write = useWrite('set_balance', onDone);
  const onThatDay = useRead('list_accounts', { account: name, date: date || undefined });
  const expected = onThatDay.isPlaceholderData ? undefined : onThatDay.data?.accounts[0]?.balance;
  const amount = signedBalance(typed);
  const gap = amount === undefined || expected === undefined ? undefined : sumOf([amount, -expected]);
  const gained = useGain(currency);
  const isInvestment = kind === 'investment';
  return (
    <Form
      writes={[write]}
      onCancel={onDone}
      onSubmit={() => write.mutate({ account: name, amount: amount!, date })}
      aside={
        stated && (
          <Button kind="quiet" icon={Trash2} onClick={() => write.mutate({ account: name, date, remove: true })}>
            {remove}
          </Button>
        )
      }
    >
      <p className="muted">
        {t.aboutStating} {date < format.today() && t.atDaysEnd}
      </p>
      <BalanceField required kind={kind} currency={currency} value={typed} onChange={setTyped} />
      <Field label={item.date}>
        <DayInput required disabled={Boolean(stated)} max={format.today()} value={date} onChange={setDate} />
      </Field>
      {expected !== undefined && !stated && (
        <Note tone={gap && !isInvestment ? 'warning' : 'info'}>
          {t.bookGives(format.money(expected, currency))}
          {gap === 0 && ` ${t.agrees}`}
          {gap && !isInvestment ? ` ${t.differs(format.money(gap, currency, 'always'))}` : ''}
          {gap && isInvestment && account.statedOn ? ` ${gained(gap)}` : ''}
        </Note>
      )}
    </Form>
  );
}
