import type { ReactNode } from 'react';
import type { Change } from '../api/ledger-tools';
import { useFormat } from '../words/locale';
import { UndoButton } from './undo-button';

export function ChangeList({ changes }: { changes: Change[] }): ReactNode {
  const format = useFormat();
  return (
    <ul className="changes">
      {changes.map(({ changeId, description, at, undone }) => (
        <li key={changeId}>
          <div>
            <p className={undone ? 'struck' : undefined}>{description}</p>
            <time className="muted small" dateTime={at}>
              {format.time(at)}
            </time>
          </div>
          <UndoButton changeId={changeId} undone={undone} />
        </li>
      ))}
    </ul>
  );
}
