import type { INestMicroservice, LoggerService } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { getConnectionToken } from '@nestjs/mongoose';
import * as platform from '#platform';
import type { Toolset } from '../toolset.js';
import { Executor } from './executor.js';
import { executorSettings, Host } from './host.js';
import { CONNECTION } from './stores.module.js';
import { executorModule } from './tallyline.module.js';

export interface RunningExecutor extends platform.Running {
  app: INestMicroservice;
}

/**
 * An executor's whole `main`: it serves the toolset until SIGTERM or SIGINT, and then drains. A toolset with settings
 * of its own is given as a function, which is called once `.env` has been read.
 */
export const runExecutor = (toolset: Toolset | (() => Toolset)): Promise<void> =>
  platform.runProcess(() => startExecutor(typeof toolset === 'function' ? toolset() : toolset, process.env));

/** Runs the executor's module as a Nest microservice of its own. */
export async function startExecutor(
  toolset: Toolset,
  env: platform.Environment,
  kind: 'process' | 'test' = 'process',
): Promise<RunningExecutor> {
  const settings = platform.readSettings(executorSettings, env);
  const log = platform.createLogger(`executor:${toolset.name}`, settings.LOG_LEVEL);
  // With no HTTP app around, request-scoped providers get the call as Nest's `REQUEST`.
  const host = new Host(kind, { request: (call) => call, ...toolset }, settings, log);
  // There is no other app here, so `MongooseModule.forFeature` and `@InjectConnection()` get the toolset's database.
  const providers = [{ provide: getConnectionToken(), useExisting: CONNECTION }, ...(toolset.providers ?? [])];
  const root = executorModule({ provide: Host, useValue: host }, { ...toolset, providers });

  let app: INestMicroservice | undefined;
  const close = async (): Promise<void> => {
    await app?.get(Executor).drain();
    await host.withinDrain(app?.close());
    await host.close();
  };
  try {
    host.closeLater(await platform.startTracing(`tallyline-${toolset.name}`, settings).catch(nameMissingSdk), (flush) =>
      flush(),
    );
    const options = { strategy: host.transport, logger: loggerOf(host), abortOnError: false };
    app = await NestFactory.createMicroservice(root, options);
    await app.listen();
    return { app, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Nest logs the error that stops a start. A `StartupError` is left to the caller, who prints it without a stack. */
function loggerOf({ log }: Host): LoggerService {
  const logger = platform.nestLogger(log);
  return { ...logger, error: (error: unknown) => void (error instanceof platform.StartupError || logger.error(error)) };
}

/** The package tallyline-toolkit leaves OpenTelemetry's SDK to those who use it. */
function nameMissingSdk(error: NodeJS.ErrnoException): never {
  if (!error.code?.endsWith('MODULE_NOT_FOUND')) throw error;
  throw new platform.StartupError(
    'OTEL_EXPORTER_OTLP_ENDPOINT needs more packages: run "npm install @opentelemetry/sdk-trace-node @opentelemetry/exporter-trace-otlp-http".',
  );
}
