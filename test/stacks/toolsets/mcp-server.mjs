// An MCP server over stdio, or over HTTP where PORT is set. It writes each call to LOG, and reads more tools from EXTRA.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const { PORT, LOG, EXTRA = '' } = process.env;
const inputSchema = { type: 'object', properties: { order: { type: 'string' } } };
const TOOLS = [
  { name: 'about', inputSchema, annotations: { readOnlyHint: true } },
  { name: 'ship', inputSchema },
  { name: 'label', inputSchema, annotations: { idempotentHint: true } },
  { name: 'scrap', inputSchema, annotations: { destructiveHint: true } },
];

/** An order's name says what befalls its first call. */
function carryOut({ name, arguments: { order } = {}, _meta }) {
  const isFirst = !(existsSync(LOG) && readFileSync(LOG, 'utf8').includes(`"${order}"`));
  appendFileSync(LOG, `${JSON.stringify({ name, order, _meta })}\n`);
  if (isFirst && order?.startsWith('crash')) process.exit(1);
  if (isFirst && order?.startsWith('freeze')) process.kill(process.pid, 'SIGSTOP');
  if (order?.startsWith('huge')) return { content: [{ type: 'text', text: 'x'.repeat(11_000_000) }] };
  if (order?.startsWith('error')) return { isError: true, content: [{ type: 'text', text: 'The van broke down.' }] };
  return { content: [{ type: 'text', text: `${name} ${order}` }], structuredContent: { env: process.env } };
}

/** Reports its progress until it is cancelled, and writes that down. */
async function linger({ arguments: { order }, _meta: { progressToken } }, { signal, notify }) {
  for (let progress = 1; !signal.aborted; progress++, await sleep(100)) {
    await notify({ method: 'notifications/progress', params: { progressToken, progress, message: order } });
  }
  appendFileSync(LOG, `${JSON.stringify({ order, cancelled: true })}\n`);
  return { content: [] };
}

function newServer() {
  const mcp = new McpServer({ name: 'depot', version: '1' });
  const extra = () => (existsSync(EXTRA) ? JSON.parse(readFileSync(EXTRA, 'utf8')) : []);
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: [...TOOLS, ...extra()] }));
  mcp.server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
    const result = carryOut(params);
    return params.arguments?.order?.startsWith('linger') ? linger(params, mcpReq) : result;
  });
  return mcp;
}

if (PORT) createServer(toNodeHandler(createMcpHandler(newServer))).listen(Number(PORT), '127.0.0.1');
else await newServer().connect(new StdioServerTransport());
