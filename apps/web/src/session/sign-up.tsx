import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { ApiError } from '../api/client';
import { goTo } from '../shell/route';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { ErrorNote, Loading, Note } from '../ui/states';
import { useWords, useWordsOf } from '../words/locale';
import { isUnanswered, readInvitation, signUp } from './codes';
import { GuestPage } from './guest-page';
import { keepKey } from './me';
import { WORDS } from './words';

interface Props {
  code: string;
  locale: string;
  onLocale(locale: string): void;
  /** For someone who has a key, or on a server that signs nobody up. */
  onSignIn(): void;
}

const codeOf = (error: unknown): string | false => error instanceof ApiError && error.code;

/** What an invitation's link opens for someone with no key. It speaks the inviter's language until they choose. */
export function SignUp({ code, locale, onLocale, onSignIn }: Props): ReactNode {
  const t = useWordsOf(WORDS);
  const { retry } = useWords();
  const [name, setName] = useState('');
  const [chosen, setChosen] = useState<string>();
  const { data, error, refetch } = useQuery({
    queryKey: ['invitation', code, locale],
    queryFn: () => readInvitation(code, locale),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    refetchOnWindowFocus: false,
  });
  const joining = useMutation({
    mutationFn: () => signUp(code, { name, locale: chosen }),
    onSuccess(key) {
      goTo('ledger', {}, { replace: true });
      keepKey(key);
    },
  });
  const shownLocale = chosen ?? data?.locale;
  useEffect(() => void (shownLocale && onLocale(shownLocale)), [shownLocale, onLocale]);
  const isClosed = codeOf(error) === 'forbidden';
  useEffect(() => void (isClosed && onSignIn()), [isClosed, onSignIn]);
  if (isClosed || (!data && !error)) return <Loading />;

  const failure = joining.error ?? (isUnanswered(code) ? null : error);
  const isDead = codeOf(failure) === 'unknown_code';
  const mayJoin = !isDead && (data || isUnanswered(code));
  return (
    <GuestPage onLocale={setChosen} onSubmit={() => joining.mutate()}>
      <h1>{t.invited}</h1>
      <p className="muted">{data?.message}</p>
      {mayJoin && (
        <Field label={t.yourName}>
          <input
            autoFocus
            required
            autoComplete="given-name"
            maxLength={40}
            pattern=".*\S.*"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
      )}
      {isDead ? <Note tone="error">{t.dead}</Note> : failure && <ErrorNote error={failure} />}
      {mayJoin ? (
        <Button kind="primary" type="submit" busy={joining.isPending}>
          {t.join}
        </Button>
      ) : (
        !isDead && <Button onClick={() => void refetch()}>{retry}</Button>
      )}
      <Button kind="quiet" onClick={onSignIn}>
        {t.haveKey}
      </Button>
    </GuestPage>
  );
}
