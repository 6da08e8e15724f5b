import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { SHORT_NAMES, startLocalModel } from '../local-model/index.js';
import { ORPHAN_GRACE_MS, type Progress } from '../servers/index.js';
import { readCliSettings } from '../settings.js';
import { banner } from './banner.js';
import { DataDir } from './data-dir.js';
import { startLocalStack } from './local-stack.js';
import type { StartContext } from './local-stores.js';
import { lock } from './lock.js';
import { Supervisor } from './supervisor.js';

const HELP = `
Settings:
  HOST, PORT            where the gateway listens (127.0.0.1, and 3000 or the next free port)
  DATA_DIR              data, logs and generated secrets (.data)
  MONGO_URL, REDIS_URL  servers of your own; each one that is not given is started here
  ADMIN_TOKEN           generated unless given
  OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL
                        the model; without them a rule-based phrasebook answers`;

const LOCAL_MODEL_HELP = `run an open model on this machine: ${[...SHORT_NAMES.keys()].join(', ')} (the first is the default), a Hugging Face owner/repo[:file], or a .gguf file`;

interface StartOptions {
  localModel?: string | true;
}

/** What a service gets to stop in, beyond the time for which the apps drain. */
const STOP_MARGIN_MS = 15_000;

const progress: Progress = (line) => console.log(`• ${line}`);

export function startCommand(): Command {
  return new Command('start')
    .summary('start MongoDB, Redis, the gateway and the executor')
    .description('Starts everything and keeps it running until Ctrl-C. Data survives a restart.')
    .option('--local-model [name or file]', LOCAL_MODEL_HELP)
    .addHelpText('after', HELP)
    .action(start);
}

async function start(options: StartOptions): Promise<void> {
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
