import type { Item } from '#ledger/api';
import { Split } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePresentItem } from '../entries/present';
import { Button } from '../ui/button';
import { useWords } from '../words/locale';
import { Sides } from './sides';

/** The rows behind an entry. With `onPart`, a joined one can be parted. */
export function ItemSides({ item, onPart }: { item: Item; onPart?(): void }): ReactNode {
  const { reviews: t } = useWords();
  const { sides } = usePresentItem(item.id).data ?? item;
  if (!sides) return null;
  const isJoined = sides.length > 1;
  return (
    <div className="stack tight item-sides">
      <p className="muted small">{isJoined ? t.joinedFrom(sides.length) : t.readFrom}</p>
      <Sides sides={sides} />
      {isJoined && onPart && (
        <Button className="start" small icon={Split} onClick={onPart}>
          {t.part}
        </Button>
      )}
    </div>
  );
}
