import { z } from 'zod';
import { ROLE_NAME } from '#contracts';
import { type Environment, StartupError } from '#platform';

const MAX_SERVERS = 50;
/** Never passed to a server, even if a file that was copied from another MCP client names them. */
const GATEWAY_SECRETS = ['ADMIN_TOKEN', 'OPENAI_API_KEY', 'MONGO_URL', 'REDIS_URL', 'RUN_WEBHOOK_SECRET'];
const TAKEN_NAMES = ['ledger', 'gateway', 'shared'];

const HINTS = z.strictObject({ readOnlyHint: z.boolean(), idempotentHint: z.boolean(), destructiveHint: z.boolean() });

const SERVER = z.object({
  url: z.url({ protocol: /^https?$/, error: 'must begin with http:// or https://' }).optional(),
  type: z.string().optional(),
  headers: z.record(z.string(), z.string()).optional(),
  command: z.string().optional(),
  args: z.array(z.string()).optional(),
  env: z.record(z.string(), z.string()).optional(),
  cwd: z.string().optional(),
  disabled: z.boolean().optional(),
  prefix: z
    .string()
    .regex(/^[\w-]{0,30}$/, 'must be up to 30 letters, digits, _ or -')
    .default(''),
  only: z.array(z.string()).optional(),
  approvers: z.record(z.string(), z.string().regex(ROLE_NAME, 'must be a role')).default({}),
  hints: z.record(z.string(), HINTS.partial()).default({}),
  timeoutSeconds: z.number().min(1).max(3600).default(30),
});

export type ServerConfig = z.output<typeof SERVER> & {
  /** The name of its toolset. */
  name: string;
  /** Keys that mean nothing here, as those of other clients do. */
  ignored: string[];
};

/** Reads the text of a file in the shape that MCP clients use. `${NAME}` in it stands for a variable of `env`. */
export function readConfig(text: string, env: Environment): ServerConfig[] {
  const file = z.object({ mcpServers: z.record(z.string(), z.looseObject({}), 'must list the servers by name') });
  const servers = Object.entries(checked(file, parsed(text), []).mcpServers)
    .filter(([, given]) => given.disabled !== true)
    .map(([key, given]): ServerConfig => {
      const server = checked(SERVER, withVariables(given, env), ['mcpServers', key]);
      if (!server.url === !server.command)
        throw new StartupError(`mcpServers.${key} needs a "url" or a "command", not both.`);
      const ignored = Object.keys(given).filter((field) => !(field in SERVER.shape));
      return { ...server, name: key.toLowerCase().replace(/[^a-z0-9]+/g, '-'), ignored };
    });
  if (servers.length === 0 || servers.length > MAX_SERVERS)
    throw new StartupError(`mcpServers must list 1 to ${MAX_SERVERS} servers.`);
  const taken = new Set(TAKEN_NAMES);
  for (const { name } of servers) {
    if (!/^[a-z].{0,29}$/.test(name))
      throw new StartupError(
        `The server name "${name}" must begin with a letter from a to z, and have up to 30 characters.`,
      );
    if (taken.has(name)) throw new StartupError(`The toolset name "${name}" is taken. Rename that server.`);
    taken.add(name);
  }
  return servers;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new StartupError(`The file is not JSON: ${(error as Error).message}`);
  }
}

function withVariables(server: object, env: Environment): unknown {
  const valueOf = (_whole: string, name: string): string => {
    if (GATEWAY_SECRETS.includes(name))
      throw new StartupError(
        `${name} is a secret of the gateway's. Give the server one of its own, under another name.`,
      );
    if (env[name] === undefined) throw new StartupError(`The file uses ${name}, which is not set.`);
    return env[name];
  };
  return JSON.parse(JSON.stringify(server), (_key, value: unknown) =>
    typeof value === 'string' ? value.replace(/\$\{(\w+)\}/g, valueOf) : value,
  );
}

function checked<T>(shape: z.ZodType<T>, value: unknown, at: string[]): T {
  const { data, error } = shape.safeParse(value);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${[...at, ...path].join('.') || 'The file'}: ${message}.`);
  throw new StartupError(faults.join('\n'));
}
