import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type LocalModel, startLocalModel } from '../../apps/cli/src/local-model/start-local-model.js';
import { cleanEnvironment, ROOT, Stack } from '../support/index.js';

/** The rest of the developer's settings, their databases above all, stay out of the stack. */
const MODEL_SETTING =
  /^(OPENAI_|MODEL_|(TEMPERATURE|MAX_TOKENS|MAX_TOOL_ROUNDS|ALWAYS_SUMMARIZE|TOOL_CALLING|REPLY_FROM_RESULTS|STAND_IN_FIRST|GROUNDING|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)$)/i;

interface Setup {
  localModel?: string | true;
  /** Of the ledger. */
  executors: number;
  /** These win over the developer's settings and the local model's. */
  env?: Record<string, string>;
}

/** Does `work` on a stack of its own, whose model is the local one, or else the one that OPENAI_* names. */
export async function onStack(
  { localModel, executors, env }: Setup,
  work: (stack: Stack) => Promise<void>,
): Promise<void> {
  const configured = Object.entries(process.env).filter(([name, value]) => MODEL_SETTING.test(name) && value);
  const stack = await Stack.start({
    gateways: 0,
    executors,
    scripted: false,
    env: Object.fromEntries(configured) as Stack['env'],
  });
  let local: LocalModel | undefined;
  try {
    if (localModel) local = await startLocalModel({ choice: localModel, dataDir: stack.dir, report: console.error });
    Object.assign(stack.env, local?.env, env);
    await stack.addGateway();
    await work(stack);
  } finally {
    await Promise.all([local?.stop(), stack.stop()]);
  }
}

/** Runs `tallyline eval` on these cases. Its output is printed, or with `captures` returned. */
export async function runEval(
  stack: Stack,
  cases: { name: string; lines: string },
  options: string[],
  captures = false,
): Promise<{ code: number; output: string }> {
  writeFileSync(join(stack.dir, cases.name), cases.lines);
  const child = spawn(process.execPath, [join(ROOT, 'dist/apps/cli/src/main.js'), 'eval', cases.name, ...options], {
    cwd: stack.dir,
    env: { ...cleanEnvironment(), TALLYLINE_URL: stack.url, ADMIN_TOKEN: stack.env.ADMIN_TOKEN },
    stdio: ['inherit', captures ? 'pipe' : 'inherit', 'inherit'],
  });
  const [output, [code]] = await Promise.all([child.stdout ? text(child.stdout) : '', once(child, 'close')]);
  return { code: code ?? 1, output };
}
