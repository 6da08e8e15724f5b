import { Check, CircleSlash, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Progress, ToolCall } from '../../api/types';
import { UndoButton } from '../../entries/undo-button';
import { Spinner } from '../../ui/button';
import { ProgressBar } from '../../ui/states';
import { useWords } from '../../words/locale';
import { Card } from './card';

/** The ledger's other writes. Another toolset's `changeId` is nothing that the ledger could undo. */
const UNDOABLE = new Set(['set_budget', 'edit_category', 'move_items']);

/** For a call that is under way, one that failed, and any tool with no card of its own. */
export function PlainCard({ call, progress }: { call: ToolCall; progress?: Progress }): ReactNode {
  const { cards: t } = useWords();
  const { name, args, result } = call;
  const label = Object.hasOwn(t.tools, name) ? t.tools[name] : undefined;
  const isUnknown = result?.code === 'outcome_unknown';
  const icon = !result ? <Spinner /> : result.success ? <Check /> : isUnknown ? <TriangleAlert /> : <CircleSlash />;
  return (
    <Card
      call={call}
      className={result?.success ? 'done' : ''}
      heading={
        <>
          {icon}
          {label ?? <code className="clip">{name}</code>}
          {result && !result.success && <span className="tag">{isUnknown ? t.outcomeUnknown : t.notDone}</span>}
        </>
      }
      actions={UNDOABLE.has(name) && typeof result?.changeId === 'string' && <UndoButton changeId={result.changeId} />}
    >
      {result ? <p>{result.message}</p> : progress && <ProgressBar label={label ?? name} progress={progress} />}
      {result && !label && (
        <details>
          <summary>{t.details}</summary>
          <pre tabIndex={0}>{JSON.stringify({ args, result }, null, 2)}</pre>
        </details>
      )}
    </Card>
  );
}
