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
import { Checkbox, Choice, CurrencySelect, Field, NameSelect } from '../ui/field';
import { Form } from '../ui/form';
import { ErrorNote } from '../ui/states';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { spanOf, withSpan } from './period';
import { words } from './words';

/** A month's budgets with its year's, or a year's alone. */
export function Budgets({ period }: { period: string }): ReactNode {
  const { budgets: t } = useWords();
  const own = useWordsOf(words);
  const today = useFormat().today();
  const isYear = spanOf(period) === 'year';
  const month = isYear ? withSpan(period, 'month', today) : period;
  const { canWrite } = useBook();
  const { data, error } = useRead('get_budgets', { month });
  const budgets = data?.budgets.filter(({ every }) => every || !isYear);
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
      {budgets?.length === 0 && <p className="muted">{isYear ? own.noYearly : t.none}</p>}
      <div className="budget-list">
        {budgets?.map((budget) => (
          <button key={budgetKey(budget)} disabled={!canWrite} onClick={() => setEditing({ budget })}>
            <BudgetBar budget={budget} />
          </button>
        ))}
      </div>
      {editing && (
        <Dialog title={t.set} onClose={close}>
          <BudgetForm budget={editing.budget} month={month} isYear={isYear} onDone={close} />
        </Dialog>
      )}
    </section>
  );
}

interface FormProps {
  budget?: Budget;
  month: string;
  /** Whether only yearly budgets show. */
  isYear: boolean;
  onDone(): void;
}

function BudgetForm({ budget, month, isYear, onDone }: FormProps): ReactNode {
  const t = useWords();
  const own = useWordsOf(words);
  const format = useFormat();
  const me = useMe();
  const categories = useCategories();
  const [category, setCategory] = useState(budget?.category ?? '');
  const [currency, setCurrency] = useState(budget?.currency ?? me.currency);
  const [amount, setAmount] = useState(budget ? String(budget.amount) : '');
  const [every, setEvery] = useState<'month' | 'year'>(isYear ? 'year' : (budget?.every ?? 'month'));
  const [carryOver, setCarryOver] = useState(budget?.carried !== undefined);
  const write = useWrite('set_budget', onDone);
  const setLimit = (limit: number): void =>
    write.mutate({ amount: limit, currency, category: category || undefined, month, every, carryOver });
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
      <div className="pair">
        <Field label={every === 'year' ? own.yearlyLimit : t.budgets.limit}>
          <AmountInput data-first currency={currency} value={amount} onChange={setAmount} />
        </Field>
        {!budget && !isYear && (
          <Field label={own.every}>
            <Choice value={every} options={own.periods} onChange={setEvery} />
          </Field>
        )}
      </div>
      <Checkbox label={own.carryOver} checked={carryOver} onChange={setCarryOver} />
      <p className="muted small">
        {every === 'year' ? own.holdsFromYear(format.year(month)) : t.budgets.holdsFrom(format.month(month))}
      </p>
    </Form>
  );
}
