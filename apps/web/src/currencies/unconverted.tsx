import type { Money } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Note } from '../ui/states';
import { useFormat, useWords } from '../words/locale';
import { RateForm } from './rate-form';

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
          <RateForm
            start={{ currency: asked, to, date: since ?? format.today() }}
            waiting={waitingIn(sums, asked)}
            onDone={close}
          />
        </Dialog>
      )}
    </Note>
  );
}

function waitingIn(sums: NonNullable<Props['sums']>, currency: string): Money | undefined {
  const sum = sums.find((one) => one.currency === currency);
  const amount = sum && Math.abs('amount' in sum ? sum.amount : sum.spent || sum.income);
  return amount ? { currency, amount } : undefined;
}
