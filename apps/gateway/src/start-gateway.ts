import 'reflect-metadata';
import { once } from 'node:events';
import type { Server } from 'node:http';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import * as platform from '#platform';
import { FORMATS } from './formats.js';
import { GatewayModule } from './gateway.module.js';
import { configureHttp } from './configure-http.js';
import { RunSignals, RunWorker } from './runs/index.js';
import { gatewaySettings } from './settings.js';
import { closeConnections, openConnections } from './stores/connections.js';

export async function startGateway(env: platform.Environment): Promise<platform.Running> {
  const settings = platform.readSettings(gatewaySettings, env);
  const log = platform.createLogger('gateway', settings.LOG_LEVEL);
  const stopTracing = await platform.startTracing('tallyline-gateway', settings);
  const connections = await openConnections(settings, FORMATS, log).catch(async (error: unknown) => {
    await stopTracing();
    throw error;
  });
  const options = { logger: platform.nestLogger(log), bodyParser: false, abortOnError: false };
  const app = await NestFactory.create<NestExpressApplication>(GatewayModule.of(settings, log, connections), options);
  configureHttp(app, settings, log);

  const close = (): Promise<unknown> =>
    platform.within(
      2000,
      app
        .close()
        .then(stopTracing)
        .then(() => closeConnections(connections)),
    );
  await app.init().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const server: Server = app.getHttpServer();
  await once(server.listen(settings.PORT, settings.HOST), 'listening').catch((error: Error) => {
    throw new platform.StartupError(
      `Cannot listen on ${settings.HOST}:${settings.PORT}, which HOST and PORT name: ${error.message}`,
    );
  });
  if (!settings.ADMIN_TOKEN) log.warn('ADMIN_TOKEN is not set, so no user can be created here');
  log.info({ address: server.address(), models: settings.OPENAI_MODEL }, 'gateway ready');

  return {
    async close() {
      log.info('draining');
      await drain(app, settings.DRAIN_SECONDS * 1000);
      await close();
    },
  };
}

/** Runs continue during shutdown so that waiting requests get answers. Another gateway resumes any that do not finish. */
async function drain(app: NestExpressApplication, drainMs: number): Promise<void> {
  const endsAt = Date.now() + drainMs;
  const server: Server = app.getHttpServer();
  const answered = new Promise((resolve) => server.close(resolve));
  server.prependListener('request', (_request, response) => response.setHeader('connection', 'close'));
  const closer = setInterval(() => server.closeIdleConnections(), 50);
  await platform.within(drainMs, answered);
  app.get(RunSignals).stop();
  await Promise.all([platform.within(500, answered), app.get(RunWorker).drain(endsAt - Date.now())]);
  clearInterval(closer);
  server.closeAllConnections();
}
