import type { RecurringCharge } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { Amount, ItemLine } from '../entries/item-line';
import { useRead } from '../entries/queries';
import { Button } from '../ui/button';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { ScheduleDialog } from './schedule-dialog';
import { words } from './words';

/** Recurring charges, each of which opens as a new schedule for as long as it has none. */
export function Suggestions({ charges }: { charges: RecurringCharge[] }): ReactNode {
  const { every } = useWords().schedules;
  const t = useWordsOf(words);
  const format = useFormat();
  const { canWrite } = useBook();
  const present = useRead('list_schedules', { suggest: true }).data?.suggestions;
  const [chosen, setChosen] = useState<RecurringCharge>();
  return (
    <>
      <p className="muted small">{t.aboutFound}</p>
      {charges.map((charge, index) => {
        const { seen, ...item } = { ...charge, type: 'expense' as const };
        const open = present?.find(({ title, amount }) => title === charge.title && amount === charge.amount);
        const when = [
          every(charge.every, charge.interval),
          t.seen(seen.times, format.day(seen.last)),
          seen.varies && t.varies,
        ];
        return (
          <ItemLine
            key={index}
            item={item}
            when={when.filter(Boolean).join(' · ')}
            figure={
              <span className="two-figures">
                <Amount item={item} />
                {canWrite && open && (
                  <Button small onClick={() => setChosen(open)}>
                    {t.schedule}
                  </Button>
                )}
              </span>
            }
          />
        );
      })}
      {chosen && <ScheduleDialog proposed={chosen} onDone={() => setChosen(undefined)} />}
    </>
  );
}
