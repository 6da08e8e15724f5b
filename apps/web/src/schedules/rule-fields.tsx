import type { Recurrence, Schedule } from '#ledger/api';
import type { ReactNode } from 'react';
import { Choice, DayInput, Field } from '../ui/field';
import { useWords } from '../words/locale';

/** How a schedule repeats, as it stands in the form. */
export interface Rule extends Pick<Recurrence, 'every' | 'start'> {
  interval: string;
  /** With `instalments`, the form's amount is what they add up to. */
  end: 'never' | 'count' | 'instalments' | 'until';
  count: string;
  until: string;
}

export function ruleOf(schedule: Partial<Schedule> | undefined, today: string): Rule {
  const { every = 'month', start = today, interval = 1, count, until = '', total } = schedule ?? {};
  const end = total ? 'instalments' : count ? 'count' : until ? 'until' : 'never';
  return { every, start, interval: String(interval), end, count: String(count ?? ''), until };
}

const isCounted = ({ end }: Rule): boolean => end === 'count' || end === 'instalments';

export const recurrenceOf = (rule: Rule): Recurrence => ({
  every: rule.every,
  start: rule.start,
  interval: Number(rule.interval),
  count: isCounted(rule) ? Number(rule.count) : undefined,
  until: rule.end === 'until' ? rule.until : undefined,
});

interface Props {
  rule: Rule;
  onChange(rule: Rule): void;
}

export function RuleFields({ rule, onChange }: Props): ReactNode {
  const { schedules: t } = useWords();
  const set = (change: Partial<Rule>): void => onChange({ ...rule, ...change });
  return (
    <div className="pair">
      <Field label={t.interval}>
        <input
          type="number"
          required
          min={1}
          value={rule.interval}
          onChange={({ target }) => set({ interval: target.value })}
        />
      </Field>
      <Field label={t.unit}>
        <Choice value={rule.every} options={t.units} onChange={(every) => set({ every })} />
      </Field>
      <Field label={t.end}>
        <Choice value={rule.end} options={t.ends} onChange={(end) => set({ end })} />
      </Field>
      {isCounted(rule) && (
        <Field label={t.count}>
          <input
            type="number"
            required
            min={1}
            value={rule.count}
            onChange={({ target }) => set({ count: target.value })}
          />
        </Field>
      )}
      {rule.end === 'until' && (
        <Field label={t.lastDay}>
          <DayInput required min={rule.start} value={rule.until} onChange={(until) => set({ until })} />
        </Field>
      )}
      {rule.end === 'instalments' && <p className="muted small across">{t.aboutInstalments}</p>}
    </div>
  );
}
