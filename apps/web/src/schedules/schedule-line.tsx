import type { Schedule } from '#ledger/api';
import type { ReactNode } from 'react';
import { Amount, ItemLine } from '../entries/item-line';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { words } from './words';

/** Its next amount and day, beside how it repeats. */
export function ScheduleLine({ schedule }: { schedule: Schedule }): ReactNode {
  const { schedules: t } = useWords();
  const { interest } = useWordsOf(words);
  const format = useFormat();
  const { every, interval, count, until, total, currency, next, stopped, repayment } = schedule;
  const rule = [
    t.every(every, interval),
    count && (total ? t.instalments(count, format.money(total, currency)) : t.times(count)),
    until && t.until(format.day(until)),
    repayment && interest(format.money(repayment.interest, currency)),
  ];
  return (
    <ItemLine
      item={schedule}
      when={rule.filter(Boolean).join(' · ')}
      figure={
        <span className="two-figures">
          <Amount item={schedule} />
          <span className="muted small figure">{next ? format.day(next, true) : stopped ? t.stopped : t.ended}</span>
        </span>
      }
    />
  );
}
