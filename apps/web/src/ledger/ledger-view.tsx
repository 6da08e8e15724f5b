import './ledger.css';
import { History, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { HeldBook, HeldBookNote } from '../books/held-book';
import { ChangeHistory } from '../entries/change-history';
import { ItemDialog } from '../entries/item-dialog';
import { ReviewCount } from '../reviews/in-review';
import { goTo, type Params } from '../shell/route';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Segments } from '../ui/field';
import { useFormat, useWords } from '../words/locale';
import { Entries } from './entries';
import { type Filters, filtersOf, isNarrowed } from './filters';
import { Overview } from './overview';
import { PeriodPicker } from './period-picker';

export function LedgerView({ params }: { params: Params }): ReactNode {
  return (
    <HeldBook>
      <Ledger params={params} />
    </HeldBook>
  );
}

function Ledger({ params }: { params: Params }): ReactNode {
  const t = useWords();
  const { canWrite } = useBook();
  const filters = filtersOf(params, useFormat().today());
  const [open, setOpen] = useState<'form' | 'history'>();
  const close = (): void => setOpen(undefined);
  const change = (changes: Partial<Filters>): void => goTo('ledger', { ...filters, ...changes }, { replace: true });
  // A narrow screen shows the table or the charts. A choice in a chart turns to the table that it filters.
  const [panel, setPanel] = useState<'entries' | 'charts'>('entries');
  const changeFromChart = (changes: Partial<Filters>): void => {
    change(changes);
    if (isNarrowed(changes)) setPanel('entries');
  };
  return (
    <div className="page ledger">
      <header className="page-header">
        <PeriodPicker period={filters.period} onChange={(period) => change({ period, step: undefined })} />
        <ReviewCount />
        <div className="actions">
          <Button icon={History} label={t.ledger.history} onClick={() => setOpen('history')} />
          {canWrite && (
            <Button className="folds" kind="primary" icon={Plus} label={t.item.add} onClick={() => setOpen('form')}>
              <span>{t.item.add}</span>
            </Button>
          )}
        </div>
      </header>
      <HeldBookNote />
      <div className="panels" data-panel={panel}>
        <Overview filters={filters} onChange={changeFromChart} />
        <Segments label={t.ledger.panel} value={panel} options={t.ledger.panels} onChange={setPanel} />
        <Entries filters={filters} onChange={change} onAdd={() => setOpen('form')} />
      </div>
      {open === 'form' && <ItemDialog onDone={close} />}
      {open === 'history' && (
        <Dialog title={t.ledger.history} onClose={close}>
          <ChangeHistory empty={t.ledger.noChanges} />
        </Dialog>
      )}
    </div>
  );
}
