import type { Money } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { AmountInput } from '../entries/amount-input';
import { parseAmount, waysToRead } from '../entries/parse-amount';
import { useWrite } from '../outbox/use-write';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { DayInput, Field } from '../ui/field';
import { Form } from '../ui/form';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';

interface Props {
  sums?: (Money | { currency: string; spent: number; income: number })[];
  to: string;
  /** The first day that the figures cover. A rate holds from its day on, so that is the one to offer. */
  since?: string | null;
}

/** What a converted figure leaves out for want of a rate, and the way to give one. */
export function Unconverted({ sums = [], to, since }: Props): ReactNode {
  const { rates: t, totals } = useWords();
  const format = useFormat();
  const { canWrite } = useBook();
  const [asked, setAsked] = useState<string>();
  const close = (): void => setAsked(undefined);
  if (asked && sums.length === 0) close();
  if (sums.length === 0) return null;
  const amounts = sums.flatMap((sum) =>
    'amount' in sum
      ? format.money(sum.amount, sum.currency)
      : (['spent', 'income'] as const)
          .filter((name) => sum[name] !== 0)
          .map((name) => `${totals[name]} ${format.money(sum[name], sum.currency)}`),
  );
  return (
    <Note tone="warning">
      <p>{t.leftOut(amounts.join(' · '))}</p>
      {canWrite && (
        <div className="actions">
          {sums.map(({ currency }) => (
            <Button key={currency} small onClick={() => setAsked(currency)}>
              {t.set(currency)}
            </Button>
          ))}
        </div>
      )}
      {asked && (
        <Dialog title={t.set(asked)} onClose={close}>
          <RateForm currency={asked} to={to} since={since ?? format.today()} onDone={close} />
        </Dialog>
      )}
    </Note>
  );
}

function RateForm({
  currency,
  to,
  since,
  onDone,
}: {
  currency: string;
  to: string;
  since: string;
  onDone(): void;
}): ReactNode {
  const { rates: t } = useWords();
  const [rate, setRate] = useState('');
  const [date, setDate] = useState(since);
  const write = useWrite('set_rate', onDone);
  const ways = waysToRead(rate);
  return (
    <Form
      writes={[write]}
      onCancel={onDone}
      onSubmit={() => write.mutate({ currency, to, date, rate: parseAmount(rate)! })}
    >
      <div className="pair">
        <Field label={t.worth(currency, to)}>
          <AmountInput
            data-first
            currency={to}
            value={rate}
            fault={ways ? t.twoWays(...ways) : undefined}
            onChange={setRate}
          />
        </Field>
        <Field label={t.since}>
          <DayInput required value={date} onChange={setDate} />
        </Field>
      </div>
      <p className="muted small">{t.hint}</p>
    </Form>
  );
}
