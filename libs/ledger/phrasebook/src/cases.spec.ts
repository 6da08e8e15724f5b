import { phrasebookFaults } from '../../../../test/cases/faults.js';
import { householdFaults } from '../../../../test/cases/household.js';
import { filesOf, rowsOf, type HouseholdRow, type UtteranceRow } from '../../../../test/cases/rows.js';

/** It may ask where it is unsure, but not often. */
const MAX_MISSED = 0.03;

test.each(filesOf('utterances'))('%s: no wrong write, and few misses', async (file) => {
  const rows = rowsOf<UtteranceRow>(file);
  const faults = (await Promise.all(rows.map(phrasebookFaults))).flat();
  expect(faults.filter((fault) => fault.startsWith('wrong write'))).toEqual([]);
  expect(faults.slice(Math.floor(rows.length * MAX_MISSED))).toEqual([]);
});

/** A household's sentences are freer, and more of them are rightly shown as drafts. */
const MAX_MISSED_AT_HOME = 0.1;

test.each(filesOf('household'))('%s: no wrong write, and few misses', async (file) => {
  const rows = rowsOf<HouseholdRow>(file);
  const faults = (await Promise.all(rows.map(householdFaults))).flat();
  expect(faults.filter((fault) => fault.startsWith('wrong write'))).toEqual([]);
  expect(faults.slice(Math.floor(rows.length * MAX_MISSED_AT_HOME))).toEqual([]);
});
