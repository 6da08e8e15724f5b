import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { GatewayClient } from '../client/gateway-client.js';
import type { Toolset } from '../client/types.js';
import { type App, entryPoint } from '../entry-points.js';
import { freePort, isPortFree, Service } from '../servers/index.js';
import { DEFAULT_PORT, gatewayUrl } from '../settings.js';
import type { DataDir } from './data-dir.js';
import { provideStores, type StartContext } from './local-stores.js';
import { ensureLocalUser, type LocalUser } from './local-user.js';

export interface LocalStack {
  url: string;
  adminToken: string;
  user: LocalUser;
}

const NEARBY_PORTS = Array.from({ length: 20 }, (_, offset) => DEFAULT_PORT + offset);

/** Starts the stores, a gateway and an executor. The apps inherit this process's environment. */
export async function startLocalStack(context: StartContext): Promise<LocalStack> {
  const { settings, dir, supervisor, progress } = context;
  const port = await choosePort(context);
  const url = gatewayUrl(settings.HOST, port);
  const adminToken = settings.ADMIN_TOKEN ?? generatedAdminToken(dir);
  const admin = new GatewayClient(url, adminToken);
  const storeEnv = await provideStores(context);

  const app = (name: App, env: NodeJS.ProcessEnv, isReady: () => Promise<boolean>): Service =>
    new Service({
      name: `The ${name}`,
      command: process.execPath,
      args: [entryPoint(name)],
      env: { ...process.env, ...storeEnv, ...env },
      logFile: join(dir.logs, `${name}.log`),
      isReady,
    });
  const isGatewayReady = (): Promise<boolean> => admin.request('GET', '/health/ready').then(() => true);
  const hasTools = async (): Promise<boolean> =>
    (await admin.request<{ toolsets: Toolset[] }>('GET', '/v1/toolsets')).toolsets.length > 0;

  progress('Starting the gateway and the executor');
  await supervisor.start(
    app('gateway', { PORT: String(port), ADMIN_TOKEN: adminToken }, isGatewayReady),
    app('executor', {}, hasTools),
  );
  const user = await ensureLocalUser(admin, dir);
  dir.addresses.update({ gatewayUrl: url, gatewayPort: port, storeEnv });
  return { url, adminToken, user };
}

/** A port that was asked for is never exchanged for another, since something is set up to find us there. */
async function choosePort({ settings: { HOST, PORT }, dir, progress }: StartContext): Promise<number> {
  if (PORT) {
    if (await isPortFree(PORT, HOST)) return PORT;
    throw new Error(`PORT: another program is using port ${PORT}. Stop it, set another PORT, or unset PORT.`);
  }
  const port = await freePort([DEFAULT_PORT, dir.addresses.read().gatewayPort ?? DEFAULT_PORT, ...NEARBY_PORTS], HOST);
  if (port !== DEFAULT_PORT) progress(`Port ${DEFAULT_PORT} is taken, so the gateway will use ${port}`);
  return port;
}

function generatedAdminToken(dir: DataDir): string {
  const adminToken = dir.secrets.read().adminToken ?? randomBytes(24).toString('hex');
  dir.secrets.update({ adminToken });
  return adminToken;
}
