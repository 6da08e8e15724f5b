import type { Rule } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { InBook, useBook } from '../books/books';
import { store, useStore } from '../state/store';
import { Button } from '../ui/button';
import { useWords } from '../words/locale';
import { RuleDialog } from './rule-dialog';

/** Offers to read later rows as the user has just read one. */
export function RuleOffer({ rule }: { rule: Rule }): ReactNode {
  const { rules: t } = useWords();
  const { canWrite } = useBook();
  const [isOpen, setOpen] = useState(false);
  const [isAdded, setAdded] = useState(false);
  const { counterparty, category, account } = rule;
  if (!canWrite || isAdded) return null;
  return (
    <div className="spread">
      <span className="muted small">
        {account ? t.offerTransfer(counterparty, account) : t.offerCategory(counterparty, category!)}
      </span>
      <Button small onClick={() => setOpen(true)}>
        {t.make}
      </Button>
      {isOpen && <RuleDialog rule={rule} onSaved={() => setAdded(true)} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** A toast's offer that the user has taken up. The form that earned it has closed by then. */
export const takenOffer = store<{ rule: Rule; book?: string } | null>(null);

export function TakenOffer(): ReactNode {
  const offer = useStore(takenOffer);
  return (
    offer && (
      <InBook value={offer.book ?? null}>
        <RuleDialog rule={offer.rule} onClose={() => takenOffer.set(null)} />
      </InBook>
    )
  );
}
