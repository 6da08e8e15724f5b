import { type Args, isRecord } from '#contracts';
import type { RawCall } from '../wire/chat.js';
import { callFromJson } from './clean-calls.js';
import { findObjects } from './json.js';
import { distinct } from './read-arguments.js';
import { withoutReasoning } from './reasoning.js';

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
  if (!calls) {
    const reply = plans.map((plan) => plan.reply).findLast((each) => typeof each === 'string') ?? '';
    return { reply: withoutReasoning(reply).text };
  }
  // A second plan may add to the first, or take its place.
  return others.length === 0 && calls.every((call) => call !== null) ? { calls } : 'unreadable';
}

function callsOf({ action, actions, reply: _reply, ...beside }: Args): (RawCall | null)[] {
  // Small models give the bare name as the action, or close it too early. Both leave its arguments beside it.
  const named = typeof action === 'string' ? { ...beside, name: action } : action;
  const one = readActions(isRecord(named) && 'args' in beside ? { args: beside.args, ...named } : named);
  const several = readActions(actions);
  const listed = new Set(several.map((call) => JSON.stringify(call)));
  return [...one.filter((call) => !listed.has(JSON.stringify(call))), ...several];
}

/** Null stands for an action that cannot be read. */
function readActions(actions: unknown): (RawCall | null)[] {
  return [actions ?? []]
    .flat()
    .filter((action) => !isRecord(action) || (Object.keys(action).length > 0 && action.name !== null))
    .map(callFromJson)
    .filter((call) => !call || !NO_ACTION.test(call.name));
}
