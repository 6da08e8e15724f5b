import { dateFaults, mendingFaults } from '../../../../test/cases/faults.js';
import { filesOf, rowsOf, type DateRow, type UtteranceRow } from '../../../../test/cases/rows.js';

/** Titles that only knowledge of the world tells from a date. */
const KNOWN_FAULTS = ['Friday the 13th Blu-ray 15'];

test.each(filesOf('dates'))('%s: a missing time is filled in', (file) => {
  const rows = rowsOf<DateRow>(file).filter(({ text }) => !KNOWN_FAULTS.includes(text));
  expect(rows.flatMap(dateFaults)).toEqual([]);
});

describe.each(['right', 'silent', 'wrong'] as const)('with a model that is %s about dates', (model) => {
  test.each(filesOf('utterances'))('%s: each entry gets its own day', (file) => {
    expect(rowsOf<UtteranceRow>(file).flatMap((row) => mendingFaults(row, model))).toEqual([]);
  });
});
