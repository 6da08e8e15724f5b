import { Command } from 'commander';
import { readCliSettings } from '../settings.js';
import { findRunningStack } from './running-stack.js';

const HELP = `
Examples:
  env $(tallyline env) node my-tools.js
  tallyline env > ../my-tools/.env`;

export function envCommand(): Command {
  return new Command('env')
    .summary('print the settings with which an executor or a script joins a running start')
    .description('Prints NAME=value lines for the "tallyline start" that is running on DATA_DIR.')
    .addHelpText('after', HELP)
    .action(async () => {
      const settings = readCliSettings();
      const stack = await findRunningStack(settings);
      if (!stack)
        throw new Error(`Nothing is running on ${settings.DATA_DIR}. Run "tallyline start", or set DATA_DIR.`);
      const env = { ...stack.storeEnv, TALLYLINE_URL: stack.url, TALLYLINE_API_KEY: stack.apiKey };
      for (const [name, value] of Object.entries(env)) console.log(`${name}=${value}`);
    });
}
