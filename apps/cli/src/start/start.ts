import { startLocalModel } from '../local-model/start-local-model.js';
import { readCliSettings } from '../settings.js';
import { banner } from './banner.js';
import { holdFolder, progress } from './hold-folder.js';
import { startLocalStack } from './local-stack.js';
import type { StartContext } from './local-stores.js';

interface StartOptions {
  localModel?: string | true;
  ledger: boolean;
}

export async function start(options: StartOptions): Promise<void> {
  if (process.platform === 'win32') throw new Error('Redis does not run on Windows. Use WSL, or Docker Compose.');
  await holdFolder(readCliSettings(), async (context) => {
    const stopped = stopSignal();
    await Promise.race([serve(context, options, stopped), stopped]);
    progress('Stopping');
  });
  progress('Stopped');
  // A download that was under way would keep the process alive.
  process.exit(0);
}

async function serve(
  context: StartContext,
  { localModel, ledger }: StartOptions,
  stopped: Promise<unknown>,
): Promise<never> {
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
  const stack = await startLocalStack(context, ledger);
  console.log(banner(stack, readCliSettings()));
  stack.backups?.start();
  void stopped.then(() => stack.backups?.stop());
  return context.supervisor.failure;
}

/** The handlers stay, because npm repeats a signal that we have already had. SIGHUP is a closed terminal. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve));
}
