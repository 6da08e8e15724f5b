import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, bodyOf } from '../api/client';
import { callTool } from '../api/call-tool';
import { queryClient } from '../api/query-client';
import { refreshLedger } from '../books/books';
import { meQuery, useMe } from '../session/me';
import { useHasLedger } from '../session/has-ledger';
import { remember } from '../session/remembered';
import { Field } from '../ui/field';
import { Form } from '../ui/form';
import { useWordsOf } from '../words/locale';
import { WORDS } from './words';

/** Changes the user's name, also in the books that they share. */
export function useRename(): (name: string) => Promise<void> {
  const hasLedger = useHasLedger();
  return async (name) => {
    const me = await bodyOf(api.PATCH('/v1/me', { body: { name: name.trim() } }));
    queryClient.setQueryData(meQuery.queryKey, remember('me', me));
    if (hasLedger) await callTool('share_name', {}).then(refreshLedger);
  };
}

export function NameField({ value, onChange }: { value: string; onChange(name: string): void }): ReactNode {
  return (
    <Field label={useWordsOf(WORDS).name}>
      <input
        data-first
        required
        maxLength={40}
        pattern=".*\S.*"
        autoComplete="given-name"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}

export function OwnNameForm({ onDone }: { onDone(): void }): ReactNode {
  const t = useWordsOf(WORDS);
  const [name, setName] = useState(useMe().name);
  const renaming = useMutation({ mutationFn: useRename(), onSuccess: onDone });
  return (
    <Form writes={[renaming]} onCancel={onDone} onSubmit={() => renaming.mutate(name)}>
      <NameField value={name} onChange={setName} />
      <p className="muted small">{t.nameHint}</p>
    </Form>
  );
}
