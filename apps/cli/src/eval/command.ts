import { Command, InvalidArgumentError } from 'commander';
import { connectionHelp } from '../client/connect.js';

const MAX_JOBS = 32;
const MAX_TIMEOUT_SECONDS = 86_400;

export interface EvalOptions {
  agent?: string;
  model?: string;
  allowWrites?: string[];
  tenant?: string;
  minScore?: number;
  maxWrong?: number;
  limit?: number;
  seed: string;
  jobs: number;
  timeout: number;
  json?: boolean;
}

const EXAMPLE = `
Each line of the file is one case:
  {"message": "The VPN is down", "expect": [{"tool": "create_ticket", "args": {"title": {"$contains": "vpn"}}}]}
docs/testing.md has the whole format.`;

const wholeNumber =
  (most = Infinity) =>
  (text: string): number => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number ${most === Infinity ? 'above 0' : `from 1 to ${most}`}.`);
  };

function share(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be from 0 to 1, such as 0.9.');
}

const addNames = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(/[\s,]+/).filter(Boolean),
];

export function evalCommand(): Command {
  return new Command('eval')
    .summary('score an agent on messages and the calls that they should lead to')
    .description(
      'Sends each case to a running gateway, as a throw-away user who is then erased, and compares the calls. Reads run. A write is scored but not run, unless you allow it and the case expects it.',
    )
    .argument('<file>', 'the cases, as JSON Lines')
    .option('--agent <name>', "one of the gateway's agents (default: all tools, and no instructions)")
    .option('--model <name>', "one of the gateway's models (default: the agent's, or the first)")
    .option(
      '--allow-writes <names>',
      'comma-separated tools or toolsets. An external tool must be named itself',
      addNames,
    )
    .option('--tenant <name>', "the users' tenant (default: a new one)")
    .option('--min-score <share>', 'exit with 1 if fewer are right, at once or after a yes', share)
    .option('--max-wrong <share>', 'exit with 1 if more are wrong and unasked', share)
    .option('--limit <count>', 'score only a sample', wholeNumber())
    .option('--seed <text>', 'which sample', '1')
    .option('--jobs <count>', 'cases at once', wholeNumber(MAX_JOBS), 1)
    .option('--timeout <seconds>', 'for one case', wholeNumber(MAX_TIMEOUT_SECONDS), 600)
    .option('--json', 'print the totals and every case as JSON')
    .addHelpText('after', `${EXAMPLE}\n${connectionHelp('admin')}`)
    .action(async (file: string, options: EvalOptions) => {
      const { evaluate } = await import('./evaluate.js');
      if (!(await evaluate(file, options))) process.exitCode = 1;
    });
}
