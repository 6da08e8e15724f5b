import { Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import { ApiBody, ApiOkResponse, ApiOperation, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { BoundKeysToo, Caller, ForUsers, ReadersToo } from '../auth/access.js';
import { ApiProblems } from '../http/problem-docs.js';
import { TakesBody } from '../http/read-body.js';
import { goneSignal } from '../http/send-events.js';
import { Shares } from '../limits/shares.js';
import { ApiIdempotencyKey } from '../runs/index.js';
import type { Principal } from '../users/principal.js';
import { ChatRuns } from './chat-runs.js';
import { ChatModels, DEFAULT_NAME, viewOfModel } from './models.js';
import { readChat, readRequest, readToolResults } from './read-chat.js';
import { headOf, sendStream, sendWhole } from './send-completion.js';
import type { Wire } from './wire.js';

const ref = (name: keyof Wire): { $ref: string } => ({ $ref: getSchemaPath(name) });

@ApiTags('completions')
@ForUsers()
@Controller('v1')
export class CompletionsController {
  constructor(
    private readonly runs: ChatRuns,
    private readonly shares: Shares,
    private readonly models: ChatModels,
  ) {}

  @Post('chat/completions')
  @BoundKeysToo()
  @TakesBody('pictures')
  @ReadersToo()
  @ApiOperation({
    summary: 'Answer a chat, as an OpenAI-compatible model',
    description: 'The same user and messages within a few minutes give the same run, if it wrote.',
  })
  @ApiIdempotencyKey()
  @ApiBody({ schema: ref('ChatRequest') })
  @ApiOkResponse({
    description: 'The reply. With `stream`, its chunks and then `[DONE]`, or an error in their place.',
    content: {
      'application/json': { schema: ref('ChatCompletion') },
      'text/event-stream': { schema: { oneOf: [ref('ChatChunk'), ref('ChatError')] } },
    },
  })
  @ApiProblems(
    'model_not_found',
    'not_found',
    'idempotency_key_reused',
    'rate_limited',
    'too_many_at_once',
    'quota_exceeded',
    'model_unavailable',
    'overloaded',
  )
  async createChatCompletion(
    @Caller() user: Principal,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const body = readRequest(request.body);
    const { model = DEFAULT_NAME, stream, stream_options: options } = body;
    const choice = await this.models.choose(user, model);
    if (stream) await this.shares.hold(user._id, 'streams', response);
    const results = readToolResults(body);
    const accepted = results
      ? await this.runs.takeResults(user, results)
      : await this.runs.accept(user, readChat(body), choice, request.get('idempotency-key'));
    response.locals.runId = accepted.run.id;
    const head = headOf(accepted.run, model);
    const gone = goneSignal(response);
    const settled = this.runs.settled(accepted, gone);
    if (!stream) return sendWhole(response, head, settled);
    const text = this.runs.textAsWritten(accepted.run, gone);
    await sendStream(response, head, { text, settled }, Boolean(options?.include_usage));
  }

  @Get('models')
  @BoundKeysToo()
  @ApiOperation({ summary: 'List the model names that a chat may use' })
  @ApiOkResponse({ schema: ref('ChatModelList') })
  async listModels(@Caller() user: Principal): Promise<Wire['ChatModelList']> {
    return { object: 'list', data: (await this.models.names(user)).map(viewOfModel) };
  }

  @Get('models/:id')
  @BoundKeysToo()
  @ApiOperation({ summary: 'Get a model' })
  @ApiOkResponse({ schema: ref('ChatModel') })
  @ApiProblems('model_not_found')
  async getModel(@Caller() user: Principal, @Param('id') id: string): Promise<Wire['ChatModel']> {
    await this.models.choose(user, id);
    return viewOfModel(user.binding?.agent ?? id);
  }
}
