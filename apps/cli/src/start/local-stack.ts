import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATION_NEEDED } from '#platform/settings';
import { DailyBackups } from '../backup/daily-backups.js';
import { dumpDatabases } from '../backup/databases.js';
import { GatewayClient } from '../client/gateway-client.js';
import { type App, entryPoint } from '../entry-points.js';
import { freePort, isPortFree, LOOPBACK, Service } from '../servers/index.js';
import { DEFAULT_PORT, gatewayUrl } from '../settings.js';
import { switchLedger } from './ledger-switch.js';
import { provideMongo, provideRedis, type StartContext } from './local-stores.js';
import { ensureLocalUser, type LocalUser } from './local-user.js';
import { dropOplogAfterErasure } from './oplog.js';
import { publicUrl } from './public-url.js';
import { copyBeforeMigrating, showMigration } from './upgrade.js';

export interface LocalStack {
  url: string;
  adminToken: string;
  user: LocalUser;
  hasLedger: boolean;
  /** Where other devices reach it, if they do. */
  publicUrl?: string;
  /** Not yet started. There are none of a MongoDB that is the user's own. */
  backups?: DailyBackups;
}

const NEARBY_PORTS = Array.from({ length: 20 }, (_, offset) => DEFAULT_PORT + offset);

/** Starts the stores, a gateway and, if it is wanted, the ledger's executor. The apps inherit this process's environment. */
export async function startLocalStack(context: StartContext, withLedger: boolean): Promise<LocalStack> {
  const { settings, dir, supervisor, progress } = context;
  const port = await choosePort(context);
  const url = gatewayUrl(settings.HOST, port);
  const adminToken = settings.ADMIN_TOKEN ?? dir.secret('adminToken');
  const mongo = await provideMongo(context);
  await dropOplogAfterErasure(mongo, context);
  const hasLedger = await switchLedger(withLedger, mongo.url, context);
  const storeEnv = {
    NAMESPACE: settings.NAMESPACE,
    MONGO_URL: mongo.url,
    REDIS_URL: await provideRedis(context),
  };

  const app = (name: App, healthUrl: string, env: NodeJS.ProcessEnv): Service =>
    new Service({
      name: `The ${name}`,
      command: process.execPath,
      args: [entryPoint(name)],
      env: { ...process.env, ...storeEnv, ...env },
      logFile: join(dir.logs, `${name}.log`),
      isReady: () => isReady(healthUrl),
      showsWork: (line) => showMigration(line, progress),
    });

  // Only an app knows whether its data needs migrating, so each is first started with MIGRATE=false.
  let isCopied = false;
  const startApp = async (name: App, healthUrl: string, env: NodeJS.ProcessEnv): Promise<void> => {
    const service = app(name, healthUrl, { ...env, MIGRATE: String(isCopied) });
    try {
      await supervisor.start(service);
    } catch (error) {
      if (isCopied || service.exitCode !== MIGRATION_NEEDED) throw error;
      // The copy is for the earlier release, which would not bring back a ledger that the flag has retired.
      await switchLedger(true, mongo.url, context);
      await copyBeforeMigrating(dir, mongo.local?.service, progress);
      await switchLedger(withLedger, mongo.url, context);
      isCopied = true;
      await startApp(name, healthUrl, env);
    }
  };

  // The executor goes first, so that the very first message that the gateway takes already finds the tools.
  if (withLedger) {
    progress('Starting the executor');
    const healthPort = await freePort();
    const executorEnv = { HOST: LOOPBACK, EXECUTOR_HEALTH_PORT: String(healthPort) };
    await startApp('executor', gatewayUrl(LOOPBACK, healthPort), executorEnv);
  }
  progress('Starting the gateway');
  const backsUp = Boolean(mongo.local) && settings.BACKUP_KEEP > 0;
  if (backsUp) dir.backupStatus.update({});
  const PUBLIC_URL = publicUrl(settings, port);
  await startApp('gateway', url, {
    PORT: String(port),
    ADMIN_TOKEN: adminToken,
    PUBLIC_URL,
    SIGN_UP: String(settings.SIGN_UP),
    BACKUP_STATUS_FILE: backsUp ? dir.backupStatus.path : undefined,
  });

  const user = await ensureLocalUser(new GatewayClient(url, adminToken), dir);
  dir.addresses.update({ gatewayUrl: url, gatewayPort: port, storeEnv });
  const backups = backsUp ? dailyBackups(context, mongo.url, user) : undefined;
  return { url, adminToken, user, hasLedger, publicUrl: PUBLIC_URL, backups };
}

function dailyBackups({ settings, dir, progress }: StartContext, mongoUrl: string, host: LocalUser): DailyBackups {
  mkdirSync(dir.backups, { recursive: true });
  return new DailyBackups(dir.backupStatus, {
    hostId: host.id,
    folder: settings.BACKUP_DIR ?? join(dir.backups, 'daily'),
    keep: settings.BACKUP_KEEP,
    dump: (path) => dumpDatabases(mongoUrl, path),
    report: progress,
  });
}

async function isReady(url: string): Promise<boolean> {
  return (await fetch(`${url}/health/ready`, { method: 'HEAD', signal: AbortSignal.timeout(5000) })).ok;
}

/** An explicit PORT has no fallback, because clients are configured to use it. */
async function choosePort({ settings: { HOST, PORT }, dir, progress }: StartContext): Promise<number> {
  if (PORT) {
    if (await isPortFree(PORT, HOST)) return PORT;
    throw new Error(`PORT: another program is using port ${PORT}. Stop it, set another PORT, or unset PORT.`);
  }
  const port = await freePort([DEFAULT_PORT, dir.addresses.read().gatewayPort ?? DEFAULT_PORT, ...NEARBY_PORTS], HOST);
  if (port !== DEFAULT_PORT) progress(`Port ${DEFAULT_PORT} is taken, so the gateway will use ${port}`);
  return port;
}
