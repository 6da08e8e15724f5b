import type { Rule } from '#ledger/api';
import { History, Plus, Signpost } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useBook } from '../books/books';
import { useRead } from '../entries/queries';
import { useWrite } from '../outbox/use-write';
import { Button } from '../ui/button';
import { Pager } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { toastError } from '../ui/toasts';
import { useWords } from '../words/locale';
import { RuleDialog } from './rule-dialog';

const PAGE_SIZE = 100;

export function RulesView(): ReactNode {
  const { rules: t, views } = useWords();
  const { canWrite } = useBook();
  const [pageNum, setPageNum] = useState(1);
  const [open, setOpen] = useState<{ rule?: Rule }>();
  const query = useRead('list_rules', { pageNum, pageSize: PAGE_SIZE });
  const apply = useWrite('edit_rule');
  return (
    <div className="page narrow">
      <header className="page-header">
        <h1 className="apart">{views.rules}</h1>
        {canWrite && (
          <Button kind="primary" icon={Plus} onClick={() => setOpen({})}>
            {t.add}
          </Button>
        )}
      </header>
      <p className="muted">{t.lead}</p>
      <Loaded query={query}>
        {(page) => (
          <>
            {page.total === 0 ? (
              <Empty icon={Signpost} title={t.none} hint={t.noneHint} />
            ) : (
              <section className="card" aria-label={views.rules}>
                <ul className="rows">
                  {page.rules.map((rule) => (
                    <li key={rule.counterparty}>
                      <button disabled={!canWrite} onClick={() => setOpen({ rule })}>
                        <span className="two-lines">
                          <bdi className="account-name">{rule.counterparty}</bdi>
                          <span className="muted small">
                            {rule.account ? t.transferWith(rule.account) : t.filedUnder(rule.category!)}
                          </span>
                        </span>
                      </button>
                    </li>
                  ))}
                </ul>
              </section>
            )}
            <Pager page={page} onTurn={setPageNum} />
            {canWrite && page.total > 0 && (
              <Button
                className="start"
                icon={History}
                busy={apply.isPending}
                onClick={() => apply.mutate({ action: 'apply' }, { onError: toastError })}
              >
                {t.applyAll}
              </Button>
            )}
          </>
        )}
      </Loaded>
      {open && <RuleDialog rule={open.rule} isStored={Boolean(open.rule)} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
