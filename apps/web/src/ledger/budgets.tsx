import type { Budget } from '#ledger/api';
import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { AmountInput } from '../entries/amount-input';
import { BudgetBar, budgetKey } from '../entries/budget-bar';
import { parseAmount } from '../entries/parse-amount';
import { useCategories, useRead } from '../entries/queries';
import { useWrite } from '../outbox/use-write';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { CurrencySelect, Field, NameSelect } from '../ui/field';
import { Form } from '../ui/form';
import { ErrorNote } from '../ui/states';
import { useFormat, useWords } from '../words/locale';

export function Budgets({ month }: { month: string }): ReactNode {
  const { budgets: t } = useWords();
  const { canWrite } = useBook();
  const { data, error } = useRead('get_budgets', { month });
  const [editing, setEditing] = useState<{ budget?: Budget }>();
  const close = (): void => setEditing(undefined);
  return (
    <section className="card budgets">
      <header>
        <h2>{t.title}</h2>
        {canWrite && (
          <Button kind="quiet" small icon={Plus} onClick={() => setEditing({})}>
            {t.set}
          </Button>
        )}
      </header>
      {error && !data && <ErrorNote error={error} />}
      {data?.budgets.length === 0 && <p className="muted">{t.none}</p>}
      <div className="budget-list">
        {data?.budgets.map((budget) => (
          <button key={budgetKey(budget)} disabled={!canWrite} onClick={() => setEditing({ budget })}>
            <BudgetBar budget={budget} />
          </button>
        ))}
      </div>
      {editing && (
        <Dialog title={t.set} onClose={close}>
          <BudgetForm budget={editing.budget} month={month} onDone={close} />
        </Dialog>
      )}
    </section>
  );
}

function BudgetForm({ budget, month, onDone }: { budget?: Budget; month: string; onDone(): void }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const me = useMe();
  const categories = useCategories();
  const [category, setCategory] = useState(budget?.category ?? '');
  const [currency, setCurrency] = useState(budget?.currency ?? me.currency);
  const [amount, setAmount] = useState(budget ? String(budget.amount) : '');
  const write = useWrite('set_budget', onDone);
  const setLimit = (limit: number): void =>
    write.mutate({ amount: limit, currency, category: category || undefined, month });
  return (
    <Form
      writes={[write]}
      onCancel={onDone}
      onSubmit={() => setLimit(parseAmount(amount)!)}
      aside={
        budget && (
          <Button kind="quiet" icon={Trash2} onClick={() => setLimit(0)}>
            {t.remove}
          </Button>
        )
      }
    >
      <fieldset className="pair" disabled={Boolean(budget)}>
        <Field label={t.item.category}>
          <NameSelect none={t.budgets.overall} names={categories} value={category} onChange={setCategory} />
        </Field>
        <Field label={t.item.currency}>
          <CurrencySelect value={currency} onChange={setCurrency} />
        </Field>
      </fieldset>
      <Field label={t.budgets.limit}>
        <AmountInput data-first currency={currency} value={amount} onChange={setAmount} />
      </Field>
      <p className="muted small">{t.budgets.holdsFrom(format.month(month))}</p>
    </Form>
  );
}
