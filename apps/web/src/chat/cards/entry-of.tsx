import type { CreateItemArgs } from '#ledger/api';
import type { ReactNode } from 'react';
import type { ToolCall } from '../../api/types';
import { detailsOf } from '../../approvals/details';
import { ItemLine } from '../../entries/item-line';
import { usePresentItem } from '../../entries/present';
import { Boundary } from '../../ui/boundary';
import { useFormat } from '../../words/locale';

/** The entry that a call would write, or is about. A model's arguments may be anything, and then there is no line. */
export function EntryOf({ call }: { call: Pick<ToolCall, 'name' | 'args' | 'details'> }): ReactNode {
  const { name, args } = call;
  const { id, amount } = args ?? {};
  if ((name === 'update_item' || name === 'delete_item') && typeof id === 'string' && /^\w{1,40}$/.test(id))
    return <StoredEntry id={id} />;
  if (name !== 'create_item' || typeof amount !== 'number') return null;
  const { item } = detailsOf(call);
  return (
    <Boundary fallback={null}>
      {item ? <ItemLine item={item} /> : <Unread args={args as unknown as CreateItemArgs} />}
    </Boundary>
  );
}

/** Arguments that the ledger has made no entry of. An amount has a currency only where they name one. */
function Unread({ args: { receipt, currency, ...given } }: { args: CreateItemArgs }): ReactNode {
  const format = useFormat();
  const item = { type: 'expense' as const, category: '', ...given };
  if (currency) return <ItemLine item={{ ...item, currency }} />;
  const figure = <span className="amount">{format.number(given.amount)}</span>;
  return <ItemLine item={{ ...item, currency: '', splits: undefined }} figure={figure} />;
}

function StoredEntry({ id }: { id: string }): ReactNode {
  const { data: item } = usePresentItem(id);
  return item && <ItemLine item={item} />;
}
