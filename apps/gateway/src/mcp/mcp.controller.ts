import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { All, Controller, Inject, Post, Req, Res } from '@nestjs/common';
import {
  ApiAcceptedResponse,
  ApiBody,
  ApiExcludeEndpoint,
  ApiOkResponse,
  ApiOperation,
  ApiResponse,
  ApiTags,
} from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Caller, ForUsers, ReadersToo } from '../auth/access.js';
import { forbidden, Problem } from '../http/problem.js';
import { goneSignal } from '../http/send-events.js';
import { SETTINGS, type Settings } from '../settings.js';
import type { Principal } from '../users/principal.js';
import { McpTools } from './mcp-tools.js';

const JSON_RPC = {
  schema: {
    type: 'object',
    required: ['jsonrpc'],
    properties: { jsonrpc: { type: 'string', enum: ['2.0'] } },
    additionalProperties: true,
  },
};

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

const REFUSED = { description: 'A JSON-RPC error.', content: { 'application/json': JSON_RPC } };

/** Each request gets a server of its own and there are no sessions, so any gateway can answer any request. */
@ApiTags('mcp')
@ForUsers()
@ReadersToo()
@Controller('mcp')
export class McpController {
  constructor(
    private readonly tools: McpTools,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Post()
  @ApiOperation({ summary: "The caller's tools, as an MCP server", description: 'Streamable HTTP, with no sessions.' })
  @ApiBody(JSON_RPC)
  @ApiOkResponse({
    description: 'The JSON-RPC response.',
    content: { 'application/json': JSON_RPC, 'text/event-stream': JSON_RPC },
  })
  @ApiAcceptedResponse({ description: 'It was a notification.' })
  @ApiResponse({ status: 400, ...REFUSED })
  @ApiResponse({ status: 404, ...REFUSED })
  @ApiResponse({ status: 406, ...REFUSED })
  async serveMcp(@Caller() user: Principal, @Req() request: Request, @Res() response: Response): Promise<void> {
    this.requireKnownOrigin(request.get('origin'));
    const gone = goneSignal(response);
    const handler = createMcpHandler(() => this.tools.serverFor(user, gone));
    await toNodeHandler(handler)(request, response, request.body);
  }

  /** Clients try GET for a stream of notices, and take a 405 to mean that there is none. */
  @All()
  @ApiExcludeEndpoint()
  refuseOtherMethods(@Res({ passthrough: true }) response: Response): never {
    response.set('allow', 'POST');
    throw new Problem(405, 'method_not_allowed', 'This MCP server has no sessions. Use Streamable HTTP, with POST.');
  }

  /** The protocol asks for this against DNS rebinding, which makes a foreign page's origin match the `Host` header. */
  private requireKnownOrigin(origin: string | undefined): void {
    const known = this.settings.CORS_ORIGINS;
    if (origin === undefined || known.includes('*') || known.includes(origin)) return;
    if (!LOOPBACK.includes(URL.parse(origin)?.hostname ?? '')) throw forbidden('This Origin is not in CORS_ORIGINS.');
  }
}
