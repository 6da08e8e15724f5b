// Runs `tallyline eval` on the ledger's labelled sentences, against a stack of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { loadDotEnv } from '#platform';
import { type LocalModel, startLocalModel } from '../../apps/cli/src/local-model/start-local-model.js';
import { cleanEnvironment, ROOT, Stack } from '../support/index.js';
import { casesOf } from './cases.js';

/** The rest of the developer's settings, their databases above all, stay out of the stack. */
const MODEL_SETTING =
  /^(OPENAI_|MODEL_|(TEMPERATURE|MAX_TOKENS|MAX_TOOL_ROUNDS|ALWAYS_SUMMARIZE|TOOL_CALLING|REPLY_FROM_RESULTS|STAND_IN_FIRST|GROUNDING|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)$)/i;

interface Options {
  localModel?: string | true;
  cases: string;
  mode?: string;
  grounding?: string;
}

async function evaluate(passedOn: string[], { localModel, cases, mode, grounding }: Options): Promise<void> {
  const file = resolve(process.env.INIT_CWD ?? '', cases);
  const converted = casesOf(readFileSync(file, 'utf8'), file);
  const configured = Object.entries(process.env).filter(([name, value]) => MODEL_SETTING.test(name) && value);
  const stack = await Stack.start({
    gateways: 0,
    scripted: false,
    env: Object.fromEntries(configured) as Stack['env'],
  });
  let local: LocalModel | undefined;
  try {
    if (localModel) local = await startLocalModel({ choice: localModel, dataDir: stack.dir, report: console.error });
    Object.assign(stack.env, local?.env, mode && { TOOL_CALLING: mode });
    Object.assign(stack.env, grounding && { GROUNDING: String(grounding === 'on') });
    await stack.addGateway();
    await stack.waitForTool('create_item');

    writeFileSync(join(stack.dir, basename(file)), converted);
    const command = [join(ROOT, 'dist/apps/cli/src/main.js'), 'eval', basename(file), '--allow-writes', 'ledger'];
    const env = { ...cleanEnvironment(), TALLYLINE_URL: stack.url, ADMIN_TOKEN: stack.env.ADMIN_TOKEN };
    const child = spawn(process.execPath, [...command, ...passedOn], { cwd: stack.dir, env, stdio: 'inherit' });
    process.exitCode = (await once(child, 'close'))[0] ?? 1;
  } finally {
    await Promise.all([local?.stop(), stack.stop()]);
  }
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
