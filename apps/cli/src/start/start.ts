import { setTimeout as sleep } from 'node:timers/promises';
import { startLocalModel } from '../local-model/index.js';
import { ORPHAN_GRACE_MS, type Progress } from '../servers/index.js';
import { readCliSettings } from '../settings.js';
import { banner } from './banner.js';
import { DataDir } from './data-dir.js';
import { startLocalStack } from './local-stack.js';
import type { StartContext } from './local-stores.js';
import { lock } from './lock.js';
import { Supervisor } from './supervisor.js';

interface StartOptions {
  localModel?: string | true;
}

/** What a service gets to stop in, beyond the time for which the apps drain. */
const STOP_MARGIN_MS = 15_000;

const progress: Progress = (line) => console.log(`• ${line}`);

export async function start(options: StartOptions): Promise<void> {
  if (process.platform === 'win32') throw new Error('Redis does not run on Windows. Use WSL, or Docker Compose.');
  const settings = readCliSettings();
  const dir = new DataDir(settings.DATA_DIR);
  await claim(dir);

  const supervisor = new Supervisor(progress, settings.DRAIN_SECONDS * 1000 + STOP_MARGIN_MS);
  try {
    await Promise.race([serve({ settings, dir, supervisor, progress }, options), supervisor.failure, stopSignal()]);
    progress('Stopping');
  } finally {
    await supervisor.stop();
    dir.addresses.update({ pid: undefined, gatewayUrl: undefined });
  }
  progress('Stopped');
  // A download that was under way would keep the process alive.
  process.exit(0);
}

async function serve(context: StartContext, { localModel }: StartOptions): Promise<never> {
  if (localModel !== undefined) {
    const { env } = await startLocalModel({
      choice: localModel,
      dataDir: context.dir.path,
      report: progress,
      start: (service) => context.supervisor.start(service),
    });
    // The gateway inherits these, in place of any provider that .env names.
    Object.assign(process.env, env);
  }
  console.log(banner(await startLocalStack(context), readCliSettings()));
  return context.supervisor.failure;
}

async function claim(dir: DataDir): Promise<void> {
  dir.create();
  const { pid, gatewayUrl } = dir.addresses.read();
  if (!(await lock(dir))) {
    const where = gatewayUrl ? `running at ${gatewayUrl}` : 'starting';
    throw new Error(
      `Tallyline is already ${where} on the data in ${dir.path} (process ${pid}).\n` +
        'Use that one, stop it with Ctrl-C, or set another DATA_DIR for a second.',
    );
  }
  dir.addresses.update({ pid: process.pid, gatewayUrl: undefined });
  if (pid) {
    progress('The last start did not stop cleanly. Giving its servers a moment to end');
    await sleep(ORPHAN_GRACE_MS + 500);
  }
}

/** The handlers stay, because npm repeats a signal that we have already had. SIGHUP is a closed terminal. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve));
}
