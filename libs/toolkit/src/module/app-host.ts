import { AsyncLocalStorage } from 'node:async_hooks';
import { Logger } from '@nestjs/common';
import { createLogger, loadUrlFiles, readSettings } from '#platform';
import type { Toolset } from '../toolset.js';
import { type ExecutorSettings, executorSettings, Host } from './host.js';

export interface TallylineOptions extends Toolset {
  /** These win over the environment. Use them where the app has a `MONGO_URL` or `REDIS_URL` of its own. */
  settings?: Partial<Record<keyof ExecutorSettings, string | number | boolean>>;
}

/** Set while `testGateway` starts an app. It wins over the app's own settings, which may name real stores. */
export const appUnderTest = new AsyncLocalStorage<Record<string, string>>();

const NEST_LEVELS = {
  trace: 'verbose',
  debug: 'debug',
  info: 'log',
  warn: 'warn',
  error: 'error',
  fatal: 'error',
} as const;

/** The host of an executor inside a team's Nest app. Logging and tracing are the app's, and so are their variables. */
export function appHost({ settings: given = {}, ...toolset }: TallylineOptions): Host {
  const { LOG_LEVEL: _level, OTEL_EXPORTER_OTLP_ENDPOINT: _endpoint, ...env } = process.env;
  for (const [name, value] of Object.entries(given)) env[name] = String(value ?? '');
  loadUrlFiles(env);
  const settings = readSettings(executorSettings, { ...env, ...appUnderTest.getStore() });
  return new Host('app', toolset, settings, createLogger(toolset.name, settings.LOG_LEVEL, { write: toNestLogger }));
}

const logger = new Logger('Tallyline');

function toNestLogger(line: string): void {
  const { level, msg = '', time: _time, pid: _pid, app: _app, ...fields } = JSON.parse(line) as Record<string, string>;
  const details = Object.keys(fields).length > 0 ? ` ${JSON.stringify(fields)}` : '';
  logger[NEST_LEVELS[level as keyof typeof NEST_LEVELS]](msg + details);
}
