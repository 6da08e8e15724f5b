import type { EditScheduleArgs, Schedule } from '#ledger/api';
import { useMutation } from '@tanstack/react-query';
import { CirclePlay, CircleStop, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { changesBetween, CLEARABLE, draftOf, type EntryDraft, fieldsOf } from '../entries/entry-draft';
import { EntryFields } from '../entries/entry-fields';
import { useAccounts } from '../entries/queries';
import { useNewCategory } from '../entries/use-new-category';
import { useWrite } from '../outbox/use-write';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { DayInput, Field } from '../ui/field';
import { Form } from '../ui/form';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';
import { recurrenceOf, type Rule, RuleFields, ruleOf } from './rule-fields';

const CLEARED = [...CLEARABLE, 'count', 'until'] as const;

/** Changes, stops, resumes or removes `schedule`, or without one adds a schedule. */
export function ScheduleForm({ schedule, onDone }: { schedule?: Schedule; onDone(): void }): ReactNode {
  const { schedules: t, types, remove } = useWords();
  const { currency } = useMe();
  const today = useFormat().today();
  const accounts = useAccounts();
  const [first] = useState(() => ({
    draft: draftOf({ ...schedule, amount: schedule?.total ?? schedule?.amount }, currency),
    rule: ruleOf(schedule, today),
  }));
  const [draft, setDraft] = useState(first.draft);
  const [rule, setRule] = useState(first.rule);

  const argsOf = (entry: EntryDraft, repeats: Rule): Omit<EditScheduleArgs, 'action'> => {
    const { amount, ...fields } = fieldsOf(entry, accounts, types[entry.type]);
    return { ...fields, ...recurrenceOf(repeats), [repeats.end === 'instalments' ? 'total' : 'amount']: amount };
  };
  const newCategory = useNewCategory();
  const write = useWrite('edit_schedule', onDone, schedule?.title);
  const save = useMutation({
    async mutationFn() {
      await newCategory.mutateAsync(draft);
      if (!schedule) return write.mutateAsync({ action: 'add', ...argsOf(draft, rule) });
      const changes = changesBetween(argsOf(first.draft, first.rule), argsOf(draft, rule), CLEARED);
      return Object.keys(changes).length > 0
        ? write.mutateAsync({ action: 'update', id: schedule.id, ...changes })
        : onDone();
    },
  });
  const act = (action: 'stop' | 'resume' | 'remove') => (): void => write.mutate({ action, id: schedule!.id });
  return (
    <Form
      writes={[save, write]}
      onCancel={onDone}
      onSubmit={() => save.mutate()}
      aside={
        schedule &&
        (schedule.next ? (
          <Button kind="quiet" icon={CircleStop} onClick={act('stop')}>
            {t.stop}
          </Button>
        ) : (
          <Button kind="quiet" icon={Trash2} onClick={act('remove')}>
            {remove}
          </Button>
        ))
      }
    >
      {schedule?.stopped && (
        <div className="spread">
          <span className="muted small">{t.aboutResuming}</span>
          <Button icon={CirclePlay} onClick={act('resume')}>
            {t.resume}
          </Button>
        </div>
      )}
      <EntryFields
        draft={draft}
        accounts={accounts}
        isNew={!schedule}
        onChange={setDraft}
        when={
          <Field label={t.start}>
            <DayInput required value={rule.start} onChange={(start) => setRule({ ...rule, start })} />
          </Field>
        }
      />
      <RuleFields rule={rule} onChange={setRule} />
      {schedule ? (
        <p className="muted small">{t.aboutEditing}</p>
      ) : (
        rule.start && rule.start <= today && <Note>{t.dueAlready}</Note>
      )}
    </Form>
  );
}
