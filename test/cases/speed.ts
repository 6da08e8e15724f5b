// Shows that grounding takes linear time: npx tsx test/cases/speed.ts
import { groundCalls } from '#language';
import { LEDGER_VOCABULARY as vocabulary } from '#ledger/words';

const UNITS = [
  '昨天午饭35，',
  'lunch 12 on March 5 and ',
  '1',
  '1,',
  '1.',
  '1/',
  '一',
  '上',
  '3月到',
  '昨天',
  '周一的',
  '5块',
  ' ',
  'a',
  'one ',
  '《',
  'a@',
  '35，是昨天的，',
];
const LENGTHS = [10_000, 100_000];
const calls = [
  { name: 'create', args: { amount: 35 }, fields: { day: 'date', amount: 'amount' } },
  { name: 'sum', args: {}, fields: { start: 'startDate', end: 'endDate' } },
];

function milliseconds(unit: string, length: number): number {
  const message = unit.repeat(length / unit.length);
  const runs = [1, 2, 3].map(() => {
    const start = performance.now();
    groundCalls({ message, context: { today: '2026-10-14' }, vocabulary, calls, earlier: [] });
    return performance.now() - start;
  });
  return Math.round(Math.min(...runs));
}

console.table(
  UNITS.map((unit) => ({
    unit,
    ...Object.fromEntries(LENGTHS.map((length) => [`ms for ${length}`, milliseconds(unit, length)])),
  })),
);
