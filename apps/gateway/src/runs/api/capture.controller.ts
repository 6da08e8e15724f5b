import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import {
  ApiAcceptedResponse,
  ApiBody,
  ApiConsumes,
  ApiExtraModels,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
  refs,
} from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { AddersToo, BoundKeysToo, Caller, ForUsers } from '../../auth/access.js';
import { pageOf, PageQuery } from '../../http/paging.js';
import { ApiProblems } from '../../http/problem-docs.js';
import { invalidRequest } from '../../http/problem.js';
import { TakesBody } from '../../http/read-body.js';
import type { Principal } from '../../users/principal.js';
import { RunChanges } from '../engine/run-changes.js';
import { captureKeysOf } from '../intake/capture-keys.js';
import { RunIntake } from '../intake/run-intake.js';
import { captureStatusOf, isUnhandled } from '../logic/capture.js';
import { CaptureStore } from '../store/capture-store.js';
import { viewOfRun } from '../views/run-view.js';
import { CapturedText, CapturePage, CaptureReceipt, receiptOf } from './capture.dto.js';
import { ApiIdempotencyKey, RunResponder } from './run-responder.js';
import { CLIENT_CONTEXT_RULE, isClientContext } from './runs.dto.js';

@ApiTags('capture')
@ForUsers()
@Controller('v1/capture')
export class CaptureController {
  constructor(
    private readonly intake: RunIntake,
    private readonly store: CaptureStore,
    private readonly changes: RunChanges,
    private readonly responder: RunResponder,
  ) {}

  @Post()
  @AddersToo()
  @BoundKeysToo()
  @TakesBody('text')
  @ApiOperation({
    summary: 'Add what a piece of text tells of',
    description:
      "Only tools that declare `adds` are offered, and a request for approval waits for 7 days. The query's parameters are the run's `clientContext`.",
  })
  @ApiConsumes('application/json', 'text/plain')
  @ApiExtraModels(CapturedText)
  @ApiBody({ schema: { oneOf: [...refs(CapturedText), { type: 'string', description: 'As `text/plain`.' }] } })
  @ApiIdempotencyKey()
  @ApiOkResponse({ type: CaptureReceipt })
  @ApiAcceptedResponse({ type: CaptureReceipt, description: 'After 25 s, or at once with `Prefer: respond-async`.' })
  @ApiProblems('idempotency_key_reused', 'rate_limited', 'quota_exceeded', 'too_many_at_once', 'overloaded')
  async captureText(
    @Caller() user: Principal,
    @Body() body: CapturedText,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const clientContext = { ...request.query } as Record<string, string>;
    if (!isClientContext(clientContext)) throw invalidRequest(`The query ${CLIENT_CONTEXT_RULE}.`);
    const [text, { sentAt, timeZone }] = [body.text.trim(), body];
    const keys = captureKeysOf(user, { text, sentAt, clientContext }, request.get('idempotency-key'), Date.now());
    const accepted = await this.intake.capture(user, { message: text, sentAt, timeZone, clientContext }, keys);
    const status = captureStatusOf(await this.responder.wait(request, response, accepted));
    response.status(status === 'received' ? 202 : 200).json(receiptOf(status, !accepted.isNew, user.locale));
  }

  @Get()
  @ApiOperation({
    summary: 'List captured text that was not added, newest first',
    description: 'Each is kept for 30 days. What awaits approval is in `GET /v1/approvals`.',
  })
  @ApiOkResponse({ type: CapturePage })
  async listCaptures(@Caller() user: Principal, @Query() { cursor, limit }: PageQuery): Promise<CapturePage> {
    const { rows, nextCursor } = pageOf(await this.store.unhandled(user._id, cursor, limit + 1), limit, ({ id }) => id);
    return { runs: rows.map(viewOfRun), nextCursor };
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Take captured text off that list' })
  @ApiNoContentResponse({ description: 'A resend of it still counts once.' })
  async dismissCapture(@Caller() user: Principal, @Param('id') id: string): Promise<void> {
    const own = await this.intake.ownRun(user, id);
    await this.changes.apply(own, (run) => (isUnhandled(run) ? { ...run, dismissed: true } : run));
  }
}
