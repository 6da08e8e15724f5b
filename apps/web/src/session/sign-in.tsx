import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { countKept } from '../outbox/outbox';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { ErrorNote, Note } from '../ui/states';
import { useWords } from '../words/locale';
import { GuestPage } from './guest-page';
import { wasRevoked } from './key';

interface Props {
  attempt: UseMutationResult<void, Error, string>;
  onLocale(locale: string): void;
}

export function SignIn({ attempt, onLocale }: Props): ReactNode {
  const { signIn: t } = useWords();
  const revoked = useStore(wasRevoked);
  const [key, setKey] = useState(attempt.isError ? attempt.variables : '');
  const [unsent] = useState(countKept);
  return (
    <GuestPage onLocale={onLocale} onSubmit={() => attempt.mutate(key)}>
      <h1>{t.title}</h1>
      <p className="muted">{t.lead}</p>
      <Field label={t.key}>
        <input
          type="password"
          autoComplete="current-password"
          autoFocus
          required
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
      </Field>
      {attempt.error ? <ErrorNote error={attempt.error} /> : revoked && <Note tone="warning">{t.revoked}</Note>}
      {unsent > 0 && <Note>{t.unsent(unsent)}</Note>}
      <Button kind="primary" type="submit" busy={attempt.isPending}>
        {t.submit}
      </Button>
      <p className="muted small">
        {t.help[0]} <code>npm start</code> {t.help[1]}
      </p>
    </GuestPage>
  );
}
