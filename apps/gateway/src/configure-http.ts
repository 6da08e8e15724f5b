import type { IncomingMessage, Server } from 'node:http';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { RequestHandler } from 'express';
import helmet from 'helmet';
import type { Logger } from '#platform';
import { BOARD_PATH, queueBoard } from './admin/queue-board.js';
import { servePage } from './page/serve-page.js';
import { RunQueues } from './runs/index.js';
import type { Settings } from './settings.js';
import { serveOpenApi } from './openapi.js';
import { ProblemFilter } from './http/problem.filter.js';
import { requestLog } from './http/request-log.js';
import { requireSoundBody, validationPipe } from './http/validation.js';

const MAX_BODY_BYTES = 2 * 1024 * 1024;
/** Room for one picture of the largest size, in base64. */
const MAX_CHAT_BYTES = 8 * 1024 * 1024;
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
    app.enableCors({ origin, exposedHeaders: ['Content-Disposition', 'Location', 'Retry-After'], maxAge: 600 });
  }
  app.use(servePage());
  app.use(BOARD_PATH, queueBoard(app.get(RunQueues), settings.ADMIN_TOKEN));
  const isChat = ({ url, headers }: IncomingMessage): boolean =>
    url === '/v1/chat/completions' && /^application\/json\b/.test(headers['content-type'] ?? '');
  app.useBodyParser('json', { limit: MAX_CHAT_BYTES, type: isChat });
  app.useBodyParser('json', { limit: MAX_BODY_BYTES });
  app.use(['/v1', '/mcp'], requireSoundBody);
  app.use('/v1', neverCached);
  app.useGlobalPipes(validationPipe()).useGlobalFilters(new ProblemFilter(log));
  serveOpenApi(app);
}
