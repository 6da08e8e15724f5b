import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fchmodSync, fstatSync } from 'node:fs';
import { Command } from 'commander';
import { readCliSettings } from '../settings.js';
import { findRunningStack } from './running-stack.js';

const HELP = `
Examples:
  tallyline env node my-tools.js
  tallyline env > ../my-tools/.env`;

/** Taken before `.env` is loaded, whose admin token and provider's key are not for another program. */
const inherited = { ...process.env };

export function envCommand(): Command {
  return new Command('env')
    .summary('run a program with the settings that join a running start, or print them')
    .description('Gives the settings of the "tallyline start" that is running on DATA_DIR. They include passwords.')
    .argument('[command...]', 'run this with them, in place of printing NAME=value lines')
    .passThroughOptions()
    .addHelpText('after', HELP)
    .action(async ([command, ...args]: string[]) => {
      const settings = readCliSettings();
      const stack = await findRunningStack(settings);
      if (!stack)
        throw new Error(`Nothing is running on ${settings.DATA_DIR}. Run "tallyline start", or set DATA_DIR.`);
      const env = { ...stack.storeEnv, TALLYLINE_URL: stack.url, TALLYLINE_API_KEY: stack.apiKey };
      if (command) await run(command, args, env);
      else print(env);
    });
}

async function run(command: string, args: string[], env: NodeJS.ProcessEnv): Promise<void> {
  const child = spawn(command, args, { stdio: 'inherit', env: { ...inherited, ...env } });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
}

function print(env: NodeJS.ProcessEnv): void {
  // The shell makes the file of `> .env` readable by everyone.
  if (fstatSync(process.stdout.fd).isFile()) fchmodSync(process.stdout.fd, 0o600);
  for (const [name, value] of Object.entries(env)) console.log(`${name}=${value}`);
}
