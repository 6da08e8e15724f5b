import type { Schedule } from '#ledger/api';
import { lazy, type ReactNode, Suspense } from 'react';
import { Dialog } from '../ui/dialog';
import { useWords } from '../words/locale';

/** A card in the chat can open it, and the chat's first load need not hold it. */
const ScheduleForm = lazy(async () => ({ default: (await import('./schedule-form')).ScheduleForm }));

export interface ScheduleProps {
  schedule?: Schedule;
  /** What a new one opens with. */
  proposed?: Partial<Schedule>;
  onDone(): void;
}

export function ScheduleDialog(props: ScheduleProps): ReactNode {
  const { schedules: t } = useWords();
  return (
    <Suspense>
      <Dialog title={props.schedule ? t.edit : t.add} onClose={props.onDone}>
        <ScheduleForm {...props} />
      </Dialog>
    </Suspense>
  );
}
