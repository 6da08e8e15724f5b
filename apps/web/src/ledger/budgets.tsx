import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Budget } from '../api/ledger-tools';
import { AmountInput } from '../entries/amount-input';
import { BudgetBar, budgetKey } from '../entries/budget-bar';
import { parseAmount } from '../entries/parse-amount';
import { useCategories, useRead, useWrite } from '../entries/queries';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { CurrencySelect, Field } from '../ui/field';
import { ErrorNote } from '../ui/states';
import { useWords } from '../words/locale';

export function Budgets({ month }: { month: string }): ReactNode {
  const { budgets: t } = useWords();
  const { data, error } = useRead('get_budgets', { month });
  const [editing, setEditing] = useState<{ budget?: Budget }>();
  const close = (): void => setEditing(undefined);
  return (
    <section className="card budgets">
      <header>
        <h2>{t.title}</h2>
        <Button kind="quiet" small icon={Plus} onClick={() => setEditing({})}>
          {t.set}
        </Button>
      </header>
      {error && <ErrorNote error={error} />}
      {data?.budgets.length === 0 && <p className="muted">{t.none}</p>}
      <div className="budget-list">
        {data?.budgets.map((budget) => (
          <button key={budgetKey(budget)} onClick={() => setEditing({ budget })}>
            <BudgetBar budget={budget} />
          </button>
        ))}
      </div>
      {editing && (
        <Dialog title={t.set} onClose={close}>
          <BudgetForm budget={editing.budget} onDone={close} />
        </Dialog>
      )}
    </section>
  );
}

function BudgetForm({ budget, onDone }: { budget?: Budget; onDone(): void }): ReactNode {
  const t = useWords();
  const me = useMe();
  const categories = useCategories();
  const [category, setCategory] = useState(budget?.category ?? '');
  const [currency, setCurrency] = useState(budget?.currency ?? me.currency);
  const [amount, setAmount] = useState(budget ? String(budget.amount) : '');
  const write = useWrite('set_budget', onDone);
  const setLimit = (limit: number): void => write.mutate({ amount: limit, currency, category: category || undefined });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        setLimit(parseAmount(amount)!);
      }}
    >
      <fieldset className="pair" disabled={Boolean(budget)}>
        <Field label={t.item.category}>
          <select value={category} onChange={(event) => setCategory(event.target.value)}>
            <option value="">{t.budgets.overall}</option>
            {categories.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label={t.item.currency}>
          <CurrencySelect value={currency} onChange={setCurrency} />
        </Field>
      </fieldset>
      <Field label={t.budgets.limit}>
        <AmountInput data-first value={amount} onChange={setAmount} />
      </Field>
      {write.error && <ErrorNote error={write.error} />}
      <div className="actions end">
        {budget && (
          <Button kind="quiet" className="apart" icon={Trash2} onClick={() => setLimit(0)}>
            {t.remove}
          </Button>
        )}
        <Button onClick={onDone}>{t.cancel}</Button>
        <Button kind="primary" type="submit" busy={write.isPending}>
          {t.save}
        </Button>
      </div>
    </form>
  );
}
