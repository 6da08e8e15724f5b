import { createRequire } from 'node:module';
import {
  type CallToolRequest,
  type CallToolResult,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { Inject, Injectable } from '@nestjs/common';
import { isDirect, type ToolEntry, type ToolResult } from '#contracts';
import type { Logger } from '#platform';
import { Catalogue } from '../catalogue/catalogue.js';
import { invalidRequest, problemOf } from '../http/problem.js';
import { callsOf, RunIntake } from '../runs/index.js';
import { LOG } from '../stores/connections.js';
import type { Principal } from '../users/principal.js';
import { McpCalls } from './mcp-calls.js';

const { version } = createRequire(import.meta.url)('tallyline/package.json') as { version: string };

/** In a call's `_meta`, since a client sends the same HTTP headers with every call. */
const IDEMPOTENCY_KEY = 'tallyline/idempotencyKey';

/** The catalogue as MCP tools. Each call is a direct run. */
@Injectable()
export class McpTools {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly intake: RunIntake,
    private readonly calls: McpCalls,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  serverFor(user: Principal, gone: AbortSignal): McpServer {
    const { forModels, briefs } = this.catalogue.offerFor(user);
    const guidance = briefs.flatMap((brief) => brief.guidance || []);
    const currency = forModels.some(({ guide }) => guide?.showCurrency) ? ` Their currency is ${user.currency}.` : '';
    const profile = `The user's time zone is ${user.timeZone} and their locale ${user.locale}.${currency}`;
    const mcp = new McpServer({ name: 'tallyline', version }, { instructions: [...guidance, profile].join('\n\n') });
    // Not `registerTool`, which would check the arguments: the tool's own executor does, and says what to mend.
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler('tools/list', () => ({ tools: forModels.filter(isDirect).map(viewOfTool) }));
    mcp.server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) =>
      viewOfResult(await this.call(user, params, mcpReq, gone).catch((error: unknown) => this.refusalOf(error))),
    );
    return mcp;
  }

  private async call(
    user: Principal,
    params: CallToolRequest['params'],
    request: ServerContext['mcpReq'],
    gone: AbortSignal,
  ): Promise<ToolResult> {
    const key = params._meta?.[IDEMPOTENCY_KEY];
    if (key !== undefined && typeof key !== 'string') throw invalidRequest(`${IDEMPOTENCY_KEY} must be a string.`);
    const accepted = await this.intake.directCall(user, params.name, params.arguments ?? {}, key);
    const run = await this.calls.follow(accepted, request, gone);
    return callsOf(run)[0]!.result ?? this.calls.pendingResult(run);
  }

  /** The client's model reads a result, and never sees a protocol error. The protocol asks for one only here. */
  private refusalOf(error: unknown): ToolResult {
    const { status, code, message } = problemOf(error);
    if (code === 'unknown_tool') throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'There is no such tool.');
    if (status === 500) this.log.error({ err: error }, 'MCP call failed');
    return { success: false, code, message };
  }
}

function viewOfTool({ name, description, parameters, effect, destructive, approval }: ToolEntry): Tool {
  const readOnlyHint = effect === 'read';
  // A direct call is never asked about here, so the client must know to ask.
  const destructiveHint = !readOnlyHint && (destructive || approval);
  return {
    name,
    description,
    inputSchema: { ...parameters, type: 'object' } as Tool['inputSchema'],
    annotations: { readOnlyHint, destructiveHint, idempotentHint: readOnlyHint },
  };
}

function viewOfResult(result: ToolResult): CallToolResult {
  return {
    content: [{ type: 'text', text: JSON.stringify(result) }],
    structuredContent: result,
    isError: !result.success,
  };
}
