import type { Args, ToolEntry } from '#contracts';
import { fold } from '#language';
import type { RunCall } from '../run.js';
import { amountsOf, type Evidence } from './evidence.js';

/** The compared fields as the stand-in has them for this call. Null where it agrees, or has no such call. */
export function otherReadingOf(call: RunCall, tool: ToolEntry, evidence: Evidence): Args | null {
  const { compared = {} } = tool.guide!.checks!;
  const valueIn = (args: Args, field: string): unknown => args[field] ?? compared[field];
  // What the stand-in would add first is not yet among the names that a plan may give.
  const added = (evidence.secondOpinion ?? [])
    .flatMap(({ name, args }) => (name === call.name ? [] : Object.values(args ?? {})))
    .filter((value) => typeof value === 'string');
  const readings = counterpartsOf(call, tool, evidence).map((other) => {
    const fields = Object.keys(compared).filter((field) => !added.includes(other[field] as string));
    return {
      values: Object.fromEntries(fields.map((field) => [field, valueIn(other, field) ?? undefined])),
      distance: fields.filter((field) => !isAlike(valueIn(call.args!, field), valueIn(other, field))).length,
    };
  });
  const [nearest] = readings.sort((a, b) => a.distance - b.distance);
  return nearest?.distance ? nearest.values : null;
}

/** The stand-in's calls with this call's amount, or else those with an amount that no other call has. */
function counterpartsOf(call: RunCall, tool: ToolEntry, { secondOpinion = [], earlier, round }: Evidence): Args[] {
  const amountOf = (args: Args | null): number | undefined => amountsOf(args ?? {}, tool)[0];
  const others = secondOpinion.flatMap(({ name, args }) => (name === call.name && args ? [args] : []));
  const same = others.filter((args) => amountOf(args) === amountOf(call.args));
  if (same.length > 0) return same;
  const made = [...earlier.filter(({ result }) => result?.success), ...round].filter(({ name }) => name === call.name);
  return others.filter((args) => !made.some((each) => amountOf(each.args) === amountOf(args)));
}

/** A model may give a name as the user shortened it. */
function isAlike(given: unknown, other: unknown): boolean {
  if (typeof given !== 'string' || typeof other !== 'string') return given === other;
  return fold(given).includes(fold(other)) || fold(other).includes(fold(given));
}
