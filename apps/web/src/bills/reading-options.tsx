import { type ReactNode, useState } from 'react';
import type { ApiError } from '../api/client';
import { BILL_COLUMNS, type BillAnswers } from '../api/ledger-tools';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { Note } from '../ui/states';
import { useWords } from '../words/locale';

const CHOSEN = ['dateOrder', 'decimalMark', 'positiveIs'] as const;
const TYPED = { currency: 'USD', encoding: 'gbk', sheet: '' };

interface Props {
  answers: BillAnswers;
  onAnswer(answers: BillAnswers): void;
}

/** What the bill left open: a few buttons where there are set answers, and otherwise all the options. */
export function Question({ refusal, answers, onAnswer }: Props & { refusal: ApiError }): ReactNode {
  const { bills: t } = useWords();
  const { argument, choices = [] } = refusal.fields as { argument: string; choices?: string[] };
  const asked = CHOSEN.find((name) => name === argument);
  const labels: Record<string, string> = asked ? t.choices[asked] : {};
  return (
    <>
      <Note tone="warning">{refusal.message}</Note>
      {asked && (
        <div className="stack" role="group" aria-label={t.options[asked]}>
          <strong>{t.options[asked]}</strong>
          <div className="actions">
            {choices.map((choice) => (
              <Button key={choice} onClick={() => onAnswer({ ...answers, [asked]: choice })}>
                {labels[choice] ?? choice}
              </Button>
            ))}
          </div>
        </div>
      )}
      <ReadingOptions open={!asked} answers={answers} onAnswer={onAnswer} />
    </>
  );
}

export function ReadingOptions({ open, answers, onAnswer }: Props & { open?: boolean }): ReactNode {
  const { bills: t } = useWords();
  const [given, setGiven] = useState(answers);
  return (
    <details open={open}>
      <summary>{t.readingOptions}</summary>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const hasColumns = Object.values(given.columns ?? {}).some(Boolean);
          onAnswer({
            ...given,
            currency: given.currency?.toUpperCase(),
            columns: hasColumns ? given.columns : undefined,
          });
        }}
      >
        <div className="option-fields">
          {CHOSEN.map((name) => (
            <Field key={name} label={t.options[name]}>
              <select
                value={given[name] ?? ''}
                onChange={({ target }) => setGiven({ ...given, [name]: target.value || undefined })}
              >
                <option value="">{t.detect}</option>
                {Object.entries(t.choices[name]).map(([value, label]) => (
                  <option key={value} value={value}>
                    {label}
                  </option>
                ))}
              </select>
            </Field>
          ))}
          {(Object.keys(TYPED) as (keyof typeof TYPED)[]).map((name) => (
            <Field key={name} label={t.options[name]}>
              <input
                value={given[name] ?? ''}
                placeholder={TYPED[name] ? t.suchAs(TYPED[name]) : t.detect}
                onChange={({ target }) => setGiven({ ...given, [name]: target.value || undefined })}
              />
            </Field>
          ))}
        </div>
        <p className="muted small">{t.columnsHint}</p>
        <div className="option-fields">
          {BILL_COLUMNS.map((name) => (
            <Field key={name} label={t.columns[name]}>
              <input
                value={given.columns?.[name] ?? ''}
                placeholder={t.detect}
                onChange={({ target }) =>
                  setGiven({ ...given, columns: { ...given.columns, [name]: target.value || undefined } })
                }
              />
            </Field>
          ))}
        </div>
        <div className="actions">
          <Button type="submit">{t.readAgain}</Button>
        </div>
      </form>
    </details>
  );
}
