import type { ReactNode } from 'react';
import { useHasLedger } from '../session/has-ledger';
import { useWords } from '../words/locale';

export function ConnectModel(): ReactNode {
  const { model: t } = useWords();
  const hasLedger = useHasLedger();
  return (
    <div className="stack">
      <p>{t.aboutPhrasebook}</p>
      <p>{t.withProvider}</p>
      <pre>{'OPENAI_BASE_URL=https://…/v1\nOPENAI_API_KEY=…\nOPENAI_MODEL=…'}</pre>
      <p>{t.withLocalModel}</p>
      <pre>{`npm start -- --local-model${hasLedger ? '' : ' --no-ledger'}`}</pre>
    </div>
  );
}
