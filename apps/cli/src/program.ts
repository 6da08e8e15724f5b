import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { keysCommand } from './admin/keys.js';
import { outcomesCommand } from './admin/outcomes.js';
import { toolsetsCommand } from './admin/toolsets.js';
import { usersCommand } from './admin/users.js';
import { backupCommand, restoreCommand } from './backup/command.js';
import { bridgeCommand } from './bridge/command.js';
import { chatCommand } from './chat/command.js';
import { doctorCommand } from './doctor/command.js';
import { type App, entryPoint } from './entry-points.js';
import { evalCommand } from './eval/command.js';
import { installOcrCommand } from './install-ocr.js';
import { startCommand } from './start/command.js';
import { envCommand } from './start/env-command.js';
import { toolsCommand } from './tools/command.js';

const EXAMPLES = `
Examples:
  tallyline start                          Everything, with no key or set-up
  tallyline start --no-ledger              The runtime alone, for tools of your own
  tallyline chat "What can you do?"        One message, as the local user
  tallyline users add Mei --locale zh-CN   A user and their first key
  tallyline env node my-tools.js           Your own executor, beside a running start

Settings come from the environment and from .env in the working folder.
"tallyline <command> --help" lists those that a command reads.`;

function appCommand(app: App, settings: string): Command {
  return new Command(app)
    .summary(`run one ${app} in the foreground`)
    .description(`Runs one ${app} in the foreground. Any number may run side by side. Needs ${settings}.`)
    .action(async () => void (await import(pathToFileURL(entryPoint(app)).href)));
}

export function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)('tallyline/package.json');
  return new Command('tallyline')
    .description(description)
    .version(version)
    .addHelpText('after', EXAMPLES)
    .helpCommand(false)
    .enablePositionalOptions()
    .commandsGroup('On this machine:')
    .addCommand(startCommand())
    .addCommand(chatCommand())
    .addCommand(toolsCommand())
    .addCommand(envCommand())
    .addCommand(doctorCommand())
    .addCommand(evalCommand())
    .addCommand(backupCommand())
    .addCommand(restoreCommand())
    .addCommand(installOcrCommand())
    .commandsGroup('In a deployment:')
    .addCommand(appCommand('gateway', 'MONGO_URL, REDIS_URL and ADMIN_TOKEN'))
    .addCommand(appCommand('executor', 'MONGO_URL and REDIS_URL'))
    .addCommand(bridgeCommand())
    .commandsGroup('Administration:')
    .addCommand(usersCommand())
    .addCommand(keysCommand())
    .addCommand(toolsetsCommand())
    .addCommand(outcomesCommand());
}
