import type { BillPair, BillRowView, ImportBillArgs, ImportReport, ItemType, MatchAnswer } from '#ledger/api';

export type DoubtfulRow = ImportReport['doubtful'][number];

/** What the user has chosen in a preview, by the row's number. */
export interface Choices {
  /** `about` is the other side that the user saw, so that a row is never joined to another. */
  matches?: Record<number, { answer: MatchAnswer; about: string }>;
  /** A row with a chosen type is no longer doubtful. `doubt` keeps it in its list. */
  rowTypes?: Record<number, { type: ItemType; doubt?: DoubtfulRow }>;
}

export type ChoiceArgs = Pick<ImportBillArgs, 'mergeRows' | 'keepRows' | 'rowTypes'>;

function otherSideOf({ sides: [, { from, text, date, amount }] }: BillPair): string {
  return JSON.stringify([from, text, date, amount]);
}

export const withMatch = (choices: Choices, pair: BillPair, answer: MatchAnswer): Choices => ({
  ...choices,
  matches: { ...choices.matches, [pair.row]: { answer, about: otherSideOf(pair) } },
});

export const withType = (choices: Choices, { row }: BillRowView, type: ItemType, doubt?: DoubtfulRow): Choices => ({
  ...choices,
  rowTypes: { ...choices.rowTypes, [row]: { type, doubt } },
});

/** Drops the choices for pairs that a report no longer has. Gives `choices` itself where all still hold. */
export function stillHolding(choices: Choices, { pairs }: ImportReport): Choices {
  const listed = new Set(pairs.map((pair) => `${pair.row} ${otherSideOf(pair)}`));
  const all = Object.entries(choices.matches ?? {});
  const held = all.filter(([row, { about }]) => listed.has(`${row} ${about}`));
  return held.length === all.length ? choices : { ...choices, matches: Object.fromEntries(held) };
}

export function argsOfChoices({ matches = {}, rowTypes = {} }: Choices): ChoiceArgs {
  const rowsThatAre = (wanted: MatchAnswer): number[] =>
    Object.entries(matches).flatMap(([row, { answer }]) => (answer === wanted ? Number(row) : []));
  const types = Object.entries(rowTypes).map(([row, { type }]) => ({ row: Number(row), type }));
  const some = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  return { mergeRows: some(rowsThatAre('same')), keepRows: some(rowsThatAre('different')), rowTypes: some(types) };
}
