import type { Schedule } from '#ledger/api';
import { Plus, Repeat } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { useRead } from '../entries/queries';
import { Button } from '../ui/button';
import { Empty, Loaded } from '../ui/states';
import { useWords, useWordsOf } from '../words/locale';
import { ScheduleDialog } from './schedule-dialog';
import { ScheduleLine } from './schedule-line';
import { Suggestions } from './suggestions';
import { words } from './words';

export function SchedulesView(): ReactNode {
  const { schedules: t, views } = useWords();
  const { canWrite } = useBook();
  const list = useRead('list_schedules', {});
  const found = useRead('list_schedules', { suggest: true }).data?.suggestions ?? [];
  const own = useWordsOf(words);
  const [editing, setEditing] = useState<{ schedule?: Schedule }>();
  const close = (): void => setEditing(undefined);
  const section = (title: string, schedules: Schedule[]): ReactNode =>
    schedules.length > 0 && (
      <section className="card" aria-label={title}>
        <header>
          <h2>{title}</h2>
        </header>
        <ul className="rows">
          {schedules.map((schedule) => (
            <li key={schedule.id}>
              <button disabled={!canWrite} onClick={() => setEditing({ schedule })}>
                <ScheduleLine schedule={schedule} />
              </button>
            </li>
          ))}
        </ul>
      </section>
    );
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1 className="apart">{views.schedules}</h1>
        {canWrite && (
          <Button kind="primary" icon={Plus} onClick={() => setEditing({})}>
            {t.add}
          </Button>
        )}
      </header>
      <Loaded query={list}>
        {({ schedules }) => (
          <>
            {schedules.length + found.length === 0 && <Empty icon={Repeat} title={t.none} hint={t.noneHint} />}
            {section(
              t.upcoming,
              schedules.filter(({ next }) => next).sort((a, b) => a.next!.localeCompare(b.next!)),
            )}
            {section(
              t.over,
              schedules.filter(({ next }) => !next),
            )}
          </>
        )}
      </Loaded>
      {found.length > 0 && (
        <section className="card" aria-label={own.found}>
          <header>
            <h2>{own.found}</h2>
          </header>
          <Suggestions charges={found} />
        </section>
      )}
      {editing && <ScheduleDialog schedule={editing.schedule} onDone={close} />}
    </div>
  );
}
