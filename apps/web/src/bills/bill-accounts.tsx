import type { ImportReport } from '#ledger/api';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { AccountForm } from '../accounts/account-form';
import { useAccounts } from '../entries/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, NameSelect } from '../ui/field';
import { useWords } from '../words/locale';
import type { Answers } from './import-job';

interface Props {
  report: ImportReport;
  answers: Answers;
  onAnswer(answers: Answers): void;
}

/** Which account the bill is of, and where each account that it names goes. */
export function BillAccounts({ report, answers, onAnswer }: Props): ReactNode {
  const { bills: t, accounts: words } = useWords();
  const names = useAccounts().map(({ name }) => name);
  const [isAdding, setAdding] = useState(false);
  const { account = '', accounts: sent = [] } = answers;
  const unnamed = report.accounts.find(({ named }) => named === '');
  const send = (named: string, to: string): void =>
    onAnswer({
      ...answers,
      accounts: [...sent.filter((other) => other.named !== named), ...(to ? [{ named, account: to }] : [])],
    });
  const byItself = (found: { name: string; isNew: boolean }): string =>
    found.isNew ? t.addsAccount(found.name) : found.name;
  return (
    <fieldset className="stack tight" aria-label={t.accounts}>
      <div className="pair loose">
        <Field label={t.billAccount}>
          <NameSelect
            none={
              account ? t.detect : unnamed ? byItself(unnamed) : report.withoutAccount > 0 ? t.noAccount : t.asNamed
            }
            names={names}
            value={account}
            onChange={(chosen) => onAnswer({ ...answers, account: chosen || undefined })}
          />
        </Field>
        {report.accounts
          .filter(({ named }) => named !== '')
          .map((found) => {
            const to = sent.find(({ named }) => named === found.named)?.account ?? '';
            return (
              <Field key={found.named} label={t.rowsOf(found.named, found.rows)}>
                <NameSelect
                  none={to ? t.detect : byItself(found)}
                  names={names}
                  value={to}
                  onChange={(chosen) => send(found.named, chosen)}
                />
              </Field>
            );
          })}
      </div>
      <div className="spread">
        <p className="muted small">{report.withoutAccount > 0 && t.withoutAccount(report.withoutAccount)}</p>
        <Button kind="quiet" small icon={Plus} onClick={() => setAdding(true)}>
          {words.add}
        </Button>
      </div>
      {isAdding && (
        <Dialog title={words.add} onClose={() => setAdding(false)}>
          <AccountForm onAdded={(name) => onAnswer({ ...answers, account: name })} onDone={() => setAdding(false)} />
        </Dialog>
      )}
    </fieldset>
  );
}
