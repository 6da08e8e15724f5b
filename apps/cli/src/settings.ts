import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import { type Environment, readSettings, storeSettings, wholeNumber } from '#platform/settings';

export const DEFAULT_PORT = 3000;

export const cliSettings = storeSettings.partial({ MONGO_URL: true, REDIS_URL: true }).extend({
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(1, 65535).optional(),
  DATA_DIR: z
    .string()
    .default('.data')
    .transform((dir) => resolve(dir))
    .describe('Where `start` keeps data, logs and generated secrets.'),
  BACKUP_DIR: z
    .string()
    // No shell reads `.env`, so a `~` there is still to be expanded.
    .transform((dir) => resolve(dir.replace(/^~(?=\/|$)/, homedir)))
    .optional()
    .describe("Where `start` puts each day's backup. If unset, `backups/daily` in `DATA_DIR`."),
  BACKUP_KEEP: wholeNumber(0, 1000).default(14).describe('How many of those it keeps. With 0 it makes none.'),
  PUBLIC_URL: z.string().optional(),
  SIGN_UP: z.stringbool().default(true),
  ADMIN_TOKEN: z.string().optional(),
  OPENAI_BASE_URL: z.string().optional(),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_MODEL: z.string().optional(),
  TALLYLINE_URL: z
    .url({ protocol: /^https?$/, error: 'must be a URL such as http://127.0.0.1:3000' })
    .optional()
    .describe('The gateway to talk to. If unset, the running `start`, or else `HOST` and `PORT`.'),
  TALLYLINE_API_KEY: z.string().optional().describe("A user's key for that gateway, for `chat` and `tools`."),
});

/** What the command itself reads. The apps check the rest. */
export type Settings = z.output<typeof cliSettings>;

export const readCliSettings = (env: Environment = process.env): Settings => readSettings(cliSettings, env);

export const listensEverywhere = (host: string): boolean => host === '0.0.0.0' || host === '::';

/** Where this machine reaches a gateway that listens on `host`. */
export function gatewayUrl(host: string, port: number): string {
  const reachable = listensEverywhere(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
