import type { ComponentProps, ReactNode } from 'react';
import { useWords } from '../words/locale';
import { Button } from './button';
import { ErrorNote } from './states';

interface Props extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  /** What it may send. It is busy while one is, and shows why the latest was refused. */
  writes: { isPending: boolean; error: unknown; submittedAt: number }[];
  verb?: string;
  kind?: 'primary' | 'danger';
  /** A button that stands apart from the other two, such as Delete. */
  aside?: ReactNode;
  onSubmit(): unknown;
  onCancel(): void;
}

export function Form({
  writes,
  verb,
  kind = 'primary',
  aside,
  onSubmit,
  onCancel,
  children,
  ...rest
}: Props): ReactNode {
  const t = useWords();
  const error = writes.toSorted((a, b) => b.submittedAt - a.submittedAt)[0]?.error;
  return (
    <form
      className="form"
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
      {error != null && <ErrorNote error={error} />}
      <div className="actions end">
        {aside && <div className="apart">{aside}</div>}
        <Button onClick={onCancel}>{t.cancel}</Button>
        <Button kind={kind} type="submit" busy={writes.some(({ isPending }) => isPending)}>
          {verb ?? t.save}
        </Button>
      </div>
    </form>
  );
}
