import { Delete, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords, useWordsOf } from '../words/locale';
import { type Key, KEYS } from './keypad-text';
import { WORDS } from './words';

const ICONS: Partial<Record<Key, ReactNode>> = { back: <Delete />, '+': <Plus /> };

/** Its last key sends the form that it stands in. */
export function Keypad({ maySave, onPress }: { maySave: boolean; onPress(key: Key): void }): ReactNode {
  const t = useWordsOf(WORDS);
  const { save } = useWords();
  return (
    // The focus stays in the amount, so a keyboard can go on where the keys left off.
    <div className="keypad" role="group" aria-label={t.keypad} onMouseDown={(event) => event.preventDefault()}>
      {KEYS.map((key) => (
        <button key={key} type="button" tabIndex={-1} aria-label={t.keys[key]} onClick={() => onPress(key)}>
          {ICONS[key] ?? key}
        </button>
      ))}
      <button type="submit" disabled={!maySave}>
        {save}
      </button>
    </div>
  );
}
