import { Check, CircleHelp, CircleSlash, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Progress, ToolCall } from '../../api/types';
import { UndoButton } from '../../entries/undo-button';
import { useHasLedger } from '../../session/has-ledger';
import { Spinner } from '../../ui/button';
import { inPlainWords } from '../../ui/plain-words';
import { ProgressBar } from '../../ui/states';
import { useWords, useWordsOf } from '../../words/locale';
import { Card } from './card';
import { EntryOf } from './entry-of';
import { PreviewButton } from './file-cards';
import { words } from './words';

/** The ledger's other writes. Another toolset's `changeId` is nothing that the ledger could undo. */
const UNDOABLE = new Set([
  'set_budget',
  'edit_category',
  'move_items',
  'sort_merchants',
  'edit_rule',
  'edit_account',
  'set_balance',
  'set_rate',
  'edit_schedule',
]);

/** For a call that is under way, one that failed, and any tool with no card of its own. */
export function PlainCard({ call, progress }: { call: ToolCall; progress?: Progress }): ReactNode {
  const { cards: t, errors } = useWords();
  const { name, args, result, waiting } = call;
  const own = useWordsOf(words);
  const label = Object.hasOwn(t.tools, name) ? t.tools[name] : undefined;
  const hasLedger = useHasLedger();
  const state = !result
    ? waiting
      ? 'waiting'
      : 'running'
    : result.success
      ? 'done'
      : result.code === 'outcome_unknown'
        ? 'unknown'
        : 'failed';
  const icons = {
    waiting: <Clock />,
    running: <Spinner />,
    done: <Check />,
    unknown: <CircleHelp />,
    failed: <CircleSlash />,
  };
  return (
    <Card
      call={call}
      className={state}
      heading={
        <>
          {icons[state]}
          {label ?? <code className="clip">{name}</code>}
          {state === 'unknown' && <span className="tag">{t.outcomeUnknown}</span>}
          {state === 'failed' && <span className="tag">{t.notDone}</span>}
        </>
      }
      actions={
        hasLedger &&
        UNDOABLE.has(name) &&
        typeof result?.changeId === 'string' && <UndoButton changeId={result.changeId} />
      }
    >
      {hasLedger && state !== 'running' && state !== 'done' && <EntryOf call={call} />}
      {state === 'waiting' && <p className="muted small">{own.waiting}</p>}
      {result ? (
        <p>{label && !result.success ? inPlainWords(result.message, errors.arguments) : result.message}</p>
      ) : (
        progress && <ProgressBar label={label ?? name} progress={progress} />
      )}
      {state === 'unknown' && <p className="small caution">{t.aboutUnknown}</p>}
      {hasLedger && name === 'import_bill' && Boolean(result?.argument) && <PreviewButton args={args} />}
      {result && !label && (
        <details>
          <summary>{t.details}</summary>
          <pre tabIndex={0}>{JSON.stringify({ args, result }, null, 2)}</pre>
        </details>
      )}
    </Card>
  );
}
