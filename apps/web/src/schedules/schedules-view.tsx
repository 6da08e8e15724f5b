import type { Schedule } from '#ledger/api';
import { Plus, Repeat } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { useRead } from '../entries/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Empty, Loaded } from '../ui/states';
import { useWords } from '../words/locale';
import { ScheduleForm } from './schedule-form';
import { ScheduleLine } from './schedule-line';

export function SchedulesView(): ReactNode {
  const { schedules: t, views } = useWords();
  const { canWrite } = useBook();
  const list = useRead('list_schedules', {});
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
            {schedules.length === 0 && <Empty icon={Repeat} title={t.none} hint={t.noneHint} />}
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
      {editing && (
        <Dialog title={editing.schedule ? t.edit : t.add} onClose={close}>
          <ScheduleForm schedule={editing.schedule} onDone={close} />
        </Dialog>
      )}
    </div>
  );
}
