import type { ReactNode } from 'react';
import { useBook } from '../books/books';
import { parseAmount } from '../entries/parse-amount';
import { useAccounts, useRead } from '../entries/queries';
import { useMe } from '../session/me';
import { Field, NameSelect } from '../ui/field';
import { PausedInput } from '../ui/paused-input';
import { useWords, useWordsOf } from '../words/locale';
import type { Filters } from './filters';
import { rangeOf } from './period';
import { words } from './words';

/** By amount, currency, account, tag and member, and what to leave out. Only what the book has is offered. */
export function FurtherFilters({
  filters,
  onChange,
}: {
  filters: Filters;
  onChange(change: Partial<Filters>): void;
}): ReactNode {
  const { ledger: t, item } = useWords();
  const own = useWordsOf(words);
  const me = useMe();
  const { book, isShared } = useBook();
  const summary = useRead('get_summary', rangeOf(filters.period)).data;
  const choices = {
    currency: [item.currency, summary?.totals.map(({ currency }) => currency) ?? []],
    account: [item.account, useAccounts().map(({ name }) => name)],
    tag: [t.tag, summary?.byTag.map(({ tag }) => tag) ?? []],
    member: [t.member, isShared ? book!.members.map(({ name }) => name) : []],
  } satisfies Record<string, [string, string[]]>;
  return (
    <div className="further-filters">
      {(['min', 'max'] as const).map((end) => (
        <Field key={end} label={t[end](filters.currency ?? me.currency)}>
          <PausedInput
            inputMode="decimal"
            aria-invalid={Boolean(filters[end]) && !parseAmount(filters[end]!)}
            value={filters[end] ?? ''}
            onChange={(typed) => onChange({ [end]: typed })}
          />
        </Field>
      ))}
      {Object.entries(choices).map(([name, [label, names]]) => {
        const value = filters[name as keyof typeof choices] ?? '';
        return (
          (names.length > 0 || value) && (
            <Field key={name} label={label}>
              <NameSelect
                none={t.any}
                names={names}
                value={value}
                onChange={(chosen) => onChange({ [name]: chosen })}
              />
            </Field>
          )
        );
      })}
      <Field label={own.without}>
        <PausedInput
          maxLength={200}
          placeholder={own.withoutHint}
          value={filters.without ?? ''}
          onChange={(without) => onChange({ without })}
        />
      </Field>
    </div>
  );
}
