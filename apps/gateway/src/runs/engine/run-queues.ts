import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { type FlowJobNode, FlowProducer, Queue, type QueueOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { type CallJob, type PreviewResult, RUNS_QUEUE, type ToolResult, toolsetQueue } from '#contracts';
import { currentTrace, type Logger, Payloads, queuePrefix, redisKey } from '#platform';
import { Catalogue } from '../../catalogue/catalogue.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { Chores } from '../../stores/chores.js';
import { LOG, REDIS } from '../../stores/connections.js';
import { contextOf } from '../../users/principal.js';
import { callsWithJobs, keyOf, type Run, type RunCall } from '../logic/run.js';
import type { Returned } from '../logic/next-step.js';

export interface StepJob {
  runId: string;
  fencingToken: number;
}

const KEEP_COMPLETED = { age: 3600, count: 1000 };
const KEEP_FAILED = { age: 7 * 86_400, count: 5000 };
const TRIES = { attempts: 3, backoff: { type: 'exponential', delay: 200 } };
/** The sweep ignores a run for 1.5 s after it was stored, so a lease's first renewal comes in time. */
const RENEW_LEASE_MS = 500;
const LEASE_MS = 4000;
const JOB_KINDS = { previewing: 'preview', running: 'call', settling: 'settle' } as const;
const kindOf = ({ state }: RunCall): CallJob['kind'] => JOB_KINDS[state as keyof typeof JOB_KINDS];

// Job ids include the fencing token, because BullMQ leaves a parent waiting for ever if a child's id was used before.
const stepId = (runId: string, fencingToken: number): string => `${runId}-t${fencingToken}`;
const jobId = (call: RunCall, fencingToken: number): string => `${call.id}-t${fencingToken}`;

/** Turns what a stored run is waiting for into jobs. Redis holds nothing that cannot be made again from MongoDB. */
@Injectable()
export class RunQueues implements OnModuleInit {
  private readonly flows: FlowProducer;
  private readonly queues = new Map<string, Queue>();
  /** The Redis key of each first step that this gateway is taking. */
  private readonly leases = new Map<Promise<void>, string>();

  constructor(
    private readonly payloads: Payloads,
    @Inject(REDIS) private readonly redis: Redis,
    private readonly catalogue: Catalogue,
    private readonly chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    this.flows = new FlowProducer(this.options).on('error', (err) => log.debug({ err }, 'queue error'));
  }

  onModuleInit(): void {
    this.chores.onOneGateway('remove old jobs', 60_000, () => this.removeOldJobs());
    this.chores.onEachGateway('renew leases', RENEW_LEASE_MS, () => this.renewLeases());
  }

  get steps(): Queue<StepJob> {
    return this.queue(RUNS_QUEUE);
  }

  ofToolset(toolset: string): Queue {
    return this.queue(toolsetQueue(toolset));
  }

  get ofAllToolsets(): Queue[] {
    return this.catalogue.toolsetNames.map((name) => this.ofToolset(name));
  }

  /** Sends the run's calls as the children of a job that resumes it, or that job alone if no call is out. */
  async send(run: Run): Promise<void> {
    const data: StepJob = { runId: run.id, fencingToken: run.fencingToken };
    const opts = { jobId: stepId(run.id, run.fencingToken), removeOnComplete: true, removeOnFail: true };
    const children = await Promise.all(callsWithJobs(run).map((call) => this.jobOf(run, call)));
    if (children.length === 0) return void (await this.steps.add('step', data, opts));
    await this.flows.add({ name: 'resume', queueName: RUNS_QUEUE, data, opts, children });
  }

  /** Reads the calls' results from `childrenValues`, which BullMQ gives the job that resumes the run. */
  async returnedTo(run: Run, childrenValues: Record<string, ToolResult | PreviewResult>): Promise<Returned> {
    const values = Object.entries(childrenValues);
    const returned: Returned = new Map();
    for (const call of callsWithJobs(run)) {
      const found = values.find(([key]) => key.endsWith(`:${jobId(call, run.fencingToken)}`));
      const job = { key: keyOf(call), kind: kindOf(call) };
      if (found) returned.set(call.id, await this.payloads.unpackResult(job, found[1]));
    }
    return returned;
  }

  /** Removes the jobs that no executor has begun. This only saves work: it is the `settle` job that stops a write. */
  async withdraw(run: Run): Promise<void> {
    const removals = callsWithJobs(run).map((call) =>
      this.ofToolset(call.tool!.toolset).getJob(jobId(call, run.fencingToken)),
    );
    for (const job of await Promise.all(removals))
      if (job && !job.finishedOn) await job.remove().catch(() => undefined);
  }

  /**
   * A new run's first step has no job, so the sweep would think that it was lost. A lease is a short-lived key in Redis
   * which shows that the step is still running. It is first written at the next renewal, so a quick step costs no write.
   * `step` must not reject.
   */
  holdLeaseDuring({ id, fencingToken }: Run, step: Promise<void>): void {
    this.leases.set(step, this.leaseKey(id, fencingToken));
    void step.then(() => this.leases.delete(step));
  }

  async allLeasesReleased(): Promise<void> {
    await Promise.all(this.leases.keys());
  }

  /** The runs whose step is lost: Redis has neither a job for it, waiting or running, nor a lease. */
  async withoutJob<T extends { _id: string; fencingToken: number }>(runs: T[]): Promise<T[]> {
    const exists = await Promise.all(
      runs.map(({ _id, fencingToken }) =>
        this.redis.exists(this.steps.toKey(stepId(_id, fencingToken)), this.leaseKey(_id, fencingToken)),
      ),
    );
    return runs.filter((_run, n) => !exists[n]);
  }

  private leaseKey(runId: string, fencingToken: number): string {
    return redisKey(this.settings, 'lease', runId, String(fencingToken));
  }

  private async renewLeases(): Promise<void> {
    const renewals = this.redis.pipeline();
    for (const key of this.leases.values()) renewals.set(key, 1, 'PX', LEASE_MS);
    await renewals.exec();
  }

  private async jobOf(run: Run, call: RunCall): Promise<FlowJobNode> {
    const { locale, timeZone, currency } = run.context;
    const data: CallJob = {
      kind: kindOf(call),
      key: keyOf(call),
      tool: call.name,
      revision: call.tool!.revision,
      external: call.tool!.external,
      effect: call.tool!.effect,
      args: call.args!,
      hasSecrets: run.hasSecrets,
      context: {
        userId: run.userId,
        userName: run.userName,
        externalId: run.externalId,
        tenant: run.tenant,
        context: contextOf(run.binding),
        binding: run.binding?.id,
        roles: run.roles,
        approvedBy: call.answer?.approved ? call.answer.userId : undefined,
        runId: run.id,
        caller: run.model ? 'model' : 'direct',
        afterResults: run.rounds.length > 1,
        locale,
        timeZone,
        currency,
        now: run.sentAt,
        receivedAt: run.createdAt.toISOString(),
        clientContext: run.clientContext,
      },
      deadline: call.sentAtMs! + this.settings.CALL_DEADLINE_SECONDS * 1000,
      seal: call.previewHash,
      doubted: call.doubt && true,
      approved: call.approval && true,
      otherwise: call.otherwise,
      trace: currentTrace() ?? run.trace,
    };
    const opts = {
      ...TRIES,
      jobId: jobId(call, run.fencingToken),
      removeOnComplete: KEEP_COMPLETED,
      removeOnFail: KEEP_FAILED,
      ignoreDependencyOnFailure: true,
      // A `settle` job goes to the front of the queue, where it is likeliest to stop the write in time.
      lifo: data.kind === 'settle',
    };
    const packed = await this.payloads.packArgs(data);
    return { name: call.name, queueName: toolsetQueue(call.tool!.toolset), data: packed, opts };
  }

  /** BullMQ removes old jobs only when another job ends, so a quiet queue would keep them for ever. */
  private async removeOldJobs(): Promise<void> {
    for (const queue of this.ofAllToolsets) {
      await queue.clean(KEEP_COMPLETED.age * 1000, 0, 'completed');
      await queue.clean(KEEP_FAILED.age * 1000, 0, 'failed');
      // BullMQ's own event stream holds a copy of each result, and nothing here reads it.
      await this.redis.unlink(queue.toKey('events'));
    }
  }

  private queue(name: string): Queue {
    if (!this.queues.has(name)) {
      const queue = new Queue(name, { ...this.options, streams: { events: { maxLen: 100 } } });
      this.queues.set(
        name,
        queue.on('error', (err) => this.log.debug({ err }, 'queue error')),
      );
    }
    return this.queues.get(name)!;
  }

  private get options(): QueueOptions {
    return {
      connection: this.redis,
      prefix: queuePrefix(this.settings),
      skipVersionCheck: true,
      skipWaitingForReady: true,
    };
  }
}
