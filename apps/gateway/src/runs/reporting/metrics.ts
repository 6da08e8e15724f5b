import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Usage } from '../../model/index.js';
import { callsOf, callsWithJobs, isFinished, type Run } from '../logic/run.js';
import { isDegraded } from '../logic/wording.js';

const buckets = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];

/** Counters and histograms are this gateway's own. Gauges describe the whole system, and every gateway has the same. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();
  readonly modelSeconds = this.histogram('model_request_seconds', 'Requests to the model.', ['model', 'outcome']);
  readonly queueJobs = this.gauge('queue_jobs', 'Queue depth.', ['queue', 'state']);
  readonly queueAge = this.gauge('queue_oldest_waiting_seconds', 'The age of the oldest waiting job.', ['queue']);
  readonly openRuns = this.gauge('open_runs', 'Runs that are queued or running.', []);
  readonly owedRetries = this.gauge('owed_retries', 'Work that needs an executor and has no job.', ['toolset', 'kind']);
  readonly unknownOutcomes = this.gauge('unknown_outcomes', 'External calls whose outcome is unknown.', ['toolset']);
  private readonly runs = this.counter('runs_total', 'Runs that finished.', ['kind', 'status']);
  private readonly runSeconds = this.histogram('run_seconds', 'From storing a run to finishing it.', ['kind']);
  private readonly toolSeconds = this.histogram('tool_call_seconds', 'From sending a call to having its result.', [
    'tool',
    'outcome',
  ]);
  private readonly tokens = this.counter('tokens_total', 'Tokens, as the provider counted them.', ['model', 'type']);
  private readonly cachedTokens = this.counter('cached_tokens_total', 'Prompt tokens read from a cache.', ['model']);

  constructor() {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  countTokens(model: string, { promptTokens, cachedTokens = 0, completionTokens }: Usage): void {
    this.tokens.inc({ model, type: 'prompt' }, promptTokens);
    this.cachedTokens.inc({ model }, cachedTokens);
    this.tokens.inc({ model, type: 'completion' }, completionTokens);
  }

  observeRun(before: Run, after: Run): void {
    const savedAtMs = after.updatedAt.getTime();
    for (const { id, name, state, sentAtMs } of callsWithJobs(before)) {
      const call = callsOf(after).find((each) => each.id === id);
      if (state === 'previewing' || call?.state !== 'done') continue;
      this.toolSeconds.observe(
        { tool: name, outcome: call.result!.success ? 'success' : 'failure' },
        ((call.returnedAtMs ?? savedAtMs) - sentAtMs!) / 1000,
      );
    }
    if (isFinished(before) || !isFinished(after)) return;
    const kind = after.model ? 'message' : 'direct';
    this.runs.inc({ kind, status: isDegraded(after) ? 'degraded' : after.status });
    this.runSeconds.observe({ kind }, (savedAtMs - after.createdAt.getTime()) / 1000);
  }

  private counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `tallyline_${name}`, help, labelNames, registers: [this.registry] });
  }

  private gauge(name: string, help: string, labelNames: string[]): Gauge {
    return new Gauge({ name: `tallyline_${name}`, help, labelNames, registers: [this.registry] });
  }

  private histogram(name: string, help: string, labelNames: string[]): Histogram {
    return new Histogram({ name: `tallyline_${name}`, help, labelNames, buckets, registers: [this.registry] });
  }
}
