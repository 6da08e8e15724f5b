import type { CreateItemArgs } from '#ledger/api';
import type { ReactNode } from 'react';
import type { ToolCall } from '../../api/types';
import { impliedCurrency } from '../../entries/implied-currency';
import { ItemLine } from '../../entries/item-line';
import { usePresentItem } from '../../entries/present';
import { useAccounts } from '../../entries/queries';
import { useMe } from '../../session/me';
import { Boundary } from '../../ui/boundary';
import { useFormat } from '../../words/locale';

/** The entry that a call would write, or is about. A model's arguments may be anything, and then there is no line. */
export function EntryOf({ name, args }: Pick<ToolCall, 'name' | 'args'>): ReactNode {
  const { id, amount } = args ?? {};
  if ((name === 'update_item' || name === 'delete_item') && typeof id === 'string' && /^\w{1,40}$/.test(id))
    return <StoredEntry id={id} />;
  if (name !== 'create_item' || typeof amount !== 'number') return null;
  return (
    <Boundary fallback={null}>
      <NewEntry args={args as unknown as CreateItemArgs} />
    </Boundary>
  );
}

/** An amount whose currency is not known is shown without one. */
function NewEntry({ args: { receipt, ...draft } }: { args: CreateItemArgs }): ReactNode {
  const me = useMe();
  const format = useFormat();
  const currency = impliedCurrency(draft, useAccounts(), me.currency);
  const item = { type: 'expense' as const, category: '', ...draft };
  if (currency) return <ItemLine item={{ ...item, currency }} />;
  const figure = <span className="amount">{format.number(draft.amount)}</span>;
  return <ItemLine item={{ ...item, currency: '', splits: undefined }} figure={figure} />;
}

function StoredEntry({ id }: { id: string }): ReactNode {
  const { data: item } = usePresentItem(id);
  return item && <ItemLine item={item} />;
}
