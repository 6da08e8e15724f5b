// Holds work at a named point until the test kills or pauses the process. Many calls can be held at once, each at its
// own point, so one kill and one wait for recovery serve them all. SIGUSR2 lets them go on.
import { once } from 'node:events';

const released = once(process, 'SIGUSR2');

/** `subject` asks for a point by holding `[stop <point> <label>]` anywhere in it. */
export async function stopAt(point, subject) {
  const [mark] = JSON.stringify(subject ?? '').match(new RegExp(`\\[stop ${point} \\w+]`)) ?? [];
  if (!mark) return;
  console.log(`held ${mark}`);
  await released;
  console.log(`released ${mark}`);
}

export function wrap(prototype, method, around) {
  const original = prototype[method];
  if (!original) throw new Error(`${prototype.constructor.name} has no ${method}.`);
  prototype[method] = function (...args) {
    return around((...given) => original.apply(this, given), ...args);
  };
}
