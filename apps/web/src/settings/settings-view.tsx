import './settings.css';
import type { ReactNode } from 'react';
import { CaptureKeys } from '../capture/capture-keys';
import { RatesCard } from '../currencies/rates-card';
import { useHasLedger } from '../session/has-ledger';
import { useHasFullKey, useMe } from '../session/me';
import { useWords } from '../words/locale';
import { Account } from './account';
import { Backups } from './backups';
import { Categories } from './categories';
import { ConnectModel } from './connect-model';
import { Devices } from './devices';
import { Preferences } from './preferences';

export function SettingsView(): ReactNode {
  const { model, views } = useWords();
  const me = useMe();
  const hasLedger = useHasLedger();
  const hasFullKey = useHasFullKey();
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1>{views.settings}</h1>
      </header>
      <Preferences />
      {hasFullKey && <Devices />}
      {hasFullKey && hasLedger && <CaptureKeys />}
      {!me.agent && <Backups />}
      {hasLedger && <Categories />}
      {hasLedger && <RatesCard />}
      <section className="card">
        <header>
          <h2>{model.title}</h2>
        </header>
        {me.phrasebook ? <ConnectModel /> : <p>{me.models.join(', ')}</p>}
      </section>
      <Account />
    </div>
  );
}
