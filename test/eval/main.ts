import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import { loadDotEnv } from '#platform';
import { type LocalModel, startLocalModel } from '../../apps/cli/src/local-model/index.js';
import { Api, ROOT, Stack } from '../support/index.js';
import { type Case, readCases } from './cases.js';
import { judge, type Outcome, TABLE_HEAD, tableRow } from './score.js';

/** The rest of the developer's settings, their databases above all, stay out of the stack. */
const MODEL_SETTING =
  /^(OPENAI_|MODEL_|(TEMPERATURE|MAX_TOKENS|MAX_TOOL_ROUNDS|ALWAYS_SUMMARIZE|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)$)/i;
const MODES = ['native', 'json_plan'];
const SWITCH = ['on', 'off'];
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
  const { text, now, zone } = sentence;
  const user = await admin.signUp({ timeZone: zone, locale: /\p{sc=Han}/u.test(text) ? 'zh-CN' : 'en-US' });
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
  return { verdict, seconds };
}

async function scoreAll(stack: Stack, cases: Case[], options: Options): Promise<string[]> {
  const { OPENAI_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY } = stack.env;
  const isPhrasebook = !OPENAI_BASE_URL && !OPENAI_API_KEY;
  const model = isPhrasebook ? 'phrasebook' : (OPENAI_MODEL?.split(',')[0] ?? '');
  const rows: string[] = [];
  for (const mode of isPhrasebook ? ['native'] : options.mode ? [options.mode] : MODES) {
    for (const grounding of options.grounding ? [options.grounding] : SWITCH) {
      console.error(`${model}, ${mode}, grounding ${grounding}`);
      const gateway = await stack.addGateway({ TOOL_CALLING: mode, GROUNDING: String(grounding === 'on') });
      if (rows.length === 0) await stack.waitForTool('create_item');
      const outcomes: Outcome[] = [];
      for (const each of cases) outcomes.push(await tryCase(new Api(gateway.url, stack.env.ADMIN_TOKEN), each));
      // Left running, it would take up runs of the next setting.
      await gateway.kill();
      rows.push(tableRow([model, mode, grounding], outcomes));
      console.error(rows.at(-1));
    }
  }
  return rows;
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
    console.log([...TABLE_HEAD, ...(await scoreAll(stack, cases, options))].join('\n'));
  } finally {
    await Promise.all([local?.stop(), stack.stop()]);
  }
}

const program = new Command('npm run eval --')
  .description('Scores the model that OPENAI_* names, on a stack of its own. Prints a Markdown table.')
  .option('--local-model [name or file]', 'score an open model on this machine instead')
  .option('--cases <file>', 'labelled sentences', join(ROOT, 'test/cases/utterances.jsonl'))
  .option('--limit <count>', 'score only a sample', positive)
  .option('--seed <text>', 'which sample', '1')
  .addOption(new Option('--mode <mode>', 'only this mode').choices(MODES))
  .addOption(new Option('--grounding <state>', 'only with or without grounding').choices(SWITCH))
  .action(evaluate);

try {
  loadDotEnv();
  await program.parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
