import { Controller, Get, Inject, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Job } from 'bullmq';
import type { Response } from 'express';
import type { SharedDatabase } from '#platform';
import { ForAdmin } from '../auth/access.js';
import { Metrics, RunQueues, Runs } from '../runs/index.js';
import { SHARED } from '../stores/connections.js';

/** The job at the front may not be the oldest, since `settle` jobs jump the queue. */
const JOBS_LOOKED_AT = 100;

@ApiTags('health')
@ForAdmin()
@Controller('metrics')
export class MetricsController {
  constructor(
    private readonly metrics: Metrics,
    private readonly queues: RunQueues,
    private readonly runs: Runs,
    @Inject(SHARED) private readonly shared: SharedDatabase,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Prometheus metrics' })
  @ApiOkResponse({ description: 'In the text format.', content: { 'text/plain': { schema: { type: 'string' } } } })
  async getMetrics(@Res() response: Response): Promise<void> {
    // In an outage the other metrics matter most, so the gauges keep their last values.
    await Promise.allSettled([
      this.measureQueues(),
      this.measureOwedWork(),
      this.runs.countUnderWay().then((count) => this.metrics.openRuns.set(count)),
    ]);
    response.type(this.metrics.registry.contentType).send(await this.metrics.registry.metrics());
  }

  /** Every toolset gets a value, even zero, since an autoscaler takes a missing one for a fault. */
  private async measureOwedWork(): Promise<void> {
    const [toolsets, due, unknown] = await Promise.all([
      this.shared.toolsets.find({}, { projection: { outboxWaiting: 1 } }).toArray(),
      this.countAttempts({ dueAt: { $exists: true } }),
      this.countAttempts({ unknownAt: { $lte: new Date() } }),
    ]);
    for (const { _id: toolset, outboxWaiting = 0 } of toolsets) {
      this.metrics.owedRetries.set({ toolset, kind: 'external' }, due.get(toolset) ?? 0);
      this.metrics.owedRetries.set({ toolset, kind: 'outbox' }, outboxWaiting);
      this.metrics.unknownOutcomes.set({ toolset }, unknown.get(toolset) ?? 0);
    }
  }

  private async countAttempts(filter: object): Promise<Map<string, number>> {
    const stages = [{ $match: filter }, { $sortByCount: '$toolset' }];
    const counts = await this.shared.attempts.aggregate<{ _id: string; count: number }>(stages).toArray();
    return new Map(counts.map(({ _id, count }) => [_id, count]));
  }

  private async measureQueues(): Promise<void> {
    for (const queue of [this.queues.steps, ...this.queues.ofAllToolsets]) {
      const counts = await queue.getJobCounts('waiting', 'active', 'delayed', 'waiting-children', 'failed');
      for (const [state, count] of Object.entries(counts))
        this.metrics.queueJobs.set({ queue: queue.name, state }, count);
      const next: (Job | undefined)[] = await queue.getJobs(['waiting'], 0, JOBS_LOOKED_AT - 1, true);
      const now = Date.now();
      const ages = next.map((job) => now - (job?.timestamp ?? now));
      this.metrics.queueAge.set({ queue: queue.name }, Math.max(0, ...ages) / 1000);
    }
  }
}
