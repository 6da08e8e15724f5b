import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, type Service, waitFor } from '../../support/index.js';

/** The environment that gives a process its stop points. */
export const withStopPoints = (app: 'gateway' | 'executor') => ({
  NODE_OPTIONS: `--import ${pathToFileURL(join(ROOT, `test/faults/support/${app}-stop-points.mjs`))}`,
});

/** Put in a message or an argument, it holds that run or call at the point. */
export const stopMark = (point: string, label = 'here') => `[stop ${point} ${label}]`;

/** Each point has a wait of its own, since a test may have a hundred runs on their way at once. */
async function logged(service: Service, verb: string, marks: string[]) {
  for (const mark of marks) await waitFor(`${mark} to be ${verb}`, () => service.log().includes(`${verb} ${mark}`));
}

export const heldAt = (service: Service, marks: string[]) => logged(service, 'held', marks);

/** Wakes a process, and lets it go on from every point as if nothing had happened meanwhile. */
export async function release(service: Service, marks: string[]) {
  service.resume();
  process.kill(service.pid!, 'SIGUSR2');
  await logged(service, 'released', marks);
}
