import type { Rate } from '#ledger/api';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { useRead } from '../entries/queries';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Pager } from '../ui/pager';
import { Loaded } from '../ui/states';
import { useFormat, useWordsOf } from '../words/locale';
import { RateForm, rateInDigits } from './rate-form';
import { words } from './words';

const PAGE_SIZE = 10;

/** The rates that the book's members have stated, newest first. */
export function RatesCard(): ReactNode {
  const t = useWordsOf(words);
  const format = useFormat();
  const me = useMe();
  const { canWrite } = useBook();
  const [pageNum, setPageNum] = useState(1);
  const [opened, setOpened] = useState<Rate | 'new'>();
  const close = (): void => setOpened(undefined);
  return (
    <section className="card" aria-label={t.title}>
      <header>
        <h2>{t.title}</h2>
        {canWrite && (
          <Button kind="quiet" small icon={Plus} onClick={() => setOpened('new')}>
            {t.add}
          </Button>
        )}
      </header>
      <Loaded query={useRead('list_rates', { pageNum, pageSize: PAGE_SIZE })}>
        {(page) => (
          <>
            {page.total === 0 ? (
              <p className="muted small">{t.none}</p>
            ) : (
              <ul className="rows">
                {page.rates.map((rate) => (
                  <li key={`${rate.currency} ${rate.to} ${rate.date}`}>
                    <button disabled={!canWrite} onClick={() => setOpened(rate)}>
                      <span className="spread">
                        <span className="figure">{`1 ${rate.currency} = ${rateInDigits(rate.rate)} ${rate.to}`}</span>
                        <span className="muted small">{t.from(format.day(rate.date))}</span>
                      </span>
                    </button>
                  </li>
                ))}
              </ul>
            )}
            <Pager page={page} onTurn={setPageNum} />
          </>
        )}
      </Loaded>
      {opened && (
        <Dialog title={opened === 'new' ? t.add : t.correct} onClose={close}>
          <RateForm start={opened === 'new' ? { to: me.currency, date: format.today() } : opened} onDone={close} />
        </Dialog>
      )}
    </section>
  );
}
