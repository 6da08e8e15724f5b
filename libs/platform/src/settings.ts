import { existsSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { readRedisUrl } from './redis-address.js';

export { readRedisUrl };

export type Environment = Record<string, string | undefined>;

/** A problem that the operator must fix before the process can start. It is shown without a stack. */
export class StartupError extends Error {
  exitCode = 1;
}

/** The exit code of a process that found older data while `MIGRATE` was false. */
export const MIGRATION_NEEDED = 3;

/** Adds `.env` in the working folder to the environment. Variables that are already set win. */
export function loadDotEnv(): void {
  if (existsSync('.env')) process.loadEnvFile('.env');
  loadUrlFiles(process.env);
}

/** Fills in unset store URLs from the files that MONGO_URL_FILE and REDIS_URL_FILE name, as containers get secrets. */
export function loadUrlFiles(env: Environment): void {
  for (const name of ['MONGO_URL', 'REDIS_URL']) {
    const file = env[`${name}_FILE`];
    try {
      if (file) env[name] ||= readFileSync(file, 'utf8').trim();
    } catch (error) {
      throw new StartupError(`${name}_FILE: ${(error as Error).message}`);
    }
  }
}

export const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER): z.ZodCoercedNumber =>
  z.coerce.number('must be a number').int('must be a whole number').min(least).max(most);

const urlOf = (isUrl: (text: string) => unknown, example: string): z.ZodString =>
  z.string(`is required, such as ${example}`).refine(isUrl, `must be a URL such as ${example}`);

/** What every process needs. */
export const storeSettings = z.object({
  MONGO_URL: urlOf(
    (text) => /^mongodb(\+srv)?:\/\/\S+$/.test(text),
    'mongodb://127.0.0.1:27017/?replicaSet=rs0',
  ).describe('MongoDB 7 or later, as a replica set. One node is enough. `npm start` runs one if this is unset.'),
  REDIS_URL: urlOf(readRedisUrl, 'redis://127.0.0.1:6379').describe(
    'Redis 7 or later, and no cluster. `npm start` runs one if this is unset.',
  ),
  NAMESPACE: z
    .string()
    .regex(/^[a-z][a-z0-9_-]{0,29}$/i, 'must be up to 30 letters, digits, "_" or "-", starting with a letter')
    .default('tallyline')
    .describe('Begins the name of every database and Redis key, so that deployments can share servers.'),
  LOG_LEVEL: z
    .enum(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'])
    .default('info')
    .describe('The least level that is logged.'),
  DRAIN_SECONDS: wholeNumber(0, 3600).default(8).describe('How long work under way may go on after SIGTERM.'),
  MIGRATE: z
    .stringbool('must be true or false')
    .default(true)
    .describe('With `false`, a process that finds older data exits with 3. `npm start` sets it itself.'),
  OTEL_EXPORTER_OTLP_ENDPOINT: z.url().optional().describe('Where traces are sent, as OTLP over HTTP.'),
});

export type StoreSettings = z.output<typeof storeSettings>;

/** An empty variable counts as unset. Errors name the variable, and never its value, which may be a secret. */
export function readSettings<Schema extends z.ZodType>(schema: Schema, env: Environment): z.output<Schema> {
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []));
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `  ${String(path[0])}: ${message}`);
  throw new StartupError(`Mend these settings:\n${faults.join('\n')}`);
}
