import { failure, inLanguage, type ToolResult } from '#contracts';
import type { CataloguedTool, Offer } from '../../catalogue/catalogue.js';
import { enforceDeadline } from './end-run.js';
import { MAX_RUN_LENGTH, proceed, shortened } from './next-step.js';
import { callsWithClient, changeCalls, CLIENT_TOOLSET, done, type Run, type RunCall, type Transition } from './run.js';

const MAX_RESULT_LENGTH = 100_000;

/** What a client says came of a call of its own tool. */
export type ClientResult = { output: unknown } | { error: string };

/** The offer with the run's client's own tools added. One whose name a toolset has since taken is left out. */
export function withClientTools(offer: Offer, { given }: Run): Offer {
  if (!given?.tools) return offer;
  const own = given.tools
    .filter(({ name }) => !offer.tools.has(name) && !offer.withheld.has(name))
    // They count as reads, since the gateway neither guards nor vouches for what a client does on its own side.
    .map((tool): CataloguedTool => ({
      ...tool,
      ...{ toolset: CLIENT_TOOLSET, revision: '', effect: 'read', offered: true },
      ...{ destructive: false, approval: false, grounding: {} },
    }));
  return {
    ...offer,
    tools: new Map([...offer.tools, ...own.map((tool) => [tool.name, tool] as const)]),
    forModels: [...offer.forModels, ...own],
  };
}

/** Takes results only for calls that are with the client, so a repeat, or one for any other call, changes nothing. */
export const takeClientResults =
  (results: Map<string, ClientResult>): Transition =>
  (stored, rules) => {
    const run = stored.status === 'awaiting_client' ? enforceDeadline(stored, rules) : stored;
    const answered = callsWithClient(run).filter(({ id }) => results.has(id));
    if (answered.length === 0) return run;
    let room = MAX_RUN_LENGTH - JSON.stringify(run.rounds).length;
    const taken = changeCalls(run, (call) => {
      if (!answered.includes(call)) return call;
      const result = resultOf(run, call, results.get(call.id)!);
      room -= JSON.stringify(result).length;
      return done({ ...call, returnedAtMs: rules.nowMs }, room >= 0 ? result : shortened(call, result));
    });
    return proceed(taken, rules);
  };

/** The client's words go in a field of their own, so that they cannot set one that the gateway acts on. */
function resultOf({ context }: Run, { name }: RunCall, given: ClientResult): ToolResult {
  // The client has run its tool by now. A refused request would leave its chat stuck, so the model is told instead.
  if (JSON.stringify(given).length > MAX_RESULT_LENGTH)
    return failure('tool_failed', `The result of ${name} has over ${MAX_RESULT_LENGTH} characters, and was left out.`);
  if ('error' in given) return failure('tool_failed', given.error);
  const message = inLanguage(context.locale, `应用已执行 ${name}。`, `The app ran ${name}.`);
  return { success: true, message, output: given.output ?? null };
}
