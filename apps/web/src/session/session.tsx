import { useMutation, useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useState } from 'react';
import { runOutbox } from '../outbox/deliver';
import { useRoute } from '../shell/route';
import { useStore } from '../state/store';
import { Failure, Loading } from '../ui/states';
import { Toasts, toastError } from '../ui/toasts';
import { LocaleProvider } from '../words/locale';
import { HasLedger, useLedgerOffer } from './has-ledger';
import { apiKey, isLeaving } from './key';
import { linkKey } from './link-key';
import { MeContext, meQuery, signIn } from './me';
import { guardHistory } from './own-history';
import { replacement } from './replacement';
import { SignIn } from './sign-in';

const ReplaceKey = lazy(async () => ({ default: (await import('./replace-key')).ReplaceKey }));
const SignUp = lazy(async () => ({ default: (await import('./sign-up')).SignUp }));

/** Shows its children to a signed-in user, in that user's language. */
export function Session({ children }: { children: ReactNode }): ReactNode {
  const key = useStore(apiKey);
  const fromLink = useStore(linkKey);
  const asked = useStore(replacement);
  const [guestLocale, setGuestLocale] = useState(navigator.language);
  const { join: invitation } = useRoute().params;
  // The invitation stays in the address, and is offered again once they have signed in.
  const [signsInFor, setSignsInFor] = useState<string>();
  const attempt = useMutation({
    mutationFn: signIn,
    onError: (error) => apiKey.get() && toastError(error),
    onSettled: () => linkKey.set(null),
  });
  const { mutate: tryKey } = attempt;
  useEffect(() => {
    if (fromLink !== null) tryKey(fromLink);
  }, [fromLink, tryKey]);

  return (
    <LocaleProvider locale={guestLocale} active={!key}>
      {fromLink !== null || isLeaving() ? (
        <Loading />
      ) : asked ? (
        <Suspense fallback={<Loading />}>
          <ReplaceKey {...asked} />
        </Suspense>
      ) : key ? (
        <SignedIn>{children}</SignedIn>
      ) : invitation && invitation !== signsInFor ? (
        <Suspense fallback={<Loading />}>
          <SignUp
            key={invitation}
            code={invitation}
            locale={guestLocale}
            onLocale={setGuestLocale}
            onSignIn={() => setSignsInFor(invitation)}
          />
        </Suspense>
      ) : (
        <SignIn attempt={attempt} onLocale={setGuestLocale} />
      )}
    </LocaleProvider>
  );
}

function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const { data: me, error, refetch } = useQuery(meQuery);
  const hasLedger = useLedgerOffer();
  const id = me?.id;
  useLayoutEffect(() => (id ? guardHistory(id) : undefined), [id]);
  useLayoutEffect(() => (id ? runOutbox(id) : undefined), [id]);
  if (!me) return error ? <Failure error={error} onRetry={refetch} /> : <Loading />;
  if (hasLedger === undefined) return <Loading />;
  return (
    <MeContext value={me}>
      <HasLedger value={hasLedger}>
        {' '}
        <LocaleProvider locale={me.locale} timeZone={me.timeZone} hasLedger={hasLedger}>
          {children}
          <Toasts />
        </LocaleProvider>
      </HasLedger>
    </MeContext>
  );
}
