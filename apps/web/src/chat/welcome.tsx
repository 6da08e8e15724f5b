import { ChartPie, PenLine, Target, Wallet } from 'lucide-react';
import type { ReactNode } from 'react';
import { FirstSteps } from '../books/first-steps';
import { useHasLedger } from '../session/has-ledger';
import { hrefTo } from '../shell/route';
import { useWords } from '../words/locale';

const ICONS = { record: PenLine, income: Wallet, ask: ChartPie, budget: Target };

export function Welcome({ onExample }: { onExample(text: string): void }): ReactNode {
  const { welcome: t } = useWords();
  const hasLedger = useHasLedger();
  return (
    <div className="welcome">
      <div>
        <h2>{t.title}</h2>
        <p className="muted">{t.lead}</p>
        {hasLedger && <Suggestions onExample={onExample} />}
      </div>
    </div>
  );
}

/** An example only fills the composer: one tap should not put made-up money in a ledger. */
function Suggestions({ onExample }: { onExample(text: string): void }): ReactNode {
  const { welcome: t } = useWords();
  return (
    <>
      <div className="examples">
        {Object.entries(ICONS).map(([kind, Icon]) => {
          const [label, sentence] = t.examples[kind as keyof typeof ICONS];
          return (
            <button key={kind} onClick={() => onExample(sentence!)}>
              <span className="muted small">
                <Icon />
                {label}
              </span>
              {sentence}
            </button>
          );
        })}
      </div>
      <FirstSteps
        otherwise={
          <p className="muted small">
            {t.haveBills} <a href={hrefTo('bills')}>{t.importThem}</a>
          </p>
        }
      />
    </>
  );
}
