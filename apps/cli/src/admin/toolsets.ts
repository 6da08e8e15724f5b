import { Command } from 'commander';
import { connect, connectionHelp } from '../client/connect.js';
import { pathSegment } from '../client/gateway-client.js';
import type { Toolset } from '../client/types.js';
import { jsonOption, type OutputOptions, print, table } from './output.js';

export function toolsetsCommand(): Command {
  const toolsets = new Command('toolsets').description('list, retire and restore toolsets');
  toolsets.addHelpText('afterAll', connectionHelp('admin'));
  toolsets.command('list').description('list what executors have announced').addOption(jsonOption()).action(list);
  toolsets
    .command('retire')
    .description("withdraw a toolset's tools from every user; its data stays")
    .argument('<name>')
    .action(retire);
  toolsets.command('restore').description('offer a retired toolset again').argument('<name>').action(restore);
  return toolsets;
}

async function list(options: OutputOptions): Promise<void> {
  const admin = await connect('admin');
  const { toolsets } = await admin.request<{ toolsets: Toolset[] }>('GET', '/v1/toolsets');
  const text = table(toolsets, {
    NAME: (toolset) => toolset.name,
    VERSION: (toolset) => toolset.version,
    STATE: (toolset) => (toolset.retired ? 'retired' : 'offered'),
    'OPEN CALLS': ({ openCalls }) =>
      openCalls.map(({ version, calls }) => `${calls} on ${version ?? 'an earlier version'}`).join(', ') || '0',
    'LAST SEEN': (toolset) => toolset.seenAt,
    TOOLS: (toolset) => toolset.tools.join(', '),
  });
  print(options, toolsets, text);
}

async function retire(name: string): Promise<void> {
  const admin = await connect('admin');
  await admin.request('DELETE', `/v1/toolsets/${pathSegment(name)}`);
  console.log(`Retired ${name}. "tallyline toolsets restore ${name}" brings it back.`);
}

async function restore(name: string): Promise<void> {
  const admin = await connect('admin');
  await admin.request('POST', `/v1/toolsets/${pathSegment(name)}/restore`, {});
  console.log(`Restored ${name}.`);
}
