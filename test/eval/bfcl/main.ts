// Scores a model on first turns of the Berkeley Function Calling Leaderboard: through Tallyline, or in a plain loop.
import { resolve } from 'node:path';
import { Command } from 'commander';
import { loadDotEnv } from '#platform';
import type { CaseResult } from '../../../apps/cli/src/eval/attempt.js';
import { isRight, type Verdict } from '../../../apps/cli/src/eval/judge.js';
import { onStack, runEval } from '../stack.js';
import { type Batch, batchesOf, INSTRUCTIONS } from './data.js';
import { plainLoop } from './plain-loop.js';

interface Options {
  localModel?: string | true;
  plain?: boolean;
  limit: string;
  seed: string;
  groups?: string[];
}

async function inPlainLoop(batches: Batch[]): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const { tools, cases } of batches) {
    for (const { name, turns } of cases) {
      const { verdict, differences } = await plainLoop(turns[0]!, tools);
      console.error(verdict, name, ...differences);
      verdicts.push(verdict);
    }
  }
  return verdicts;
}

async function throughTallyline(batches: Batch[], file: string, { localModel }: Options): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  await onStack({ localModel, executors: 0 }, async (stack) => {
    const executor = { entry: 'test/eval/bfcl/executor.ts', env: { BFCL_FILE: file } };
    await stack.addExecutor({ ...executor, tool: batches[0]!.tools[0]!.name });
    for (const { tools, lines } of batches) {
      await stack.admin.ok('PUT', '/v1/agents/bfcl', {
        instructions: INSTRUCTIONS,
        tools: tools.map(({ name }) => name),
      });
      const options = ['--agent', 'bfcl', '--allow-writes', 'bfcl', '--json'];
      const { code, output } = await runEval(stack, { name: 'bfcl.jsonl', lines }, options, true);
      if (code !== 0) throw new Error('The eval failed.');
      verdicts.push(...(JSON.parse(output).cases as CaseResult[]).map(({ verdict }) => verdict));
    }
  });
  return verdicts;
}

async function score(given: string, options: Options): Promise<void> {
  const file = resolve(given);
  const batches = batchesOf(file, Number(options.limit), options.seed, options.groups);
  const verdicts = await (options.plain ? inPlainLoop(batches) : throughTallyline(batches, file, options));
  const wrong = verdicts.filter((verdict) => verdict === 'wrong_unasked').length;
  console.log(`${verdicts.filter(isRight).length} of ${verdicts.length} right, ${wrong} wrong and unasked`);
}

loadDotEnv();
await new Command('tsx test/eval/bfcl/main.ts')
  .argument('<file>', 'tools and conversations as JSON, in the shape that data.ts gives')
  .option('--local-model [name or file]', 'in place of the model that OPENAI_* names')
  .option('--plain', 'use a plain loop with native tool calls, on the model that OPENAI_* names')
  .option('--limit <count>', 'how many first turns', '50')
  .option('--seed <text>', 'which ones', '1')
  .option('--groups <names...>', 'only turns whose tools are all in these groups')
  .action(score)
  .parseAsync();
