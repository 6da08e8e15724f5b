import type { RequestHandler } from 'express';
import { type Logger, traced } from '#platform';

/** One line and one span for each request. They name the route's pattern, since a path or query may hold user text. */
export function requestLog(log: Logger): RequestHandler {
  return (request, response, next) => {
    const began = performance.now();
    const { method, headers } = request;
    const level = /^\/(v1|mcp)\b/.test(request.url) ? 'info' : 'debug';
    const serve = (): Promise<void> =>
      new Promise((resolve) => {
        response.once('close', () => {
          const { runId, user } = response.locals as { runId?: string; user?: { _id: string } };
          const route = (request.route as { path?: string } | undefined)?.path;
          const ms = Math.round(performance.now() - began);
          log[level]({ method, route, status: response.statusCode, ms, runId, userId: user?._id }, 'request');
          resolve();
        });
        next();
      });
    void (level === 'info' ? traced(method, { parent: headers }, serve) : serve());
  };
}
