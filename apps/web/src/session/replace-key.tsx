import { type ReactNode, useState } from 'react';
import { Button } from '../ui/button';
import { Note } from '../ui/states';
import { LocaleProvider, useWordsOf } from '../words/locale';
import { GuestPage } from './guest-page';
import { keepKey } from './me';
import { type Replacement, replacement } from './replacement';
import { WORDS } from './words';

/** Asks, in the signed-in user's language, before a link's key takes the place of theirs. */
export function ReplaceKey(asked: Replacement): ReactNode {
  const [locale, setLocale] = useState(asked.from.locale);
  return (
    <LocaleProvider locale={locale}>
      <GuestPage onLocale={setLocale} onSubmit={() => replacement.set(null)}>
        <Choice {...asked} />
      </GuestPage>
    </LocaleProvider>
  );
}

function Choice({ newKey, from, to }: Replacement): ReactNode {
  const t = useWordsOf(WORDS);
  return (
    <>
      <h1>{t.replaceTitle}</h1>
      <p>{from.id === to.id ? t.anotherKey(from.name) : t.anotherUser(from.name, to.name)}</p>
      <Note tone="warning">{t.keyIsForgotten}</Note>
      <Button kind="primary" type="submit" autoFocus>
        {t.keepKey}
      </Button>
      <Button kind="danger" onClick={() => keepKey(newKey)}>
        {t.replaceKey}
      </Button>
    </>
  );
}
