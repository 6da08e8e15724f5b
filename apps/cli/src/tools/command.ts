import { Command } from 'commander';
import { isRecord } from '#contracts';
import { jsonOption, type OutputOptions, print, table } from '../admin/output.js';
import { connect, connectionHelp } from '../client/connect.js';
import { pathSegment } from '../client/gateway-client.js';
import type { Run, Tool } from '../client/types.js';

export function toolsCommand(): Command {
  const tools = new Command('tools').description('list your tools, or call one with no model');
  tools.addHelpText('afterAll', connectionHelp('user'));
  tools.command('list').description('list the tools that you may use').addOption(jsonOption()).action(list);
  tools
    .command('call')
    .description('call a tool, with no approval, and print its result')
    .argument('<name>')
    .argument('[arguments]', 'a JSON object', '{}')
    .option('--key <key>', 'an idempotency key: the same call with the same key happens once')
    .action(call);
  return tools;
}

async function list(options: OutputOptions): Promise<void> {
  const user = await connect('user');
  const { tools } = await user.request<{ tools: Tool[] }>('GET', '/v1/tools');
  const text = table(tools, {
    NAME: (tool) => tool.name,
    TOOLSET: (tool) => tool.toolset,
    EFFECT: (tool) => tool.effect,
    DESCRIPTION: (tool) => tool.description,
  });
  print(options, tools, text);
}

async function call(name: string, text: string, { key }: { key?: string }): Promise<void> {
  const args = readArguments(text);
  const user = await connect('user');
  const headers = key ? { 'idempotency-key': key } : undefined;
  const answer = await user.request<{ success: true } | Run>('POST', `/v1/tools/${pathSegment(name)}`, args, headers);
  if (!('success' in answer)) {
    if (answer.status === 'awaiting_approval') throw new Error(`The call waits for approval, as the run ${answer.id}.`);
    throw new Error(
      `No result yet: ${name} is still running, or its executor is down. The call goes on as the run ${answer.id}.`,
    );
  }
  console.log(JSON.stringify(answer, null, 2));
}

function readArguments(text: string): object {
  const advice = `The arguments must be one JSON object, such as '{"title": "Hello"}'.`;
  let args: unknown;
  try {
    args = JSON.parse(text);
  } catch (error) {
    throw new Error(`${advice} ${(error as Error).message}`, { cause: error });
  }
  if (!isRecord(args)) throw new Error(advice);
  return args;
}
