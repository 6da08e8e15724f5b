import type { ItemType } from '#ledger/api';
import { Download, Search, SlidersHorizontal, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useExport } from '../bills/use-export';
import { useCategories } from '../entries/queries';
import { Button } from '../ui/button';
import { NameSelect } from '../ui/field';
import { PausedInput } from '../ui/paused-input';
import { useFormat, useWords } from '../words/locale';
import { type Filters, FURTHER, isNarrowed, itemFilterOf, NO_NARROWING } from './filters';
import { FurtherFilters } from './further-filters';

interface Props {
  filters: Filters;
  total?: number;
  onChange(change: Partial<Filters>): void;
}

export function FilterBar({ filters, total, onChange }: Props): ReactNode {
  const { ledger: t, item, types } = useWords();
  const format = useFormat();
  const { step, category = '', type = '', sort = '' } = filters;
  const categories = useCategories();
  const [isUnfolded, setUnfolded] = useState(false);
  // A filter that is in force is never out of sight.
  const isFurtherSet = FURTHER.some((name) => filters[name]);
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
        {!isFurtherSet && (
          <Button
            kind="quiet"
            small
            icon={SlidersHorizontal}
            label={t.moreFilters}
            aria-expanded={isUnfolded}
            onClick={() => setUnfolded(!isUnfolded)}
          />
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
        <label className="search">
          <Search />
          <PausedInput
            type="search"
            maxLength={200}
            aria-label={t.search}
            placeholder={t.search}
            value={filters.search ?? ''}
            onChange={(search) => onChange({ search })}
          />
        </label>
        <NameSelect
          aria-label={item.category}
          none={t.anyCategory}
          names={categories}
          value={category}
          onChange={(name) => onChange({ category: name })}
        />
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
      {(isUnfolded || isFurtherSet) && (
        <FurtherFilters
          filters={filters}
          onChange={(change) => {
            setUnfolded(true);
            onChange(change);
          }}
        />
      )}
    </>
  );
}
