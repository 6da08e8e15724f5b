import type { Money, Rate } from '#ledger/api';
import { ArrowLeftRight, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AmountInput } from '../entries/amount-input';
import { parseAmount, waysToRead } from '../entries/parse-amount';
import { useWrite } from '../outbox/use-write';
import { Button } from '../ui/button';
import { CurrencySelect, DayInput, Field } from '../ui/field';
import { Form } from '../ui/form';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { worthAt } from './rate-preview';
import { words } from './words';

const SAMPLE = 1000;

interface Props {
  /** With a `rate` it is a stated one, whose currencies and day stay. With no `currency`, the form asks for both. */
  start: Partial<Rate> & Pick<Rate, 'to' | 'date'>;
  /** What waits for this rate, to show what it would come to. */
  waiting?: Money;
  onDone(): void;
}

/** States, corrects or deletes a rate. It says what an amount would come to, since a rate is easily typed upside down. */
export function RateForm({ start, waiting, onDone }: Props): ReactNode {
  const { rates: t, remove: removeWord } = useWords();
  const own = useWordsOf(words);
  const format = useFormat();
  const isStated = start.rate !== undefined;
  const [{ currency, to }, setPair] = useState({ currency: start.currency ?? '', to: start.to });
  const [typed, setTyped] = useState(isStated ? rateInDigits(start.rate!) : '');
  const [date, setDate] = useState(start.date);
  const write = useWrite('set_rate', onDone);
  const remove = useWrite('delete_rate', onDone);

  const ways = waysToRead(typed);
  const fault = currency === to ? own.sameCurrency : ways ? t.twoWays(...ways) : undefined;
  const rate = { currency, to, date, rate: parseAmount(typed) ?? 0 };
  // The sample stays in the foreign currency through a swap, so that the two readings can be compared.
  const sample = waiting ?? { currency: currency === start.to ? to : currency, amount: SAMPLE };
  const worth = currency && to && rate.rate > 0 && !fault && worthAt(rate, sample);
  return (
    <Form
      writes={[write, remove]}
      onCancel={onDone}
      onSubmit={() => write.mutate(rate)}
      aside={
        isStated && (
          <Button kind="quiet" icon={Trash2} onClick={() => remove.mutate({ currency, to, date })}>
            {removeWord}
          </Button>
        )
      }
    >
      {!start.currency && (
        <div className="pair">
          <Field label={own.currency}>
            <CurrencySelect none="…" value={currency} onChange={(chosen) => setPair({ currency: chosen, to })} />
          </Field>
          <Field label={own.to}>
            <CurrencySelect value={to} onChange={(chosen) => setPair({ currency, to: chosen })} />
          </Field>
        </div>
      )}
      <div className="pair">
        <Field label={t.worth(currency || '…', to)}>
          <AmountInput
            data-first
            currency={to}
            value={typed}
            fault={currency ? fault : own.sameCurrency}
            onChange={setTyped}
          />
        </Field>
        <Field label={t.since}>
          <DayInput required disabled={isStated} value={date} onChange={setDate} />
        </Field>
      </div>
      <div className="spread wraps">
        <strong role="status">
          {worth &&
            own.preview(format.money(sample.amount, sample.currency), format.money(worth.amount, worth.currency))}
        </strong>
        {currency && (
          <Button kind="quiet" small icon={ArrowLeftRight} onClick={() => setPair({ currency: to, to: currency })}>
            {own.swap}
          </Button>
        )}
      </div>
      <p className="muted small">{t.hint}</p>
    </Form>
  );
}

/** With no exponent, and no comma that could be read in two ways. */
export const rateInDigits = (rate: number): string =>
  rate.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 15 });
