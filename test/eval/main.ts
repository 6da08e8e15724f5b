// Runs `tallyline eval` on the ledger's labelled sentences, against a stack of its own.
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { loadDotEnv } from '#platform';
import { ROOT } from '../support/index.js';
import { casesOf } from './cases.js';
import { onStack, runEval } from './stack.js';

interface Options {
  localModel?: string | true;
  cases: string;
  mode?: string;
  grounding?: string;
}

async function evaluate(passedOn: string[], { localModel, cases, mode, grounding }: Options): Promise<void> {
  const file = resolve(process.env.INIT_CWD ?? '', cases);
  const lines = casesOf(readFileSync(file, 'utf8'), file);
  const env = { ...(mode && { TOOL_CALLING: mode }), ...(grounding && { GROUNDING: String(grounding === 'on') }) };
  await onStack({ localModel, executors: 1, env }, async (stack) => {
    await stack.waitForTool('create_item');
    const { code } = await runEval(stack, { name: basename(file), lines }, ['--allow-writes', 'ledger', ...passedOn]);
    process.exitCode = code;
  });
}

const program = new Command('npm run eval --')
  .description('Scores the model that OPENAI_* names on the ledger, on a stack of its own.')
  .argument('[options...]', 'any of "tallyline eval", such as --limit 20')
  .allowUnknownOption()
  .option('--local-model [name or file]', 'score an open model on this machine instead')
  .option('--cases <file>', 'labelled sentences', join(ROOT, 'test/eval/unseen.jsonl'))
  .addOption(new Option('--mode <mode>', 'in place of TOOL_CALLING').choices(['native', 'json_plan', 'choose']))
  .addOption(new Option('--grounding <state>', 'in place of GROUNDING').choices(['on', 'off']))
  .action(evaluate);

try {
  loadDotEnv();
  await program.parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
