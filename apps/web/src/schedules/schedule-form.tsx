import type { EditScheduleArgs } from '#ledger/api';
import { useMutation } from '@tanstack/react-query';
import { CirclePlay, CircleStop, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { changesBetween, CLEARABLE } from '../entries/changes-between';
import { draftOf, draftOfStored, type EntryDraft } from '../entries/entry-draft';
import { EntryFields } from '../entries/entry-fields';
import { formOf } from '../entries/entry-form';
import { useAdditions, useFormSetting } from '../entries/use-entry-form';
import { useWrite } from '../outbox/use-write';
import { Button } from '../ui/button';
import { DayInput, Field } from '../ui/field';
import { Form } from '../ui/form';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';
import { recurrenceOf, type Rule, RuleFields, ruleOf } from './rule-fields';
import type { ScheduleProps } from './schedule-dialog';

const CLEARED = [...CLEARABLE, 'count', 'until'] as const;

/** Changes, stops, resumes or removes `schedule`, or without one adds a schedule. */
export function ScheduleForm({ schedule, proposed, onDone }: ScheduleProps): ReactNode {
  const { schedules: t, remove } = useWords();
  const today = useFormat().today();
  const setting = useFormSetting(!schedule);
  const [first] = useState(() => ({
    draft: schedule ? draftOfStored({ ...schedule, amount: schedule.total ?? schedule.amount }) : draftOf(proposed),
    rule: ruleOf(schedule ?? proposed, today),
  }));
  const [draft, setDraft] = useState(first.draft);
  const [rule, setRule] = useState(first.rule);
  const form = formOf(draft, setting);

  const argsOf = (entry: EntryDraft, repeats: Rule): Omit<EditScheduleArgs, 'action'> => {
    const { amount, ...fields } = formOf(entry, setting).args;
    return { ...fields, ...recurrenceOf(repeats), [repeats.end === 'instalments' ? 'total' : 'amount']: amount };
  };
  const add = useAdditions();
  const write = useWrite('edit_schedule', onDone, schedule?.title);
  const save = useMutation({
    async mutationFn() {
      await add.mutateAsync(form.additions);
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
        form={form}
        autoFocus={Boolean(schedule)}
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
