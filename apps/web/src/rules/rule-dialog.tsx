import type { Rule } from '#ledger/api';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAccounts, useCategories } from '../entries/queries';
import { useWrite } from '../outbox/use-write';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, Field, NameSelect, Segments } from '../ui/field';
import { Form } from '../ui/form';
import { useWords } from '../words/locale';

interface Props {
  /** What the form starts from. */
  rule?: Rule;
  /** The book has `rule`, so it can be changed or deleted. */
  isStored?: boolean;
  onSaved?(): void;
  onClose(): void;
}

export function RuleDialog({ rule, isStored, onSaved, onClose }: Props): ReactNode {
  const t = useWords();
  const names = { category: useCategories(), account: useAccounts().map(({ name }) => name) };
  const [counterparty, setCounterparty] = useState(rule?.counterparty ?? '');
  const [kind, setKind] = useState<'category' | 'account'>(rule?.account ? 'account' : 'category');
  const [chosen, setChosen] = useState({ category: rule?.category ?? '', account: rule?.account ?? '' });
  const [applyToPast, setApplyToPast] = useState(false);
  const onAdded = (): void => {
    onSaved?.();
    onClose();
  };
  const add = useWrite('edit_rule', onAdded, counterparty);
  const remove = useWrite('edit_rule', onClose, counterparty);
  return (
    <Dialog title={isStored ? t.rules.edit : t.rules.add} onClose={onClose}>
      <Form
        writes={[add, remove]}
        onSubmit={() => add.mutate({ action: 'add', counterparty, [kind]: chosen[kind], applyToPast })}
        onCancel={onClose}
        aside={
          isStored && (
            <Button
              kind="quiet"
              icon={Trash2}
              busy={remove.isPending}
              onClick={() => remove.mutate({ action: 'remove', counterparty })}
            >
              {t.remove}
            </Button>
          )
        }
      >
        <Field label={t.rules.counterparty}>
          <input
            data-first={rule ? undefined : true}
            required
            maxLength={200}
            readOnly={isStored}
            value={counterparty}
            onChange={({ target }) => setCounterparty(target.value)}
          />
        </Field>
        <Segments label={t.rules.kind} value={kind} options={t.rules.kinds} onChange={setKind} />
        <Field label={t.item[kind]}>
          <NameSelect
            required
            names={names[kind]}
            value={chosen[kind]}
            onChange={(name) => setChosen({ ...chosen, [kind]: name })}
          />
        </Field>
        <Checkbox label={t.rules.applyToPast} checked={applyToPast} onChange={setApplyToPast} />
      </Form>
    </Dialog>
  );
}
