import { applyDecorators, Injectable, type Type } from '@nestjs/common';
import { ApiAcceptedResponse, ApiExtraModels, ApiHeader, ApiOkResponse, refs } from '@nestjs/swagger';
import type { EventSourceMessage } from 'eventsource-encoder';
import type { Request, Response } from 'express';
import { invalidRequest } from '../../http/problem.js';
import { goneSignal, sendEvents } from '../../http/send-events.js';
import { Shares } from '../../limits/shares.js';
import { RunFollower } from '../events/run-follower.js';
import type { Accepted } from '../intake/admission.js';
import { isSettled, type Run } from '../logic/run.js';
import { EVENT_STREAM } from '../views/event-schema.js';
import { RunView, viewOfRun } from '../views/run-view.js';

export const ApiIdempotencyKey = (): MethodDecorator =>
  ApiHeader({
    name: 'Idempotency-Key',
    required: false,
    description: 'The same key and body give the first answer. Another body gives 422.',
  });

export const ApiMayAnswerLater = (): MethodDecorator =>
  applyDecorators(
    ApiHeader({ name: 'Prefer', required: false, description: '`respond-async` answers 202 at once.' }),
    ApiAcceptedResponse({
      type: RunView,
      description: 'The run as it stands, after 25 s or at once. Follow it by its id.',
      headers: { Location: { description: "The run's path.", schema: { type: 'string' } } },
    }),
  );

/** `others` are what the route may answer in place of the run. */
export const ApiAnswersWithRun = (...others: Type[]): MethodDecorator =>
  applyDecorators(
    ApiExtraModels(RunView, ...others),
    ApiMayAnswerLater(),
    ApiOkResponse({
      description: 'The run, once it has finished or awaits approval. With `Accept: text/event-stream`, its events.',
      content: {
        'application/json': { schema: others.length > 0 ? { oneOf: refs(RunView, ...others) } : refs(RunView)[0] },
        ...EVENT_STREAM,
      },
    }),
  );

/** Answers a request with a run: at once, when it settles, or as a stream, as the client asks. */
@Injectable()
export class RunResponder {
  constructor(
    private readonly follower: RunFollower,
    private readonly shares: Shares,
  ) {}

  /** Call it before anything is stored, since a request that is refused must have done nothing. */
  async admit(userId: string, request: Request, response: Response, streams = wantsStream(request)): Promise<void> {
    lastEventIdOf(request);
    if (streams) await this.shares.hold(userId, 'streams', response);
  }

  async respond(request: Request, response: Response, accepted: Accepted): Promise<void> {
    if (wantsStream(request)) return this.stream(request, response, accepted.run);
    this.send(response, await this.wait(request, response, accepted));
  }

  wait(request: Request, response: Response, { run, isNew }: Accepted): Promise<Run> {
    response.locals.runId = run.id;
    const waitMs = /\brespond-async\b/i.test(request.get('prefer') ?? '') ? 0 : undefined;
    return this.follower.wait(run, { gone: goneSignal(response), isNew, waitMs });
  }

  send(response: Response, run: Run, isAnswer = isSettled(run)): void {
    if (!isAnswer) response.status(202).location(`/v1/runs/${run.id}`);
    else response.status(200);
    response.json(viewOfRun(run));
  }

  async stream(request: Request, response: Response, run: Run): Promise<void> {
    response.locals.runId = run.id;
    const events = this.follower.events(run, { gone: goneSignal(response), lastEventId: lastEventIdOf(request) });
    const asMessages = async function* (): AsyncGenerator<EventSourceMessage | null> {
      for await (const event of events) yield event && { ...event, data: JSON.stringify(event.data) };
    };
    await sendEvents(response, asMessages());
  }
}

const wantsStream = ({ headers }: Request): boolean => Boolean(headers.accept?.includes('text/event-stream'));

function lastEventIdOf(request: Request): string | undefined {
  const id = request.get('last-event-id') || undefined;
  if (id && !/^\d{1,15}(-\d{1,15})?$/.test(id))
    throw invalidRequest("Last-Event-ID must be the id of one of this run's events.");
  return id;
}
