import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { toastError } from '../ui/toasts';
import { useWords } from '../words/locale';
import { useChanges, useWrite } from './queries';

export function useIsUndone(changeId: string): boolean {
  return useChanges().data?.changes.find((change) => change.changeId === changeId)?.undone ?? false;
}

export function UndoButton({ changeId, undone }: { changeId: string; undone?: boolean }): ReactNode {
  const t = useWords();
  const isUndone = useIsUndone(changeId);
  const undo = useWrite('undo');
  if (undone ?? isUndone) return <span className="tag">{t.undone}</span>;
  return (
    <Button
      kind="quiet"
      small
      icon={Undo2}
      busy={undo.isPending}
      onClick={() => undo.mutate({ changeId }, { onError: toastError })}
    >
      {t.undo}
    </Button>
  );
}
