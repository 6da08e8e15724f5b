import { type Args, isRecord } from '#contracts';
import type { RawCall } from '../wire/chat.js';
import { callFromJson } from './clean-calls.js';
import { findObjects } from './json.js';
import { distinct } from './read-arguments.js';

const LOOKS_LIKE_A_PLAN = /[{,]\s*["']?(?:actions?|reply)["']?\s*:/;
const NO_ACTION = /^(?:none|null|)$/i;

export type Plan = { calls: RawCall[] } | { reply: string };

export const isPlan = (value: unknown): value is Args =>
  isRecord(value) && ('action' in value || 'actions' in value || 'reply' in value);

/** The plan in a text, whatever fences or prose are around it. Null when the text holds none. */
export function findPlan(text: string): Plan | 'unreadable' | null {
  const { objects, rest, unclosed } = findObjects(text);
  const plans = objects.filter(isPlan);
  if (LOOKS_LIKE_A_PLAN.test(rest) && (unclosed || plans.length === 0)) return 'unreadable';
  if (plans.length === 0) return null;

  const [calls, ...others] = distinct(plans.map(callsOf).filter((each) => each.length > 0));
  if (!calls) return { reply: plans.map(({ reply }) => reply).findLast((reply) => typeof reply === 'string') ?? '' };
  // A second plan may add to the first, or take its place.
  return others.length === 0 && calls.every((call) => call !== null) ? { calls } : 'unreadable';
}

function callsOf({ action, actions, reply: _reply, ...beside }: Args): (RawCall | null)[] {
  const read = (value: unknown): (RawCall | null)[] =>
    [value ?? []]
      .flat()
      .filter((each) => !isRecord(each) || Object.keys(each).length > 0)
      .map((each) => callFromJson(typeof each === 'string' ? { ...beside, name: each } : unwrap(each)))
      .filter((call) => !call || !NO_ACTION.test(call.name));
  const [one, several] = [read(action), read(actions)];
  const listed = new Set(several.map((call) => JSON.stringify(call)));
  return [...one.filter((call) => !listed.has(JSON.stringify(call))), ...several];

  /** Small models close the action too early, which leaves its `args` beside it. */
  function unwrap(each: unknown): unknown {
    if (!isRecord(each)) return each;
    const named = { ...each, name: each.name ?? each.tool ?? (each.name === null ? 'none' : undefined) };
    return each === action && 'args' in beside ? { args: beside.args, ...named } : named;
  }
}
