import { abandonApproval } from './end-run.js';
import { isFinished, type Run, withNewTicket } from './run.js';

/** Lets a queued run begin, once those before it in its conversation have finished. */
export const begin = (run: Run): Run => (run.status === 'queued' ? withNewTicket({ ...run, status: 'running' }) : run);

/** For a conversation's first unfinished run, when another waits behind it. That message declines what it asks. */
export function makeWay(run: Run): Run {
  if (isFinished(run)) return run;
  return abandonApproval(begin(run.followed ? run : { ...run, followed: true }), 'declined');
}
