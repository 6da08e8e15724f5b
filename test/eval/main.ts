import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import { loadDotEnv } from '#platform';
import { type LocalModel, startLocalModel } from '../../apps/cli/src/local-model/start-local-model.js';
import { Api, ROOT, Stack } from '../support/index.js';
import { type Case, readCases } from './cases.js';
import { judge, type Outcome, TABLE_HEAD, tableRow } from './score.js';

/** The rest of the developer's settings, their databases above all, stay out of the stack. */
const MODEL_SETTING =
  /^(OPENAI_|MODEL_|(TEMPERATURE|MAX_TOKENS|MAX_TOOL_ROUNDS|ALWAYS_SUMMARIZE|TOOL_CALLING|REPLY_FROM_RESULTS|GROUNDING|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)$)/i;
const POLL_MS = 500;

interface Options {
  localModel?: string | true;
  cases: string;
  limit?: number;
  seed: string;
  mode?: string;
  grounding?: string;
}

function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

/** One sentence, from a new user with an empty ledger. */
async function tryCase(admin: Api, sentence: Case): Promise<Outcome> {
  const { text, now, zone, accounts = [] } = sentence;
  const user = await admin.signUp({ timeZone: zone, locale: /\p{sc=Han}/u.test(text) ? 'zh-CN' : 'en-US' });
  for (const account of accounts) await user.tool('edit_account', { action: 'add', ...account });
  const began = performance.now();
  let run = await user.run(text, { sentAt: now });
  // The gateway's own deadlines end the run.
  while (run.status === 'queued' || run.status === 'running')
    run = await sleep(POLL_MS).then(() => user.ok('GET', `/v1/runs/${run.id}`));
  const seconds = (performance.now() - began) / 1000;
  if (/^model_(auth|quota|not_found)$/.test(run.error?.code)) throw new Error(run.error.message);

  const verdict = judge(sentence, run, await user.items());
  const calls = run.toolCalls.map(({ name, args }: any) => [name, args]);
  const details = verdict === 'right' ? '' : ` → ${JSON.stringify([...calls, run.error?.message ?? run.reply])}`;
  console.error(`  ${verdict} (${seconds.toFixed(1)} s): ${text}${details}`);
  return { verdict, seconds, tokens: run.usage.promptTokens + run.usage.completionTokens };
}

async function scoreAll(stack: Stack, cases: Case[], { mode, grounding }: Options): Promise<string> {
  Object.assign(stack.env, mode && { TOOL_CALLING: mode }, grounding && { GROUNDING: String(grounding === 'on') });
  const gateway = await stack.addGateway();
  await stack.waitForTool('create_item');
  const outcomes: Outcome[] = [];
  for (const each of cases) outcomes.push(await tryCase(new Api(gateway.url, stack.env.ADMIN_TOKEN), each));
  const { OPENAI_MODEL = 'phrasebook', TOOL_CALLING = 'auto' } = stack.env;
  return tableRow([OPENAI_MODEL.split(',')[0]!, TOOL_CALLING], outcomes);
}

async function evaluate(options: Options): Promise<void> {
  const cases = readCases(resolve(process.env.INIT_CWD ?? '', options.cases), options.limit, options.seed);
  const configured = Object.entries(process.env).filter(([name, value]) => MODEL_SETTING.test(name) && value);
  const stack = await Stack.start({
    gateways: 0,
    scripted: false,
    env: Object.fromEntries(configured) as Stack['env'],
  });
  let local: LocalModel | undefined;
  try {
    if (options.localModel) {
      local = await startLocalModel({ choice: options.localModel, dataDir: stack.dir, report: console.error });
      Object.assign(stack.env, local.env);
    }
    console.log([...TABLE_HEAD, await scoreAll(stack, cases, options)].join('\n'));
  } finally {
    await Promise.all([local?.stop(), stack.stop()]);
  }
}

const program = new Command('npm run eval --')
  .description('Scores the model that OPENAI_* names, on a stack of its own. Prints a Markdown table.')
  .option('--local-model [name or file]', 'score an open model on this machine instead')
  .option('--cases <file>', 'labelled sentences', join(ROOT, 'test/eval/unseen.jsonl'))
  .option('--limit <count>', 'score only a sample', positive)
  .option('--seed <text>', 'which sample', '1')
  .addOption(new Option('--mode <mode>', 'in place of TOOL_CALLING').choices(['native', 'json_plan']))
  .addOption(new Option('--grounding <state>', 'in place of GROUNDING').choices(['on', 'off']))
  .action(evaluate);

try {
  loadDotEnv();
  await program.parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
