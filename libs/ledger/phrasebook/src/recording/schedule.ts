import { asDrafts, type PlannedCall, type Step } from '../step.js';
import type { Repeating } from './recurrence.js';

/** Turns a message's entry into a schedule. 6000分12期，每期500 names the whole and the part, which must agree. */
export function scheduled(step: Step, { rule, isTotal, doubtful }: Repeating): Step {
  if ('say' in step) return step;
  const calls = step.calls.map(({ name, args }) => ({ name, args }));
  const entries = calls.filter(({ name }) => name === 'create_item');
  const [whole, part] = entries.map(({ args }) => Number(args.amount));
  if (!whole || (isTotal && entries.some(({ args }) => args.splits))) return { say: 'help' };
  const agree = entries.length === 2 && Math.abs(whole - (rule.count ?? 0) * part!) < 1;
  const schedules = (agree ? entries.slice(0, 1) : entries).map(
    ({ args: { amount, date: _date, ...fields } }): PlannedCall => ({
      name: 'edit_schedule',
      args: { action: 'add', ...fields, [isTotal || agree ? 'total' : 'amount']: amount, ...rule },
    }),
  );
  const all = [...calls.filter((call) => !entries.includes(call)), ...schedules];
  const isSure = !doubtful && (agree || (entries.length === 1 && !step.calls.some(({ doubt }) => doubt)));
  return { calls: isSure ? all : asDrafts(all) };
}
