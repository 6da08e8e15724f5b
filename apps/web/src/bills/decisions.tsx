import type { BillRowView, ImportReport, ItemType } from '#ledger/api';
import type { ReactNode } from 'react';
import { Amount } from '../entries/item-line';
import { Button } from '../ui/button';
import { Segments } from '../ui/field';
import { useFormat, useWords } from '../words/locale';
import { BillRows } from './bill-rows';
import { type Choices, decisionsOf, doubtKey, pairKey, type Way } from './choices';

interface Props {
  report: ImportReport;
  choices: Choices;
  onChange(changes: Choices): void;
}

/** Rows that may be entries of the book, each to be merged or kept. */
export function Pairs({ report, choices, onChange }: Props): ReactNode {
  const { bills: t } = useWords();
  const format = useFormat();
  const { possibleDuplicates: pairs, possibleDuplicateCount: count } = report;
  const { onMatch = 'keep', mergeRows = [] } = decisionsOf(choices, report);
  const open = pairs.filter(({ merged }) => !merged);
  const shownFor = (row: number): Way => (mergeRows.includes(row) ? 'merge' : 'keep');
  const choose = (rest: Way, wayOf: (row: number) => Way): void =>
    onChange({ onMatch: rest, pairs: Object.fromEntries(open.map((pair) => [pairKey(pair), wayOf(pair.row)])) });
  const lead = (
    <>
      <p className="muted small">
        {t.aboutPairs} {pairs.length < count && t.unlistedPairs[onMatch]}
      </p>
      {open.length > 1 && (
        <div className="actions">
          {(['merge', 'keep'] as const).map((choice) => (
            <Button key={choice} small onClick={() => choose(choice, () => choice)}>
              {t.forAll[choice]}
            </Button>
          ))}
        </div>
      )}
    </>
  );
  return (
    <BillRows title={t.possibleDuplicates} of={count} lead={lead}>
      {pairs.map((pair) => (
        <Undecided key={pair.row} row={pair} why={t.resembles(pair.item.title, format.day(pair.item.date))}>
          {pair.merged ? (
            <span className="tag">{t.counts.merged}</span>
          ) : (
            <Segments
              label={t.row(pair.row)}
              value={shownFor(pair.row)}
              options={t.forPair}
              onChange={(choice) => choose('keep', (row) => (row === pair.row ? choice : shownFor(row)))}
            />
          )}
        </Undecided>
      ))}
    </BillRows>
  );
}

/** Rows whose type is a guess. */
export function DoubtfulRows({ report, choices: { types: chosen = {} }, onChange }: Props): ReactNode {
  const { bills: t, types } = useWords();
  return (
    <BillRows title={t.doubtful} of={report.doubtfulCount}>
      {report.doubtful.map((doubt) => {
        const { row, reason, choices } = doubt;
        const type = chosen[doubtKey(doubt)] ?? doubt.type;
        const options = Object.fromEntries([doubt.type, ...choices].map((choice) => [choice, types[choice]]));
        const choose = (choice: string): void =>
          onChange({ types: { ...chosen, [doubtKey(doubt)]: choice as ItemType } });
        return (
          <Undecided key={row} row={{ ...doubt, type }} why={reason}>
            <Segments<string> label={t.row(row)} value={type} options={options} onChange={choose} />
          </Undecided>
        );
      })}
    </BillRows>
  );
}

function Undecided({ row, why, children }: { row: BillRowView; why: string; children: ReactNode }): ReactNode {
  const { bills: t } = useWords();
  const format = useFormat();
  return (
    <li className="undecided">
      <p className="spread">
        <bdi className="clamp">{row.title}</bdi>
        <Amount item={row} />
      </p>
      <p className="muted small">{[t.row(row.row), format.day(row.date), why].join(' · ')}</p>
      {children}
    </li>
  );
}
