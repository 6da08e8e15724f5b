import { type ReactNode, useState } from 'react';
import { useMe } from '../session/me';
import { ConnectModel } from '../settings/connect-model';
import { keptStore, useStore } from '../state/store';
import { Dialog } from '../ui/dialog';
import { useWords } from '../words/locale';

export const chosenModel = keptStore<string | null>('localStorage', 'model', null);

/** Says who answers, and offers the choice where there is one. */
export function ModelLine(): ReactNode {
  const { model: t } = useWords();
  const { phrasebook, models } = useMe();
  const chosen = useStore(chosenModel);
  const [showsHelp, setShowsHelp] = useState(false);
  return (
    <div className="model-line">
      {phrasebook ? (
        <>
          {t.phrasebook}{' '}
          <button className="link" onClick={() => setShowsHelp(true)}>
            {t.connect}
          </button>
        </>
      ) : models.length > 1 ? (
        <select
          aria-label={t.title}
          value={models.find((name) => name === chosen) ?? models[0]}
          onChange={(event) => chosenModel.set(event.target.value)}
        >
          {models.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      ) : (
        models[0]
      )}
      {showsHelp && (
        <Dialog title={t.connect} onClose={() => setShowsHelp(false)}>
          <ConnectModel />
        </Dialog>
      )}
    </div>
  );
}
