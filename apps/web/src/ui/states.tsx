import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, Clock, CloudOff, Info, type LucideIcon, RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError, isOffline } from '../api/client';
import type { Progress } from '../api/types';
import { WORDS as OUTBOX_WORDS } from '../outbox/words';
import type { Words } from '../words/en';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { Button, Spinner } from './button';
import { inPlainWords } from './plain-words';

/** A tool refuses in the user's language. The gateway's are in English, so the usual ones are translated. */
export function errorInWords(error: unknown, { errors }: Words): string {
  if (!(error instanceof ApiError)) return errors.unexpected;
  const known = errors.byCode[error.code];
  const { message } = error.fields;
  return message ? inPlainWords(message, errors.arguments) : (known ?? (error.message || errors.unexpected));
}

const NOTE_ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Note({ tone = 'info', children }: { tone?: keyof typeof NOTE_ICONS; children: ReactNode }): ReactNode {
  const Icon = NOTE_ICONS[tone];
  return (
    <div className={`note ${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}

export function ErrorNote({ error }: { error: unknown }): ReactNode {
  return <Note tone="error">{errorInWords(error, useWords())}</Note>;
}

export function Loading(): ReactNode {
  const t = useWords();
  return (
    <div className="state loading" role="status">
      <Spinner />
      {t.loading}
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  hint?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, hint, children }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <Icon />
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {children && <div className="actions">{children}</div>}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: unknown; onRetry(): unknown }): ReactNode {
  const t = useWords();
  const { waitsForConnection, showsLater } = useWordsOf(OUTBOX_WORDS);
  const look = isOffline(error)
    ? { icon: Clock, title: waitsForConnection, hint: showsLater }
    : { icon: CloudOff, title: t.errors.notLoaded, hint: errorInWords(error, t) };
  return (
    <div role={isOffline(error) ? 'status' : 'alert'}>
      <Empty {...look}>
        <Button icon={RotateCw} onClick={() => onRetry()}>
          {t.retry}
        </Button>
      </Empty>
    </div>
  );
}

/** Draws what a query gave, or says that it is loading or has failed. */
export function Loaded<T>({
  query: { data, error, refetch },
  children,
}: {
  query: Pick<UseQueryResult<T>, 'data' | 'error'> & { refetch(): unknown };
  children(data: T): ReactNode;
}): ReactNode {
  return data !== undefined ? children(data) : error ? <Failure error={error} onRetry={refetch} /> : <Loading />;
}

export function ProgressBar({ label, progress }: { label: string; progress?: Progress }): ReactNode {
  const format = useFormat();
  return (
    <div className="progress">
      <progress aria-label={label} max={progress?.total} value={progress?.total ? progress.done : undefined} />
      {progress?.total && (
        <span className="muted small figure">
          {format.number(progress.done)} / {format.number(progress.total)}
        </span>
      )}
    </div>
  );
}
