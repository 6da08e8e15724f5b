import './settings.css';
import { BookOpen, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { outbox } from '../outbox/outbox';
import { useHasLedger } from '../session/has-ledger';
import { signOut, useMe } from '../session/me';
import { useStore } from '../state/store';
import { Button } from '../ui/button';
import { Note } from '../ui/states';
import { useWords } from '../words/locale';
import { Categories } from './categories';
import { ConnectModel } from './connect-model';
import { Preferences } from './preferences';

export function SettingsView(): ReactNode {
  const { settings: t, model, views } = useWords();
  const me = useMe();
  const hasLedger = useHasLedger();
  const unsent = useStore(outbox).length;
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1>{views.settings}</h1>
      </header>
      <Preferences />
      {hasLedger && <Categories />}
      <section className="card">
        <header>
          <h2>{model.title}</h2>
        </header>
        {me.phrasebook ? <ConnectModel /> : <p>{me.models.join(', ')}</p>}
      </section>
      <section className="card">
        <header>
          <h2>{t.account}</h2>
        </header>
        <p>{t.signedInAs(me.name)}</p>
        {unsent > 0 && <Note tone="warning">{t.dropsUnsent(unsent)}</Note>}
        <div className="actions">
          <Button icon={LogOut} onClick={signOut}>
            {t.signOut}
          </Button>
          <a className="button quiet" href="docs" target="_blank" rel="noreferrer">
            <BookOpen />
            {t.apiDocs}
          </a>
        </div>
      </section>
    </div>
  );
}
