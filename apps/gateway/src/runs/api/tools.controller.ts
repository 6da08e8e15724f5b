import { Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import { ApiBody, ApiOkResponse, ApiOperation, ApiProperty, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { type Args, type Failure, isDirect, type JsonSchema } from '#contracts';
import { Agents } from '../../agents/agents.js';
import { BoundKeysToo, Caller, ForUsers, ReadersToo } from '../../auth/access.js';
import { Catalogue, type CataloguedTool } from '../../catalogue/catalogue.js';
import { ApiProblems } from '../../http/problem-docs.js';
import { Problem } from '../../http/problem.js';
import type { Principal } from '../../users/principal.js';
import { RunIntake } from '../intake/run-intake.js';
import { callsOf } from '../logic/run.js';
import { RESULT_REF } from '../views/run-view.js';
import { ApiIdempotencyKey, ApiMayAnswerLater, RunResponder } from './run-responder.js';

/** Any other refusal is a 422. */
const STATUS_BY_CODE = new Map([
  ['forbidden', 403],
  ['not_found', 404],
  ['unknown_tool', 404],
  ['conflict', 409],
  ['cancelled', 409],
  ['tool_failed', 502],
  ['timed_out', 504],
  ['outcome_unknown', 504],
]);

class ToolView {
  @ApiProperty() name!: string;
  @ApiProperty() description!: string;
  @ApiProperty({ type: 'object', additionalProperties: true, description: 'JSON Schema.' }) parameters!: JsonSchema;
  @ApiProperty() toolset!: string;
  @ApiProperty({ enum: ['read', 'write'] }) effect!: 'read' | 'write';
  @ApiProperty() destructive!: boolean;
  @ApiProperty({ description: "A model's call may need the user's consent." }) approval!: boolean;
  @ApiPropertyOptional({ description: 'Every call waits for another user, who has this role.' }) approver?: string;
  @ApiProperty({ description: 'False for a tool that models do not see.' }) offered!: boolean;

  @ApiPropertyOptional({ description: 'Its effect lies in another system, so its outcome may stay unknown.' })
  external?: boolean;

  @ApiPropertyOptional({
    type: [String],
    description: 'More arguments, which only a direct call may give. They are not stored.',
  })
  secrets?: string[];
}

class ToolList {
  @ApiProperty({ type: [ToolView] }) tools!: ToolView[];
}

@ApiTags('tools')
@ForUsers()
@Controller('v1/tools')
export class ToolsController {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly agents: Agents,
    private readonly intake: RunIntake,
    private readonly responder: RunResponder,
  ) {}

  @Get()
  @BoundKeysToo()
  @ApiOperation({ summary: "List the caller's tools, as executors announced them" })
  @ApiOkResponse({ type: ToolList })
  async listTools(@Caller() user: Principal): Promise<ToolList> {
    const { tools } = this.catalogue.offerFor({ ...user, agent: await this.agents.boundTo(user) });
    return { tools: [...tools.values()].filter(isDirect).map(viewOfTool) };
  }

  @Post(':name')
  @ReadersToo()
  @ApiOperation({
    summary: 'Call a tool with no model',
    description:
      'It needs no consent, but waits for an approver if its tool has one. A result that is no success comes as a problem with its `code`.',
  })
  @ApiBody({ required: false, schema: { type: 'object', additionalProperties: true } })
  @ApiIdempotencyKey()
  @ApiMayAnswerLater()
  @ApiOkResponse({ description: "The tool's result.", schema: RESULT_REF })
  @ApiProblems(
    'unknown_tool',
    'conflict',
    'cancelled',
    'invalid_arguments',
    'idempotency_key_reused',
    'rate_limited',
    'too_many_at_once',
    'tool_failed',
    'overloaded',
    'timed_out',
    'outcome_unknown',
  )
  async callTool(
    @Caller() user: Principal,
    @Param('name') name: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const accepted = await this.intake.directCall(
      user,
      name,
      (request.body ?? {}) as Args,
      request.get('idempotency-key'),
    );
    const run = await this.responder.wait(request, response, accepted);
    const { result } = callsOf(run)[0]!;
    if (!result) return this.responder.send(response, run, false);
    if (!result.success) throw problemFrom(result, run.id);
    response.status(200).json(result);
  }
}

function viewOfTool(tool: CataloguedTool): ToolView {
  const {
    name,
    description,
    parameters,
    toolset,
    effect,
    destructive,
    approval,
    approver,
    offered,
    external,
    secrets,
  } = tool;
  return {
    name,
    description,
    parameters,
    toolset,
    effect,
    destructive,
    approval,
    approver,
    offered,
    external,
    secrets,
  };
}

function problemFrom({ code, httpStatus, ...fields }: Failure, runId: string): Problem {
  // A refusal's fields are the tool's own, and must not pass a refusal off as a success.
  const own = Number.isInteger(httpStatus) && httpStatus! >= 400 && httpStatus! < 500 ? httpStatus : undefined;
  return new Problem(own ?? STATUS_BY_CODE.get(code) ?? 422, code, fields.message, { fields: { ...fields, runId } });
}
