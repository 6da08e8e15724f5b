import type { BillPair, ImportReport, ItemType, MatchAnswer } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { Amount, ItemLine } from '../entries/item-line';
import { Sides } from '../reviews/sides';
import { Button } from '../ui/button';
import { Segments } from '../ui/field';
import type { Words } from '../words/en';
import { useFormat, useWords } from '../words/locale';
import { BillRows } from './bill-rows';
import { type Choices, withMatch, withType } from './choices';

const ROWS_AT_FIRST = 5;
const ROWS_AT_A_TIME = 100;

interface Props {
  report: ImportReport;
  choices: Choices;
  /** The report does not have the latest choices yet. */
  isBehind: boolean;
  onChange(choices: Choices): void;
}

const typeOptions = (choices: ItemType[], types: Words['types']): Record<string, string> =>
  Object.fromEntries(choices.map((type) => [type, types[type]]));

/** Rows that another record shows too, or may. An unsure pair has no answer ticked until the user gives one. */
export function Pairs({ report: { pairs, pairCount }, choices, isBehind, onChange }: Props): ReactNode {
  const { bills: t, reviews } = useWords();
  const answerTo = ({ row, joined, reason }: BillPair): MatchAnswer | undefined =>
    (isBehind ? choices.matches?.[row]?.answer : undefined) ?? (reason ? undefined : joined ? 'same' : 'different');
  // Answering a pair must not move it, so they keep the order in which they first came.
  const [order, setOrder] = useState<number[]>([]);
  const places = new Map([...new Set([...order, ...pairs.map(({ row }) => row)])].map((row, place) => [row, place]));
  if (places.size > order.length) setOrder([...places.keys()]);
  const shown = pairs.toSorted((a, b) => places.get(a.row)! - places.get(b.row)!);
  return (
    <BillRows title={t.pairs} of={pairCount} lead={<p className="muted small">{t.aboutPairs}</p>}>
      {shown.map((pair, index) => {
        const { row, sides, isTransfer, joined, reason } = pair;
        const answer = joined ? 'same' : 'different';
        return (
          <li key={index} className="undecided">
            <Sides sides={sides} />
            <Segments<string>
              label={t.row(row)}
              value={answerTo(pair) ?? ''}
              options={reviews.answers[isTransfer ? 'transfer' : 'payment']}
              onChange={(chosen) => onChange(withMatch(choices, pair, chosen as MatchAnswer))}
            />
            <p className={reason ? 'caution small' : 'muted small'}>
              {reason ? reviews.because(reason, reviews.assumed[answer]) : t.counted[answer]}
            </p>
          </li>
        );
      })}
    </BillRows>
  );
}

/** Rows whose type is a guess, or was until the user chose one. */
export function DoubtfulRows({ report, choices, onChange }: Props): ReactNode {
  const { bills: t, types, reviews } = useWords();
  const format = useFormat();
  const { rowTypes = {} } = choices;
  const joined = new Set(report.pairs.flatMap(({ joined, sides }) => (joined ? sides.map(({ row }) => row) : [])));
  const listed = new Set(report.doubtful.map(({ row }) => row));
  const settled = Object.values(rowTypes).flatMap(({ doubt }) =>
    doubt && !listed.has(doubt.row) && !joined.has(doubt.row) ? doubt : [],
  );
  const doubts = [...report.doubtful, ...settled].sort((a, b) => a.row - b.row);
  return (
    <BillRows title={t.doubtful} of={report.doubtfulCount + settled.length}>
      {doubts.map((doubt) => {
        const { row, title, date, reason } = doubt;
        const chosen = rowTypes[row]?.type;
        return (
          <li key={row} className="undecided">
            <p className="spread">
              <bdi>{title}</bdi>
              <Amount item={{ ...doubt, type: chosen ?? doubt.type }} />
            </p>
            <p className="muted small">{[t.row(row), format.day(date), reason].join(' · ')}</p>
            <Segments<string>
              label={t.row(row)}
              value={chosen ?? ''}
              options={typeOptions([doubt.type, ...doubt.choices], types)}
              onChange={(type) => onChange(withType(choices, doubt, type as ItemType, doubt))}
            />
            <p className={chosen ? 'muted small' : 'caution small'}>
              {chosen ? t.countedAs(types[chosen]) : reviews.assumedType(types[doubt.type])}
            </p>
          </li>
        );
      })}
    </BillRows>
  );
}

/** The entries that the import adds, each with its type to change. */
export function NewRows({ report, choices, isBehind, onChange }: Props): ReactNode {
  const words = useWords();
  const { bills: t, types } = words;
  const { newRows = [], imported, unproven, doubtful } = report;
  const [count, setCount] = useState(unproven ? ROWS_AT_A_TIME : ROWS_AT_FIRST);
  const hasMore = count < newRows.length;
  const doubtOf = (row: number): ImportReport['doubtful'][number] | undefined =>
    doubtful.find((doubt) => doubt.row === row) ?? choices.rowTypes?.[row]?.doubt;
  return (
    <>
      <BillRows title={t.newRows} of={hasMore ? 0 : imported}>
        {newRows.slice(0, count).map((row, index) => (
          <li key={index} className="new-row">
            <ItemLine item={row} />
            {row.choices.length > 1 && (
              <select
                aria-label={t.typeOfRow(row.row)}
                value={(isBehind && choices.rowTypes?.[row.row]?.type) || row.type}
                onChange={({ target }) => onChange(withType(choices, row, target.value as ItemType, doubtOf(row.row)))}
              >
                {row.choices.map((type) => (
                  <option key={type} value={type}>
                    {types[type]}
                  </option>
                ))}
              </select>
            )}
          </li>
        ))}
      </BillRows>
      {hasMore && (
        <Button className="more" small onClick={() => setCount(count + ROWS_AT_A_TIME)}>
          {words.showMoreOf(imported - count)}
        </Button>
      )}
    </>
  );
}
