import type { AnswerResult } from '#ledger/api';
import type { ReactNode } from 'react';
import { ItemLine } from '../entries/item-line';
import { usePresentChange } from '../entries/present';
import { RuleOffer } from '../rules/rule-offer';
import { useWords } from '../words/locale';

const ITEMS_SHOWN = 5;

/** The entries as an answer left them, and the rules that it offers while it stands. */
export function Answered({ result: { items, offeredRules, changeId } }: { result: AnswerResult }): ReactNode {
  const t = useWords();
  const isUndone = usePresentChange(changeId).data?.undone;
  return (
    <>
      {items.slice(0, ITEMS_SHOWN).map((item) => (
        <ItemLine key={item.id} item={item} />
      ))}
      {items.length > ITEMS_SHOWN && <p className="muted small">{t.others(items.length - ITEMS_SHOWN)}</p>}
      {!isUndone && offeredRules.map((rule) => <RuleOffer key={rule.counterparty} rule={rule} />)}
    </>
  );
}
