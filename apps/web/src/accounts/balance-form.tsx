import type { Account } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useRead } from '../entries/queries';
import { sumOf } from '../entries/spending';
import { useWrite } from '../outbox/use-write';
import { DayInput, Field } from '../ui/field';
import { Form } from '../ui/form';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';
import { BalanceField, isDebt, signedBalance } from './balance-field';

/** States what an account really holds, and shows beforehand how far the book is from that. */
export function BalanceForm({ account, onDone }: { account: Account; onDone(): void }): ReactNode {
  const { accounts: t, item } = useWords();
  const format = useFormat();
  const { name, kind, currency, balance } = account;
  const [typed, setTyped] = useState({ amount: '', isOwed: balance === 0 ? isDebt(kind) : balance < 0 });
  const [date, setDate] = useState(format.today());
  const write = useWrite('set_balance', onDone);
  const onThatDay = useRead('list_accounts', { account: name, date: date || undefined });
  const expected = onThatDay.isPlaceholderData ? undefined : onThatDay.data?.accounts[0]?.balance;
  const amount = signedBalance(typed);
  const gap = amount === undefined || expected === undefined ? undefined : sumOf([amount, -expected]);
  return (
    <Form writes={[write]} onCancel={onDone} onSubmit={() => write.mutate({ account: name, amount: amount!, date })}>
      <p className="muted">{t.aboutStating}</p>
      <BalanceField required kind={kind} currency={currency} value={typed} onChange={setTyped} />
      <Field label={item.date}>
        <DayInput required max={format.today()} value={date} onChange={setDate} />
      </Field>
      {expected !== undefined && (
        <Note tone={gap ? 'warning' : 'info'}>
          {t.bookGives(format.money(expected, currency))}
          {gap === 0 && ` ${t.agrees}`}
          {gap ? ` ${t.differs(format.money(gap, currency, 'always'))}` : ''}
        </Note>
      )}
    </Form>
  );
}
