import type { Account, StatedBalance } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { useRead } from '../entries/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorNote } from '../ui/states';
import { addDays } from '../words/calendar';
import { useFormat, useWords } from '../words/locale';
import { BalanceForm } from './balance-form';
import { useGain } from './use-gain';

/** More would push the account's entries out of sight. */
const SHOWN_AT_FIRST = 3;

/** Newest first. Each opens to be corrected or removed. */
export function StatedBalances({ account }: { account: Account }): ReactNode {
  const { accounts: t } = useWords();
  const [opened, setOpened] = useState<StatedBalance>();
  const close = (): void => setOpened(undefined);
  return (
    <section className="card" aria-label={t.statedBalances}>
      <header>
        <h2>{t.statedBalances}</h2>
      </header>
      <ul className="rows">
        <Rows account={account} onOpen={setOpened} />
      </ul>
      {opened && (
        <Dialog title={t.correctStated} onClose={close}>
          <BalanceForm account={account} stated={opened} onDone={close} />
        </Dialog>
      )}
    </section>
  );
}

interface RowsProps {
  account: Account;
  /** The last day. Left out for the newest. */
  date?: string;
  onOpen(stated: StatedBalance): void;
}

/** One read's rows, and on request those before them. */
function Rows({ account, date, onOpen }: RowsProps): ReactNode {
  const { accounts: t } = useWords();
  const format = useFormat();
  const { canWrite } = useBook();
  const { data, error } = useRead('list_accounts', { account: account.id, date });
  const [showsEarlier, setShowsEarlier] = useState(false);
  const all = data?.statedBalances ?? [];
  const shown = date ? all : all.slice(0, SHOWN_AT_FIRST);
  const hasEarlier = data?.hasMore || shown.length < all.length;
  const gained = useGain(account.currency);
  const money = (amount: number, sign?: 'always'): string => format.money(amount, account.currency, sign);
  return (
    <>
      {error && !data && (
        <li>
          <ErrorNote error={error} />
        </li>
      )}
      {shown.map((stated) => (
        <li key={stated.date}>
          <button disabled={!canWrite} onClick={() => onOpen(stated)}>
            <span className="spread">
              <span>{format.day(stated.date, true)}</span>
              <span className="stated-figures">
                <span className="amount">{money(stated.amount)}</span>
                {stated.gain ? <span className="muted small">{gained(stated.gain)}</span> : null}
                {stated.unexplained !== 0 && (
                  <span className="small caution">{t.unexplained(money(stated.unexplained, 'always'))}</span>
                )}
              </span>
            </span>
          </button>
        </li>
      ))}
      {hasEarlier &&
        (showsEarlier ? (
          <Rows account={account} date={addDays(shown.at(-1)!.date, -1)} onOpen={onOpen} />
        ) : (
          <li>
            <Button kind="quiet" small onClick={() => setShowsEarlier(true)}>
              {t.earlierStated}
            </Button>
          </li>
        ))}
    </>
  );
}
