import { Command } from 'commander';
import { joinRunningStack } from '../start/running-stack.js';

const HELP = `
FILE has the shape that MCP clients use:
  {"mcpServers": {"shop": {"url": "http://127.0.0.1:8000/mcp"}, "files": {"command": "npx", "args": ["…"]}}}

It joins the "tallyline start" that is running on DATA_DIR, unless MONGO_URL and REDIS_URL are set.`;

export function bridgeCommand(): Command {
  return new Command('bridge')
    .summary('serve the tools of MCP servers')
    .description('Runs an executor for MCP servers, each as a toolset.')
    .argument('<file>', 'a JSON file that lists the servers')
    .addHelpText('after', HELP)
    .action(async (file: string) => {
      await joinRunningStack();
      await (await import('./bridge.js')).runBridge(file);
    });
}
