import type { ItemType } from '#ledger/api';
import { type ReactNode, useId } from 'react';
import { CategoryIcon, hueOf, inHue, inOneLanguage } from '../entries/category-look';
import { useRead } from '../entries/queries';
import { useWords } from '../words/locale';

const FOR_INCOME = ['Salary', 'Bonus', 'Investments'].map(inOneLanguage);
const FOR_BOTH = ['Gifts', 'Other'].map(inOneLanguage);

function suits(type: ItemType, category: string): boolean {
  const name = inOneLanguage(category);
  if (name === inOneLanguage('Transfers')) return false;
  return FOR_BOTH.includes(name) || FOR_INCOME.includes(name) === (type === 'income');
}

interface Props {
  type: ItemType;
  value: string;
  onChange(category: string): void;
}

/** Always in the book's order, so that a thumb learns where each one is. */
export function CategoryGrid({ type, value, onChange }: Props): ReactNode {
  const { item: t } = useWords();
  const group = useId();
  const all = useRead('list_categories', {}).data?.categories ?? [];
  const shown = all.filter(({ name, custom }) => custom || name === value || suits(type, name));
  return (
    <div className="category-grid" role="radiogroup" aria-label={t.category}>
      {shown.map(({ name }) => (
        <label key={name} style={inHue(hueOf(name))} title={name}>
          <input type="radio" name={group} checked={name === value} onChange={() => onChange(name)} />
          <CategoryIcon category={name} />
          <span className="clamp">{name}</span>
        </label>
      ))}
    </div>
  );
}
