import type { Account, CreateItemArgs } from '#ledger/api';
import { ChevronLeft, Pencil, Plus, Scale } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { ItemDialog } from '../entries/item-dialog';
import { ScheduleDialog } from '../schedules/schedule-dialog';
import { goTo } from '../shell/route';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Note } from '../ui/states';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { AccountEntries } from './account-entries';
import { AccountForm } from './account-form';
import { Due, Gain, useAccountNote } from './account-line';
import { BalanceForm } from './balance-form';
import { StatedBalances } from './stated-balances';
import { words } from './words';

/** The transfer that pays off a debt: a card's amount due, or all that a person owes or is owed. */
function settlementOf({ name, kind, balance, due, currency }: Account): Partial<CreateItemArgs> | undefined {
  const transfer = { type: 'transfer' as const, currency };
  if (balance < 0) return { ...transfer, toAccount: name, amount: due && due.amount > 0 ? due.amount : -balance };
  return kind === 'person' && balance > 0 ? { ...transfer, account: name, amount: balance } : undefined;
}

export function AccountView({ account }: { account: Account }): ReactNode {
  const { accounts: t, item } = useWords();
  const format = useFormat();
  const { canWrite } = useBook();
  const [open, setOpen] = useState<'edit' | 'balance'>();
  const [draft, setDraft] = useState<Partial<CreateItemArgs>>();
  const [isScheduling, setScheduling] = useState(false);
  const { schedulePayments } = useWordsOf(words);
  const close = (): void => setOpen(undefined);
  const { name, balance, currency, unexplained, statedOn, archived } = account;
  const settlement = settlementOf(account);
  return (
    <div className="page narrow">
      <header className="page-header in-one-line">
        <Button kind="quiet" icon={ChevronLeft} label={t.all} onClick={() => goTo('accounts')} />
        <h1 className="clip apart">{name}</h1>
        {archived && <span className="tag">{t.groups.archived}</span>}
        {canWrite && <Button icon={Pencil} label={t.edit} onClick={() => setOpen('edit')} />}
      </header>
      <section className="card" aria-label={t.balance}>
        <div>
          <p className="muted small">{useAccountNote(account)}</p>
          <p className="headline">{format.money(balance, currency)}</p>
          <Due account={account} />
          <Gain account={account} />
          {statedOn && <p className="muted small">{t.statedOn(format.day(statedOn))}</p>}
        </div>
        {unexplained !== 0 && (
          <Note tone="warning">
            {t.aboutUnexplained(format.money(Math.abs(unexplained), currency), unexplained < 0)}
          </Note>
        )}
        {canWrite && !archived && (
          <div className="actions">
            <Button kind="primary" icon={Scale} onClick={() => setOpen('balance')}>
              {t.state}
            </Button>
            <Button icon={Plus} onClick={() => setDraft({ account: name, currency })}>
              {item.add}
            </Button>
            {settlement && <Button onClick={() => setDraft(settlement)}>{t.repay}</Button>}
            {account.kind === 'loan' && balance < 0 && (
              <Button onClick={() => setScheduling(true)}>{schedulePayments}</Button>
            )}
          </div>
        )}
      </section>
      {statedOn && <StatedBalances account={account} />}
      <AccountEntries account={account} />
      {open && (
        <Dialog title={open === 'edit' ? t.edit : t.state} onClose={close}>
          {open === 'edit' ? (
            <AccountForm account={account} onDone={close} />
          ) : (
            <BalanceForm account={account} onDone={close} />
          )}
        </Dialog>
      )}
      {isScheduling && (
        <ScheduleDialog
          proposed={{ type: 'transfer', title: name, toAccount: name, currency }}
          onDone={() => setScheduling(false)}
        />
      )}
      {draft && <ItemDialog draft={draft} onDone={() => setDraft(undefined)} />}
    </div>
  );
}
