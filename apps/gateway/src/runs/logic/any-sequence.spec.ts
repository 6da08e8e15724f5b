import fc from 'fast-check';
import { failure, type ToolResult } from '#contracts';
import { EventFilter } from '../events/run-follower.js';
import { documentOf, updateOf } from '../store/run.schema.js';
import { eventsBetween } from '../views/events-between.js';
import { answered, calling, DONE, FAILING, PREVIEW, type Proposed, RULES, saying, started } from '../testing/runs.js';
import { decisionOn } from './approvals.js';
import { takeClientResults } from './client-tools.js';
import { cancel, enforceDeadline } from './end-run.js';
import { nextStep, type Returned, takeResults } from './next-step.js';
import {
  type RunCall,
  callsAsking,
  callsOf,
  callsWithJobs,
  isClientCall,
  isFinished,
  isSettled,
  type Run,
} from './run.js';
import { makeWay } from './conversation-order.js';

/** `vanishes` is a job that ends with no result, though its write was made. */
type Fate = 'works' | 'refuses' | 'fails' | 'vanishes';

const asJson = (value: object) => JSON.parse(JSON.stringify(value));

/** One run, and a toolset that keeps receipts as a real one does. Every change is checked as it is made. */
class World {
  run = started();
  rules = RULES;
  stored = asJson(documentOf(this.run, RULES));
  readonly receipts = new Map<string, ToolResult>();
  readonly approved = new Set<string>();
  readonly sentWrites = new Set<string>();
  readonly log = eventsBetween(null, this.run);

  change(after: Run): void {
    const before = this.run;
    if (after === before) return;
    this.run = after;
    this.log.push(...eventsBetween(before, after));
    for (const { id, tool, state } of callsOf(after))
      if (state === 'running' && tool!.effect === 'write') this.sentWrites.add(id);
    checkChange(before, after);
    // A change that altered the run in place would be missing here.
    const { $set, $unset } = updateOf(before, after, RULES);
    Object.assign(this.stored, asJson($set));
    for (const field in $unset) delete this.stored[field];
    expect(this.stored).toEqual(asJson(documentOf(after, RULES)));
    for (const call of callsOf(after))
      if (call.state === 'running' && call.approval) expect(this.approved).toContain(call.id);
  }

  /** Any write that was ever sent may reach an executor at any time. */
  deliverLate(): void {
    for (const id of this.sentWrites) this.commit(id, DONE);
  }

  work(fate: Fate): void {
    const jobs = callsWithJobs(this.run);
    if (jobs.length === 0) return;
    const results = jobs.map((call) => [call.id, fate === 'fails' ? undefined : this.carryOut(call, fate)] as const);
    const returned = new Map(results.filter(([, result]) => result && fate !== 'vanishes')) as Returned;
    this.change(takeResults(this.run, returned, this.rules));
  }

  decide(approve: boolean, pick: number | undefined): void {
    const asking = callsAsking(this.run).map(({ id }) => id);
    const toolCallId = pick === undefined ? undefined : asking[pick % asking.length];
    if (approve) for (const id of toolCallId ? [toolCallId] : asking) this.approved.add(id);
    this.change(decisionOn(this.run, { approve, toolCallId })(this.run, this.rules));
  }

  /** The client sends a result for one call, or for all, whether or not it was handed them. */
  answerAsClient(pick?: number): void {
    const calls = callsOf(this.run);
    const chosen = calls.filter((_call, n) => pick === undefined || n === pick % calls.length);
    this.change(takeClientResults(new Map(chosen.map(({ id }) => [id, { output: 'Here.' }])))(this.run, this.rules));
  }

  /** With no more faults, whatever the run waits for comes. */
  calmDown(): void {
    for (let steps = 0; nextStep(this.run).kind !== 'nothing'; steps++) {
      expect(steps).toBeLessThan(30);
      this.work('works');
      this.decide(true, undefined);
      this.answerAsClient();
      this.change(answered(this.run, saying('The end.'), this.rules));
    }
  }

  private carryOut({ id, state, tool, otherwise }: RunCall, fate: Fate) {
    const result = fate === 'refuses' ? failure('not_found', 'Not there.') : DONE;
    if (state === 'previewing') return result.success ? PREVIEW : result;
    return tool!.effect === 'read' ? result : this.commit(id, state === 'settling' ? otherwise! : result);
  }

  private commit(id: string, result: ToolResult): ToolResult {
    if (!this.receipts.has(id)) this.receipts.set(id, result);
    return this.receipts.get(id)!;
  }
}

function checkChange(before: Run, after: Run): void {
  const calls = callsOf(after);
  if (isFinished(before)) expect([after.status, calls.length]).toEqual([before.status, callsOf(before).length]);
  for (const [n, was] of callsOf(before).entries()) if (was.state === 'done') expect(calls[n]).toBe(was);
  if (isFinished(after)) expect(calls.filter(({ result }) => !result)).toEqual([]);

  // What is under way has only finished calls before it, and is one write or some reads.
  const open = calls.filter(({ state }) => state !== 'done');
  const out = open.filter(({ state }) => state === 'running' || state === 'settling' || state === 'with_client');
  expect(callsWithJobs(after).filter(isClientCall)).toEqual([]);
  expect(after.status === 'awaiting_client').toBe(out.some(isClientCall));
  expect(calls.filter(({ result }) => result?.output).every(isClientCall)).toBe(true);
  expect(open.slice(0, out.length)).toEqual(out);
  if (out.length > 1) expect(out.every(({ tool }) => tool!.effect === 'read')).toBe(true);

  // Jobs are sent only with a new fencing token, so work that comes without one would never be done.
  const jobsOf = (run: Run) => callsWithJobs(run).map(({ id, state }) => id + state);
  const hasNewJobs = jobsOf(after).some((job) => !jobsOf(before).includes(job));
  if (hasNewJobs || (isSettled(before) && !isSettled(after)))
    expect(after.fencingToken).toBeGreaterThan(before.fencingToken);
}

const proposed = fc.tuple(
  fc.constantFrom('add', 'add', 'look', 'look', 'remove', 'locate', 'nonesuch'),
  fc.option(fc.record({ amount: fc.integer({ min: 1, max: 3 }) }), { freq: 10 }),
);

/** Named, so that a failing sequence can be read. */
const happening = <Given extends unknown[]>(
  name: string,
  weight: number,
  given: fc.Arbitrary<Given>,
  act: (world: World, ...given: Given) => void,
) => ({
  weight,
  arbitrary: given.map((values) => ({
    act: (world: World) => act(world, ...values),
    toString: () => name + fc.stringify(values),
  })),
});
const plain = fc.tuple();

const anything = fc.oneof(
  happening('calls', 10, fc.array(proposed, { minLength: 1, maxLength: 4 }), (world, ...calls: Proposed[]) =>
    world.change(answered(world.run, calling(...calls), world.rules)),
  ),
  happening('ends', 1, fc.tuple(fc.constantFrom(saying('Bye.'), FAILING)), (world, answer) =>
    world.change(answered(world.run, answer, world.rules)),
  ),
  happening(
    'work',
    14,
    fc.tuple(fc.constantFrom<Fate>('works', 'works', 'works', 'refuses', 'fails', 'vanishes')),
    (world, fate) => world.work(fate),
  ),
  happening('decide', 5, fc.tuple(fc.boolean(), fc.option(fc.nat(3), { nil: undefined })), (world, approve, pick) =>
    world.decide(approve, pick),
  ),
  happening('client', 4, fc.tuple(fc.option(fc.nat(5), { nil: undefined })), (world, pick) =>
    world.answerAsClient(pick),
  ),
  happening('late delivery', 2, plain, (world) => world.deliverLate()),
  happening('cancel', 1, plain, (world) => world.change(cancel(world.run))),
  happening('next message', 1, plain, (world) => world.change(makeWay(world.run, world.rules))),
  happening('time', 2, fc.tuple(fc.constantFrom(35_000, RULES.approvalMs, 3600_000)), (world, ms) => {
    world.rules = { ...world.rules, nowMs: world.rules.nowMs + ms };
    world.change(enforceDeadline(world.run, world.rules));
  }),
);

test('whatever happens to a run, it ends, each call has one result, and that result is the truth', () => {
  const ends = new Set<string | boolean>();
  const property = fc.property(fc.array(anything, { maxLength: 30, size: 'max' }), (happenings) => {
    const world = new World();
    for (const { act } of happenings) act(world);
    world.calmDown();
    world.deliverLate();

    const { run, receipts } = world;
    const calls = callsOf(run);
    const told = calls.filter(({ tool, result }) => tool?.effect === 'write' && result!.success && !result!.repeated);
    const landed = [...receipts].flatMap(([id, { success }]) => (success ? [id] : []));
    expect(landed).toEqual(told.map(({ id }) => id));
    if (landed.length > 0) expect([run.status, run.reply].join()).not.toMatch(/^failed|Nothing was changed/);

    const filter = new EventFilter();
    const results = world.log
      .filter((event) => filter.admits(event) && event.name === 'tool_result')
      .map(({ data }: any) => data);
    const final = results.filter(({ result }) => result.code !== 'outcome_unknown');
    expect(final.map(({ id }) => id).sort()).toEqual(calls.map(({ id }) => id).sort());
    expect(filter.text).toBe(run.reply);
    for (const { result } of results) ends.add(result.code ?? true);
  });

  fc.assert(property, { seed: 1, numRuns: 500 });
  expect([...ends]).toEqual(
    expect.arrayContaining([
      true,
      'cancelled',
      'declined',
      'approval_expired',
      'timed_out',
      'no_client_result',
      'tool_failed',
      'outcome_unknown',
    ]),
  );
});
