// Starts the orders example on a PostgreSQL and a Tallyline of its own, and deletes the data of both when it stops.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { freePort, LOOPBACK, newSecret, startScratchPostgres, waitFor } from '../dist/apps/cli/src/servers/index.js';
import { findRunningStack } from '../dist/apps/cli/src/start/running-stack.js';

/** A first start may install MongoDB and Redis. */
const START_MS = 30 * 60_000;
const USUAL_PORT = 3100;

const stopping = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
const started = [];

function startNode(entry, args, env, stdout) {
  const path = fileURLToPath(new URL(`../${entry}`, import.meta.url));
  const child = spawn(process.execPath, [path, ...args], { stdio: ['ignore', stdout, 'inherit'], env });
  const ended = once(child, 'exit').then(([code]) => {
    process.exitCode ||= code ?? 0;
    stopping.abort();
  });
  started.push(() => (child.kill(), ended));
  return child;
}

/** It takes its model from `.env`, but never the stores, the address or the webhook of a Tallyline that is in use. */
async function startTallyline(shopUrl) {
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'tallyline-orders-'));
  started.push(() => rmSync(DATA_DIR, { recursive: true, force: true }));
  const unset = 'MONGO_URL MONGO_URL_FILE REDIS_URL REDIS_URL_FILE RUN_WEBHOOK_URL RUN_WEBHOOK_SECRET'.split(' ');
  const env = {
    ...process.env,
    ...Object.fromEntries(unset.map((name) => [name, ''])),
    DATA_DIR,
    HOST: LOOPBACK,
    PORT: String(await freePort()),
    ADMIN_TOKEN: newSecret(),
    CORS_ORIGINS: `${shopUrl},${shopUrl.replace(LOOPBACK, 'localhost')}`,
  };
  const { stdout } = startNode('dist/apps/cli/src/main.js', ['start', '--no-ledger'], env, 'pipe');
  // Only its progress is shown. Its banner holds keys that the shop's users do not need.
  createInterface({ input: stdout }).on('line', (line) => line.startsWith('•') && console.log(line));
  const { url, storeEnv } = await waitFor('Tallyline', () => findRunningStack({ DATA_DIR }), START_MS, stopping.signal);
  return { ...storeEnv, TALLYLINE_URL: url, TALLYLINE_ADMIN_TOKEN: env.ADMIN_TOKEN };
}

try {
  const port = await freePort([USUAL_PORT]);
  const url = `http://${LOOPBACK}:${port}`;
  const postgres = await startScratchPostgres((line) => console.log(`• ${line}`));
  started.push(postgres.remove);
  const env = {
    ...(await startTallyline(url)),
    PORT: String(port),
    DATABASE_URL: postgres.url,
    SESSION_SECRET: newSecret(),
    SHOP_PASSWORD: randomBytes(6).toString('hex'),
  };
  startNode('examples/orders/dist/main.js', [], env, 'inherit');
  await waitFor('the shop', () => fetch(url).then(({ ok }) => ok), START_MS, stopping.signal);
  console.log(`
The shop is at ${url}
  Accounts   north-clerk, north-manager, south-clerk, south-manager
  Password   ${env.SHOP_PASSWORD}

Ctrl-C stops it and deletes its data.`);
  if (!stopping.signal.aborted) await once(stopping.signal, 'abort');
} catch (error) {
  if (!stopping.signal.aborted) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
for (const stop of started.reverse()) await stop();
