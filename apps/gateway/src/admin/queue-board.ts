import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { ExpressAdapter } from '@bull-board/express';
import type { RequestHandler } from 'express';
import { requireAdmin } from '../auth/admin-token.js';
import type { RunInspector, RunQueues } from '../runs/index.js';

export const BOARD_PATH = '/admin/queues';

function linkToRun({ data }: { data: { runId?: string; context?: { runId: string } } }): {
  href: string;
  displayText: string;
} {
  const runId = data.runId ?? data.context?.runId;
  // A job that erases a user has no run.
  return runId
    ? { href: `${BOARD_PATH}/runs/${runId}`, displayText: `Run ${runId}` }
    : { href: BOARD_PATH, displayText: 'No run' };
}

/** Bull Board, behind the admin token, with the queue of every toolset that has been announced. */
export function queueBoard(queues: RunQueues, inspector: RunInspector, adminToken: string | undefined): RequestHandler {
  const serverAdapter = new ExpressAdapter().setBasePath(BOARD_PATH);
  const board = createBullBoard({ queues: [], serverAdapter, options: { uiConfig: { boardTitle: 'Tallyline' } } });
  const router = serverAdapter.getRouter() as RequestHandler;
  return (request, response, next) => {
    // It makes a browser ask for the password.
    response.set('www-authenticate', 'Basic realm="Tallyline: any name, and the admin token"');
    requireAdmin(request, adminToken);
    response.removeHeader('www-authenticate');
    board.replaceQueues(
      [queues.steps, ...queues.ofAllToolsets].map((queue) => new BullMQAdapter(queue, { externalJobUrl: linkToRun })),
    );
    // A browser sends the password that it was given only below this path, so the links stay below it.
    const runId = /^\/runs\/(\w+)$/.exec(request.path)?.[1];
    if (!runId) return router(request, response, next);
    response.setHeader('cache-control', 'no-store');
    return inspector.inspect(runId).then((inspection) => void response.json(inspection));
  };
}
