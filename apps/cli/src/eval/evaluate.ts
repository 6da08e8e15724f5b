import { constants } from 'node:os';
import pLimit from 'p-limit';
import { connect } from '../client/connect.js';
import type { GatewayClient } from '../client/gateway-client.js';
import type { Tool, Toolset } from '../client/types.js';
import { printable } from '../printable.js';
import { Attempt, type CaseResult } from './attempt.js';
import { type Case, readCases, sample } from './cases.js';
import type { EvalOptions } from './command.js';
import { describeCase, describeSummary, percent, summarize, type Summary } from './report.js';
import { Sandbox } from './sandbox.js';
import { Tools } from './tools.js';

/** Prints each case as it ends, and then the totals. Tells whether they meet the thresholds. */
export async function evaluate(file: string, options: EvalOptions): Promise<boolean> {
  const cases = sample(await readCases(file), options.limit, options.seed);
  const admin = await connect('admin');
  const sandbox = new Sandbox(admin, options.tenant);
  const cleanUp = async (): Promise<void> => {
    for (const note of await sandbox.close()) console.error(printable(note));
  };
  let interrupted: Promise<never> | undefined;
  // npm passes on a signal that the whole group already got, so a second one must not cut the clean-up short.
  const onSignal = (signal: NodeJS.Signals): void =>
    void (interrupted ??= cleanUp().then(() => process.exit(128 + constants.signals[signal])));
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal).on('SIGHUP', onSignal);

  let results: CaseResult[];
  try {
    const tools = await readTools(admin, sandbox, options.allowWrites);
    tools.check(cases, file);
    await sandbox.copyAgent(options.agent);
    const conditions = { sandbox, tools, model: options.model, timeoutSeconds: options.timeout };
    const limit = pLimit(options.jobs);
    const score = async (each: Case): Promise<CaseResult> => {
      const result = await new Attempt(each, conditions).run().catch((error: Error) => {
        limit.clearQueue();
        throw new Error(printable(`Stopped at ${file}:${each.line}. ${error.message}`), { cause: error });
      });
      if (!interrupted) (options.json ? console.error : console.log)(printable(describeCase(result)));
      return result;
    };
    results = await Promise.all(cases.map((each) => limit(score, each)));
  } finally {
    await (interrupted ?? cleanUp());
  }

  const summary = summarize(results);
  const shortfalls = shortfallsOf(summary, options);
  const passed = shortfalls.length === 0;
  if (options.json) console.log(JSON.stringify({ passed, ...summary, cases: results }, null, 2));
  else console.log(printable(`\n${describeSummary(summary)}`));
  for (const shortfall of shortfalls) console.error(shortfall);
  return passed;
}

/** Only a user's key may list the tools with their effects. */
async function readTools(admin: GatewayClient, sandbox: Sandbox, allowed: string[] = []): Promise<Tools> {
  const { toolsets } = await admin.request<{ toolsets: Toolset[] }>('GET', '/v1/toolsets');
  const { client } = await sandbox.addUser();
  const { tools } = await client.request<{ tools: Tool[] }>('GET', '/v1/tools');
  return new Tools(toolsets, tools, allowed);
}

function shortfallsOf({ score, total, verdicts }: Summary, { minScore = 0, maxWrong = 1 }: EvalOptions): string[] {
  const wrong = verdicts.wrong_unasked / total;
  return [
    ...(score < minScore ? [`The score, ${percent(score)}, is below --min-score ${minScore}.`] : []),
    ...(wrong > maxWrong ? [`Wrong and unasked, ${percent(wrong)}, is above --max-wrong ${maxWrong}.`] : []),
  ];
}
