import type { CallToolResult, ContentBlock, Tool } from '@modelcontextprotocol/client';
import { StartupError } from '#platform';
import type { Call, JsonSchema, Outcome, ToolOptions } from '#toolkit';
import { checkerOf } from '#toolkit/hosting';
import type { ServerConfig } from './config.js';

const MAX_TOOLS = 500;
const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 4000;
const MAX_MESSAGE_LENGTH = 500;

export interface BridgedTool {
  source: Tool;
  options: ToolOptions;
}

/** A server's tools as the toolkit declares them. One that cannot be declared is left out, and a warning says why. */
export function bridgedTools(server: ServerConfig, offered: Tool[]): { tools: BridgedTool[]; warnings: string[] } {
  const isMissing = (name: string): boolean => !offered.some((tool) => tool.name === name);
  // The tool that was meant may be there under another name, and would run with no approver.
  const stray = Object.keys(server.approvers).find(isMissing);
  if (stray !== undefined) {
    throw new StartupError(
      `"approvers" names the tool ${stray}, which ${server.name} does not have. Use the server's own name for it, with no prefix.`,
    );
  }
  const warnings = [...(server.only ?? []), ...Object.keys(server.hints)]
    .filter(isMissing)
    .map((name) => `The file names the tool ${name}, which the server does not have.`);
  const tools: BridgedTool[] = [];
  for (const source of offered.filter(({ name }) => server.only?.includes(name) ?? true)) {
    const options = optionsOf(server, source);
    const fault = faultOf(options, tools);
    if (fault) warnings.push(`The tool ${source.name} is left out. ${fault}`);
    else tools.push({ source, options });
  }
  return { tools, warnings };
}

export function optionsOf({ prefix, approvers, hints, timeoutSeconds }: ServerConfig, tool: Tool): ToolOptions {
  // MCP's defaults: a tool that says nothing writes, is not idempotent, and is destructive.
  const { readOnlyHint, idempotentHint, destructiveHint } = { ...tool.annotations, ...hints[tool.name] };
  return {
    // MCP allows dots in a name, and models' providers do not.
    name: prefix + tool.name.replace(/[^\w-]/g, '_'),
    description: (tool.description ?? tool.title ?? tool.name).slice(0, MAX_DESCRIPTION_LENGTH),
    input: tool.inputSchema as JsonSchema,
    ...(readOnlyHint
      ? { effect: 'read' }
      : { effect: 'external', idempotent: idempotentHint === true, destructive: destructiveHint !== false }),
    approver: Object.hasOwn(approvers, tool.name) ? approvers[tool.name] : undefined,
    timeoutMs: timeoutSeconds * 1000,
  };
}

function faultOf({ name, input }: ToolOptions, earlier: BridgedTool[]): string | null {
  if (earlier.length === MAX_TOOLS) return `A server may have ${MAX_TOOLS} tools. Choose some with "only".`;
  if (!name || name.length > MAX_NAME_LENGTH) return `A name has 1 to ${MAX_NAME_LENGTH} characters, with its prefix.`;
  if (earlier.some(({ options }) => options.name === name)) return `Another tool is already named ${name}.`;
  try {
    checkerOf(name, input);
    return null;
  } catch (error) {
    return (error as Error).message;
  }
}

/** The key has the name that Tallyline's own `/mcp` reads. */
export function metaOf({ key, userId, userName, externalId, roles, locale, timeZone }: Call): Record<string, unknown> {
  return {
    'tallyline/idempotencyKey': key,
    'tallyline/user': { id: userId, name: userName, externalId, roles, locale, timeZone },
  };
}

/** `message` is short enough to stand in a reply. A longer text is also given whole. */
export function outcomeOf(
  { content, structuredContent }: CallToolResult,
  otherwise: string,
): Outcome & { text?: string; data?: unknown } {
  const text = content.map(textOf).join('\n').trim();
  const isLong = text.length > MAX_MESSAGE_LENGTH;
  return {
    message: isLong ? `${text.slice(0, MAX_MESSAGE_LENGTH).toWellFormed()}…` : text || otherwise,
    ...(isLong && { text }),
    ...(structuredContent !== undefined && { data: structuredContent }),
  };
}

function textOf(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return block.uri;
  if (block.type === 'resource') return 'text' in block.resource ? block.resource.text : block.resource.uri;
  return `(${block.mimeType} left out)`;
}
