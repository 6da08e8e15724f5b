import { Body, Controller, Get, Param, Post, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { BoundKeysToo, Caller, ForUsers, ReadersToo } from '../../auth/access.js';
import { ApiProblems } from '../../http/problem-docs.js';
import { invalidRequest, mayOnlyRead, notFound } from '../../http/problem.js';
import { goneSignal } from '../../http/send-events.js';
import { bindingOf, type Principal } from '../../users/principal.js';
import { RunChanges } from '../engine/run-changes.js';
import { RunFollower } from '../events/run-follower.js';
import { RunAnswers } from '../intake/run-answers.js';
import { RunIntake } from '../intake/run-intake.js';
import { callsWithJobs, type Run } from '../logic/run.js';
import { ConversationStore } from '../store/conversation-store.js';
import { EVENT_STREAM } from '../views/event-schema.js';
import { ApprovalStates, RunView, viewForApprover, viewOfRun } from '../views/run-view.js';
import { ApiAnswersWithRun, ApiIdempotencyKey, RunResponder } from './run-responder.js';
import { ApprovalDecision, NewRun } from './runs.dto.js';

/** How long a cancel waits to hear whether a write that was already out has landed. */
const SETTLE_WAIT_MS = 2000;

@ApiTags('runs')
@ForUsers()
@Controller('v1/runs')
export class RunsController {
  constructor(
    private readonly intake: RunIntake,
    private readonly answers: RunAnswers,
    private readonly changes: RunChanges,
    private readonly follower: RunFollower,
    private readonly responder: RunResponder,
    private readonly conversations: ConversationStore,
  ) {}

  @Post()
  @BoundKeysToo()
  @ReadersToo()
  @ApiOperation({
    summary: 'Answer one message',
    description: 'A plain yes or no to a run that awaits approval resumes that run, and gives it.',
  })
  @ApiIdempotencyKey()
  @ApiAnswersWithRun()
  @ApiProblems(
    'not_found',
    'unknown_model',
    'unknown_agent',
    'idempotency_key_reused',
    'rate_limited',
    'quota_exceeded',
    'conversation_busy',
    'too_many_at_once',
    'overloaded',
  )
  async createRun(
    @Caller() user: Principal,
    @Body() body: NewRun,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    await this.responder.admit(user._id, request, response);
    await this.responder.respond(
      request,
      response,
      await this.intake.message(await this.senderOf(user, body), body, request.get('idempotency-key')),
    );
  }

  @Get(':id')
  @BoundKeysToo()
  @ApiOperation({ summary: 'Get a run' })
  @ApiOkResponse({ type: RunView })
  async getRun(@Caller() user: Principal, @Param('id') id: string): Promise<RunView> {
    return viewOfRun(await this.intake.ownRun(user, id));
  }

  @Get(':id/events')
  @BoundKeysToo()
  @ApiOperation({ summary: "Stream a run's events" })
  @ApiHeader({ name: 'Last-Event-ID', required: false })
  @ApiOkResponse({ description: 'Server-sent events. The last is `run`.', content: EVENT_STREAM })
  @ApiProblems('too_many_at_once')
  async getRunEvents(
    @Caller() user: Principal,
    @Param('id') id: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    await this.responder.admit(user._id, request, response, true);
    await this.responder.stream(request, response, await this.intake.ownRun(user, id));
  }

  @Post(':id/cancel')
  @BoundKeysToo()
  @ReadersToo()
  @ApiOperation({ summary: 'Stop a run', description: 'What was written stays, and the run shows it.' })
  @ApiOkResponse({ type: RunView })
  async cancelRun(@Caller() user: Principal, @Param('id') id: string, @Res() response: Response): Promise<void> {
    const own = await this.intake.ownRun(user, id);
    if (user.readOnly && !own.readOnly) throw mayOnlyRead();
    const run = await this.changes.cancel(own);
    if (!run) throw notFound('run');
    const until = (current: Run): boolean => callsWithJobs(current).length === 0;
    this.responder.send(
      response,
      await this.follower.wait(run, { gone: goneSignal(response), waitMs: SETTLE_WAIT_MS, until }),
    );
  }

  @Post(':id/approvals')
  @BoundKeysToo()
  @ApiOperation({
    summary: 'Approve, approve with edited arguments, or decline',
    description:
      "A repeat is harmless. Send `toolCallId` or a key, so that a late one cannot answer a later request. An approver of another user's call gets only its state, at once.",
  })
  @ApiIdempotencyKey()
  @ApiProblems('too_many_at_once', 'idempotency_key_reused', 'conflict')
  @ApiAnswersWithRun(ApprovalStates)
  async decideApproval(
    @Caller() user: Principal,
    @Param('id') id: string,
    @Body() decision: ApprovalDecision,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    await this.responder.admit(user._id, request, response);
    const accepted = await this.answers.decide(user, id, decision, request.get('idempotency-key'));
    if (accepted.run.userId === user._id) await this.responder.respond(request, response, accepted);
    else response.status(200).json(viewForApprover(user, accepted.run));
  }

  /** A backend's run is bound as a token's would be, so that the user's own token can follow it and approve. */
  private async senderOf(user: Principal, { agent, context, conversationId }: NewRun): Promise<Principal> {
    if (!user.viaAdmin) {
      if (context) throw invalidRequest('context comes from the key or token, and a client cannot set it.');
      return user;
    }
    if (conversationId == null || context) return { ...user, binding: bindingOf(user, { agent, context }) };
    const binding = (await this.conversations.lastIn(user, conversationId))?.binding;
    if (binding && binding.tenant !== user.tenant) throw notFound('conversation');
    return { ...user, binding };
  }
}
