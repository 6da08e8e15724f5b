import { Inject, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { type Model, Schema } from 'mongoose';
import type { Logger } from '#platform';
import type { SentRequest } from '../../model/index.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { LOG } from '../../stores/connections.js';
import type { Run } from '../logic/run.js';

/** The latest of a run's requests that are shown. */
const MAX_SHOWN = 200;

export interface LoggedRequest extends SentRequest {
  round: number;
  startedAt: Date;
}

interface RequestDocument extends Pick<LoggedRequest, 'round' | 'startedAt'> {
  runId: string;
  /** As JSON text, since it may hold keys that MongoDB refuses. */
  sent: string;
  expiresAt: Date;
}

export const MODEL_REQUEST_MODEL = {
  name: 'ModelRequest',
  collection: 'model_requests',
  schema: new Schema<RequestDocument>(
    { runId: String, round: Number, startedAt: Date, sent: String, expiresAt: { type: Date, expires: 0 } },
    { versionKey: false },
  ).index({ runId: 1, startedAt: 1 }),
};

const withoutPictures = (key: string, value: unknown): unknown => (key === 'image_url' ? '(left out)' : value);

/** What the model was sent and what it answered, kept for as long as `KEEP_MODEL_REQUESTS_SECONDS` asks. */
@Injectable()
export class ModelLog {
  constructor(
    @InjectModel(MODEL_REQUEST_MODEL.name) private readonly requests: Model<RequestDocument>,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  /** Never rejects: a run must not fail for this. */
  async keep(run: Run, request: SentRequest): Promise<void> {
    const keptMs = this.settings.KEEP_MODEL_REQUESTS_SECONDS * 1000;
    // A request is aborted when its run is being deleted, and nothing of it may be stored after that.
    if (keptMs === 0 || request.outcome === 'aborted') return;
    const document = {
      runId: run.id,
      round: run.rounds.length + 1,
      startedAt: new Date(Date.now() - request.ms),
      sent: JSON.stringify(request, withoutPictures),
      expiresAt: new Date(Date.now() + keptMs),
    };
    await this.requests
      .insertOne(document)
      .catch((err: unknown) => this.log.warn({ err }, 'a request to the model was not kept'));
  }

  /** The oldest first. */
  async of(runId: string): Promise<LoggedRequest[]> {
    const found = this.requests
      .find({ runId, expiresAt: { $gt: new Date() } })
      .sort({ startedAt: -1 })
      .limit(MAX_SHOWN);
    return (await found.lean())
      .reverse()
      .map(({ round, startedAt, sent }) => ({ round, startedAt, ...(JSON.parse(sent) as SentRequest) }));
  }

  async remove(runIds: string[]): Promise<void> {
    await this.requests.deleteMany({ runId: { $in: runIds } });
  }
}
