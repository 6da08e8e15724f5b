import { Injectable } from '@nestjs/common';
import { notFound } from '../../http/problem.js';
import { ModelLog } from '../asking/model-log.js';
import { RunStore } from '../store/run-store.js';
import { type Inspection, inspectionOf } from '../views/inspection-view.js';

/** Any user's run, for the admin API and for Bull Board's links. */
@Injectable()
export class RunInspector {
  constructor(
    private readonly store: RunStore,
    private readonly modelLog: ModelLog,
  ) {}

  async inspect(id: string): Promise<Inspection> {
    const run = await this.store.find(id);
    if (!run) throw notFound('run');
    return inspectionOf(run, await this.modelLog.of(id));
  }
}
