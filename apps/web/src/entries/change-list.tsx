import type { Change, ChangeKind } from '#ledger/api';
import type { ReactNode } from 'react';
import { useBook } from '../books/books';
import { useWrite } from '../outbox/use-write';
import { toastError } from '../ui/toasts';
import { useFormat, useWords } from '../words/locale';
import { UndoButton } from './undo-button';

const NEVER_UNDONE: ChangeKind[] = ['add_book', 'join', 'leave'];

/** An undo shows on the change that it took back. As a row of its own it would move the others under a second click. */
export function ChangeList({ changes }: { changes: Change[] }): ReactNode {
  const t = useWords();
  const format = useFormat();
  const { isShared, canWrite } = useBook();
  const redo = useWrite('undo');
  const originals = changes.filter(({ kind }) => kind !== 'undo' && kind !== 'redo');
  return (
    <ul className="changes">
      {originals.map(({ changeId, kind, description, at, undone, author }) => {
        const undoing = undone && changes.find((other) => other.kind === 'undo' && other.of === changeId);
        return (
          <li key={changeId}>
            <div>
              <p className={undone ? 'struck' : undefined}>{description}</p>
              <span className="muted small">
                <time dateTime={at}>{format.time(at)}</time>
                {isShared && author && ` · ${author.name}`}
                {undoing && isShared && undoing.author && ` · ${t.books.undoneBy(undoing.author.name)}`}{' '}
                {undoing && canWrite && (
                  <button
                    className="link"
                    onClick={() => redo.mutate({ changeId: undoing.changeId }, { onError: toastError })}
                  >
                    {t.redo}
                  </button>
                )}
              </span>
            </div>
            {!NEVER_UNDONE.includes(kind) && <UndoButton changeId={changeId} undone={undone} />}
          </li>
        );
      })}
    </ul>
  );
}
