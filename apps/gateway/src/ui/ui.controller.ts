import { Controller, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags, getSchemaPath } from '@nestjs/swagger';
import type { UI_MESSAGE_STREAM_HEADERS } from 'ai';
import type { EventSourceMessage } from 'eventsource-encoder';
import type { Request, Response } from 'express';
import { BoundKeysToo, Caller, ForUsers, ReadersToo } from '../auth/access.js';
import { parseField } from '../completions/parse-field.js';
import { PageQuery } from '../http/paging.js';
import { ApiProblems } from '../http/problem-docs.js';
import { TakesBody } from '../http/read-body.js';
import { goneSignal, sendEvents } from '../http/send-events.js';
import { Shares } from '../limits/shares.js';
import { type Accepted, isSettled, RunFollower } from '../runs/index.js';
import type { Principal } from '../users/principal.js';
import { isRunOf } from './history.js';
import { hasOutcome, MessageWriter } from './message-writer.js';
import { metadataOf } from './parts.js';
import { readTurn, type ToolPart } from './read-request.js';
import { UiChats } from './ui-chats.js';
import { type Chunk, UI_WIRE } from './wire.js';

const PROTOCOL: keyof typeof UI_MESSAGE_STREAM_HEADERS = 'x-vercel-ai-ui-message-stream';
const BROKEN_OFF = 'The answer was interrupted. Resume it or regenerate it: nothing is done twice.';

const ref = (name: keyof typeof UI_WIRE): { $ref: string } => ({ $ref: getSchemaPath(name) });

const ApiUiStream = (): MethodDecorator =>
  ApiOkResponse({
    description: "One assistant message as the AI SDK's UI message stream, and then `[DONE]`.",
    content: { 'text/event-stream': { schema: ref('UiMessageChunk') } },
  });

@ApiTags('ui')
@ForUsers()
@BoundKeysToo()
@Controller('v1/ui/chat')
export class UiController {
  constructor(
    private readonly chats: UiChats,
    private readonly follower: RunFollower,
    private readonly shares: Shares,
  ) {}

  @Post()
  @TakesBody('history')
  @ReadersToo()
  @ApiOperation({
    summary: "Answer a chat, for the AI SDK's `useChat`",
    description: "A message's id and content are its idempotency key. The run goes on if the connection drops.",
  })
  @ApiBody({ schema: ref('UiChatRequest') })
  @ApiUiStream()
  @ApiProblems(
    'not_found',
    'model_not_found',
    'unknown_agent',
    'rate_limited',
    'quota_exceeded',
    'conversation_busy',
    'too_many_at_once',
    'storage_full',
    'overloaded',
  )
  async sendUiMessage(@Caller() user: Principal, @Req() request: Request, @Res() response: Response): Promise<void> {
    const body = parseField(UI_WIRE.UiChatRequest, request.body ?? {});
    const turn = readTurn(body);
    await this.shares.hold(user._id, 'streams', response);
    const accepted = await this.chats.accept(user, body, turn);
    const { message, assistant } = turn;
    if (!message) return this.stream(response, accepted, assistant!.id, assistant!.calls);
    if (isRunOf(accepted.run, message.id)) return this.stream(response, accepted);
    // A typed yes or no has resumed an earlier run. The rest of that run is a new message, below the answer.
    await this.stream(
      response,
      accepted,
      `${accepted.run.id}-${message.id}`.slice(0, 200),
      assistant?.calls.filter(hasOutcome),
    );
  }

  @Get(':id/messages')
  @ApiOperation({
    summary: "Get a chat's history as UI messages",
    description:
      '`limit` counts turns. The first page holds the latest, in the order of the chat. An unknown chat has none.',
  })
  @ApiOkResponse({ schema: ref('UiMessagePage') })
  listUiMessages(@Caller() user: Principal, @Param('id') id: string, @Query() page: PageQuery): Promise<object> {
    return this.chats.history(user, id, page);
  }

  @Get(':id/stream')
  @ApiOperation({ summary: "Resume a chat's answer, from its start" })
  @ApiUiStream()
  @ApiNoContentResponse({ description: 'Nothing is running.' })
  @ApiProblems('too_many_at_once')
  async resumeUiChat(@Caller() user: Principal, @Param('id') id: string, @Res() response: Response): Promise<void> {
    await this.shares.hold(user._id, 'streams', response);
    const run = await this.chats.toResume(user, id);
    if (run) await this.stream(response, { run, isNew: false });
    else response.status(204).end();
  }

  @Post(':id/stop')
  @HttpCode(204)
  @ReadersToo()
  @ApiOperation({
    summary: "Stop a chat's answer",
    description: 'What was written stays. The stream says so, and ends.',
  })
  @ApiNoContentResponse({ description: 'Nothing is running any more.' })
  stopUiChat(@Caller() user: Principal, @Param('id') id: string): Promise<void> {
    return this.chats.stop(user, id);
  }

  /** `held` are the tool parts that the client has already. */
  private async stream(
    response: Response,
    { run, isNew }: Accepted,
    messageId = run.id,
    held?: ToolPart[],
  ): Promise<void> {
    response.locals.runId = run.id;
    const progress = this.follower.progress(run, { gone: goneSignal(response), isNew });
    const writer = new MessageWriter(held);
    const encoded = (chunk: Chunk): EventSourceMessage => ({ data: JSON.stringify(chunk) });

    async function* events(): AsyncGenerator<EventSourceMessage | null> {
      yield encoded({ type: 'start', messageId, messageMetadata: metadataOf(run) });
      let hasEnded = false;
      for await (const news of progress) {
        if (!news) yield null;
        else if ('event' in news) yield* [...writer.takeEvent(news.event)].map(encoded);
        else {
          yield* [...writer.takeRun(news.run)].map(encoded);
          hasEnded = isSettled(news.run);
        }
      }
      if (!hasEnded) yield encoded({ type: 'error', errorText: BROKEN_OFF });
      yield { data: '[DONE]' };
    }
    await sendEvents(response.setHeader(PROTOCOL, 'v1'), events());
  }
}
