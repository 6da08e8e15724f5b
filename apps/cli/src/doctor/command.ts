import { Command } from 'commander';
import { connect, connectionHelp } from '../client/connect.js';

export function doctorCommand(): Command {
  return new Command('doctor')
    .summary('check the stores, the tools and your model')
    .description(
      'Checks a running Tallyline from end to end, as a throw-away user who is then erased. It sends the model four messages.',
    )
    .option('--model <name>', "one of the gateway's models (default: its first)")
    .addHelpText('after', connectionHelp('admin'))
    .action(async ({ model }: { model?: string }) => {
      const { examine } = await import('./doctor.js');
      if (!(await examine(await connect('admin'), model))) process.exitCode = 1;
    });
}
