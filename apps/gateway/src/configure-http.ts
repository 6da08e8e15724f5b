import type { Server } from 'node:http';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { RequestHandler } from 'express';
import helmet from 'helmet';
import type { Logger } from '#platform';
import { BOARD_PATH, queueBoard } from './admin/queue-board.js';
import { ProblemFilter } from './http/problem.filter.js';
import { ReadBody } from './http/read-body.js';
import { requestLog } from './http/request-log.js';
import { validationPipe } from './http/validation.js';
import { serveOpenApi } from './openapi.js';
import { servePage } from './page/serve-page.js';
import { RunInspector, RunQueues } from './runs/index.js';
import type { Settings } from './settings.js';

const MAX_CONNECTIONS = 20_000;
/** Longer than a proxy keeps an idle connection, so that it never sends a request into one that is closing. */
const KEEP_ALIVE_MS = 65_000;

/** A browser's cache would keep one user's answers for whoever uses it next. */
const neverCached: RequestHandler = (_request, response, next) => {
  response.setHeader('cache-control', 'no-store');
  next();
};

export function configureHttp(app: NestExpressApplication, settings: Settings, log: Logger): void {
  const server: Server = app.getHttpServer();
  server.maxConnections = MAX_CONNECTIONS;
  server.keepAliveTimeout = KEEP_ALIVE_MS;

  app.disable('etag').disable('x-powered-by');
  app.use(requestLog(log));
  // The page sets its own content policy, and whoever ends TLS decides on HSTS.
  app.use(helmet({ contentSecurityPolicy: false, strictTransportSecurity: false }));
  if (settings.CORS_ORIGINS.length > 0) {
    const origin = settings.CORS_ORIGINS.includes('*') ? '*' : settings.CORS_ORIGINS;
    const exposedHeaders = ['Content-Disposition', 'Location', 'Retry-After', 'X-Vercel-AI-UI-Message-Stream'];
    app.enableCors({ origin, exposedHeaders, maxAge: 600 });
  }
  app.use(servePage());
  app.use(BOARD_PATH, queueBoard(app.get(RunQueues), app.get(RunInspector), settings.ADMIN_TOKEN));
  app.use('/v1', neverCached);
  app.useGlobalInterceptors(new ReadBody());
  app.useGlobalPipes(validationPipe()).useGlobalFilters(new ProblemFilter(log));
  serveOpenApi(app);
}
