import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Segments } from '../ui/field';
import { useFormat, useWords } from '../words/locale';
import { shifted, spanOf, withSpan } from './period';

export function PeriodPicker({ period, onChange }: { period: string; onChange(period: string): void }): ReactNode {
  const { ledger: t } = useWords();
  const format = useFormat();
  const span = spanOf(period);
  const today = format.today();
  return (
    <>
      <div className="period">
        {span !== 'all' && (
          <>
            <Button
              kind="quiet"
              icon={ChevronLeft}
              label={t.previous[span]}
              onClick={() => onChange(shifted(period, -1))}
            />
            <Button
              kind="quiet"
              icon={ChevronRight}
              label={t.next[span]}
              onClick={() => onChange(shifted(period, 1))}
            />
          </>
        )}
        <h1>{span === 'all' ? t.allTime : format[span](period)}</h1>
        {span === 'month' && !today.startsWith(period) && (
          <Button
            className="to-now"
            kind="quiet"
            icon={CalendarDays}
            label={t.toThisMonth}
            onClick={() => onChange(today.slice(0, 7))}
          />
        )}
      </div>
      <Segments
        label={t.span}
        value={span}
        options={t.spans}
        onChange={(next) => onChange(withSpan(period, next, today))}
      />
    </>
  );
}
