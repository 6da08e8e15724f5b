import { Download, Search, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { ItemType } from '../api/ledger-tools';
import { useExport } from '../bills/use-export';
import { useCategories } from '../entries/queries';
import { Button } from '../ui/button';
import { useFormat, useWords } from '../words/locale';
import { type Filters, isNarrowed, itemFilterOf, NO_NARROWING } from './filters';

const TYPING_PAUSE_MS = 250;

interface Props {
  filters: Filters;
  total?: number;
  onChange(change: Partial<Filters>): void;
}

export function FilterBar({ filters, total, onChange }: Props): ReactNode {
  const { ledger: t, item, types } = useWords();
  const format = useFormat();
  const { step, category = '', type = '', sort = '' } = filters;
  const categories = new Set([...useCategories(), category].filter(Boolean));
  const download = useExport();
  return (
    <>
      <header>
        <h2>{t.entries}</h2>
        <span className="muted small apart" role="status">
          {total !== undefined && format.number(total)}
        </span>
        {step && (
          <button className="chip" title={t.wholePeriod} onClick={() => onChange({ step: undefined })}>
            {step.length > 7 ? format.day(step) : format.month(step)}
            <X />
          </button>
        )}
        {isNarrowed(filters) && (
          <Button kind="quiet" small onClick={() => onChange(NO_NARROWING)}>
            {t.clearFilters}
          </Button>
        )}
        <Button
          kind="quiet"
          small
          icon={Download}
          label={t.exportThese}
          disabled={!total}
          busy={download.isPending}
          onClick={() => download.mutate({ ...itemFilterOf(filters), format: 'xlsx' })}
        />
      </header>
      <div className="filter-bar">
        <SearchField value={filters.search ?? ''} onChange={(search) => onChange({ search })} />
        <select
          aria-label={item.category}
          value={category}
          onChange={(event) => onChange({ category: event.target.value })}
        >
          <option value="">{t.anyCategory}</option>
          {[...categories].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <select
          aria-label={item.type}
          value={type}
          onChange={(event) => onChange({ type: event.target.value as ItemType })}
        >
          <option value="">{t.anyType}</option>
          {Object.entries(types).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
        <select
          aria-label={t.order}
          value={sort}
          onChange={(event) => onChange({ sort: event.target.value as 'largest' })}
        >
          <option value="">{t.newest}</option>
          <option value="largest">{t.largest}</option>
        </select>
      </div>
    </>
  );
}

/** Searches when the typing pauses, and not for the letters that an input method is still composing. */
function SearchField({ value, onChange }: { value: string; onChange(text: string): void }): ReactNode {
  const { ledger: t } = useWords();
  const [typed, setTyped] = useState<string>();
  const [isComposing, setComposing] = useState(false);
  const search = useEffectEvent((text: string) => {
    onChange(text);
    setTyped(undefined);
  });
  useEffect(() => {
    if (typed === undefined || isComposing) return;
    const timer = setTimeout(() => search(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, isComposing]);
  return (
    <label className="search">
      <Search />
      <input
        type="search"
        maxLength={200}
        aria-label={t.search}
        placeholder={t.search}
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={() => setComposing(false)}
      />
    </label>
  );
}
