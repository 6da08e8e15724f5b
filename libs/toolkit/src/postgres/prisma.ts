// Prisma collects the `findUnique` calls and `$transaction([…])` lists of one tick of the event loop, and runs them all
// in the async context of the first. One caller's queries would then run in another's transaction. So a write's requests
// wait for a tick of their own. Prisma's public hook makes a new client, which services would have to be changed to use.
import { currentWrite, type Write } from './transaction-pool.js';

const SHARED_TICK =
  'Prisma would have run this query in another caller\'s transaction. Give its client to the toolset as "postgres.prisma".';

/** Every client reports to the helper that it finds under these globals. An app's tracing may have put one there. */
const TRACING_GLOBALS = ['PRISMA_INSTRUMENTATION', 'V7_PRISMA_INSTRUMENTATION'] as const;

interface TracingHelper {
  runInChildSpan(span: string | { name: string }, work: () => unknown): unknown;
}

interface RequestHandler {
  request(params: unknown): Promise<unknown>;
}

const separated = new WeakSet<TracingHelper | RequestHandler>();
let knowsClient = false;
/** Who has made a request in the current tick. */
let tick: { write: Write | undefined } | undefined;

const inOwnTick = <T>(work: () => T): T | Promise<T> => currentWrite()?.transaction.ownTick().then(work) ?? work();

/** Covers every client in the process, from where an operation begins. Tracing may replace its helper at any time. */
export function separateAllPrismaBatches(): void {
  const globals = globalThis as Partial<Record<(typeof TRACING_GLOBALS)[number], { helper?: TracingHelper }>>;
  (globals.PRISMA_INSTRUMENTATION ??= {}).helper ??= noTracing();
  for (const name of TRACING_GLOBALS) {
    const helper = globals[name]?.helper;
    if (!helper || separated.has(helper)) continue;
    separated.add(helper);
    const runInChildSpan = helper.runInChildSpan.bind(helper);
    helper.runInChildSpan = (span, work) => {
      const step = typeof span === 'string' ? span : span.name;
      if (step === 'serialize' && !knowsClient) requireOwnTick();
      return step === 'operation' ? inOwnTick(() => runInChildSpan(span, work)) : runInChildSpan(span, work);
    };
  }
}

/** A query extension that awaits something leaves its operation's tick, and the step after it cannot be delayed. */
function requireOwnTick(): void {
  if (!tick) process.nextTick(() => (tick = undefined));
  tick ??= { write: currentWrite() };
  if (tick.write !== currentWrite()) throw new Error(SHARED_TICK);
}

const noTracing = (): TracingHelper & Record<string, unknown> => ({
  isEnabled: () => false,
  // A trace that is not sampled.
  getTraceParent: () => '00-10-10-00',
  getActiveContext: () => undefined,
  dispatchEngineSpans: (_spans: unknown, logs: unknown[] = [], emit?: (log: unknown) => void) =>
    logs.forEach((log) => emit?.(log)),
  runInChildSpan: (_span, work) => work(),
});

/** Covers one client after its query extensions too. Returns false if `client` is no Prisma client. */
export function separatePrismaBatches(client: unknown): boolean {
  const handler = handlerOf(client);
  if (!handler) return false;
  if (separated.has(handler)) return true;
  separated.add(handler);
  knowsClient = true;
  const request = handler.request.bind(handler);
  handler.request = async (params) => inOwnTick(() => request(params));
  return true;
}

function handlerOf(client: unknown): RequestHandler | undefined {
  try {
    const handler = (client as { _requestHandler?: RequestHandler })._requestHandler;
    return typeof handler?.request === 'function' && 'dataloader' in handler ? handler : undefined;
  } catch {
    // A provider may be null, or a proxy that throws outside a request.
    return undefined;
  }
}
