import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../docs/markdown.js';
import { removeDir, ROOT, type Stack, temporaryDir, waitFor } from '../support/index.js';
import { INSTALL_MS, installOnce, npmInstall, run } from '../support/packages.js';
import { stacksOfSuite } from './support/stacks.js';

/** Outside the checkout, so that nothing is found in its node_modules. The installs are kept for the next run. */
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'tallyline/test-apps');

const nest = (major: number) => ['common', 'core', 'platform-express'].map((name) => `@nestjs/${name}@${major}`);
const COMMON = ['reflect-metadata', 'rxjs', 'zod@4', '@types/node@20'];
/** What each app has before the toolkit is added. */
const APPS: Record<string, string[]> = {
  nest11: [...nest(11), ...COMMON, '@nestjs/mongoose@11', 'mongoose@8', 'class-validator@0.14', 'pg', '@types/pg'],
  nest12: [...nest(12), ...COMMON],
};
const TSC =
  '--module nodenext --target es2023 --strict --skipLibCheck --types node --experimentalDecorators --emitDecoratorMetadata';

const startStack = stacksOfSuite();
const packed = temporaryDir();
const folders: Record<string, string> = {};
let stack: Stack;
let manifest: string;

const compile = (dir: string, ...files: string[]) =>
  run(dir, process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...TSC.split(' '), ...files]);

async function buildApp(name: string, tarball: string) {
  const base = join(CACHE, name);
  mkdirSync(base, { recursive: true });
  await installOnce(base, APPS[name] + manifest, async () => {
    writeFileSync(join(base, 'package.json'), '{}');
    await npmInstall(base, ...APPS[name]!);
    await npmInstall(base, tarball);
  });
  // The installed toolkit may be an earlier build, so this run's goes nearer to the app.
  const dir = (folders[name] = mkdtempSync(join(base, 'app-')));
  const toolkit = join(dir, 'node_modules/tallyline-toolkit');
  mkdirSync(toolkit, { recursive: true });
  await run(toolkit, 'tar', ['-xzf', tarball, '--strip-components=1']);
  for (const file of ['app.mts', 'app.cts']) copyFileSync(join(ROOT, 'test/stacks/packed/app.ts'), join(dir, file));
  await compile(dir, 'app.mts', 'app.cts');
}

beforeAll(async () => {
  const tarball = (await run(ROOT, process.execPath, ['scripts/pack-toolkit.mjs', packed])).stdout.trim();
  manifest = (await run(packed, 'tar', ['-xzOf', tarball, 'package/package.json'])).stdout;
  await Promise.all(Object.keys(APPS).map((name) => buildApp(name, tarball)));
  ({ stack } = await startStack({ executors: 0, scripted: false }));
}, INSTALL_MS);
afterAll(() => [packed, ...Object.values(folders)].forEach(removeDir));

test.each(
  Object.keys(APPS).flatMap((app) => [
    [app, 'mjs'],
    [app, 'cjs'],
  ]),
)('an app of %s, as %s, serves its tools', async (app, format) => {
  const name = `${app}-${format}`;
  const installed = JSON.parse(readFileSync(join(CACHE, app, 'node_modules/@nestjs/core/package.json'), 'utf8'));
  expect(`nest${parseInt(installed.version)}`).toBe(app);
  const executor = await stack.addExecutor({
    entry: join(folders[app]!, `app.${format}`),
    env: { TOOLSET: name },
    tool: `${name}_add`,
  });
  const user = await stack.signUp();
  const add = (text: unknown, headers = {}) => user.post(`/v1/tools/${name}_add`, { text }, headers);

  expect(await add('missing')).toMatchObject({ status: 404, body: { detail: 'No such folder.' } });
  expect((await add([])).body.detail).toBe('text must be a string.');
  expect((await add('first')).body).toMatchObject({ success: true, count: 1 });
  expect((await user.tool(`${name}_who`)).user).toBe(user.id);
  const pool = app === 'nest11' ? 'TransactionPool' : expect.stringContaining('npm install pg');
  expect(await user.tool(`${name}_double`, { count: '4' })).toMatchObject({ twice: 8, pool });

  const slow = add('slow');
  await waitFor('the call to begin', () => executor.log().includes('adding slow'));
  await executor.stop();
  expect((await slow).body.count).toBe(2);
  expect(executor.log()).toMatch(/\[Tallyline\].*executor ready[^]*added slow[^]*notes closed/);
});

test('it brings nothing of the ledger, the gateway or the page', () => {
  const unwanted = [
    'openai',
    'tyme4ts',
    'csv-parse',
    'read-excel-file',
    'jschardet',
    'swagger-ui-dist',
    'tallyline',
    'pg',
  ];
  expect(unwanted.filter((name) => existsSync(join(CACHE, 'nest12/node_modules', name)))).toEqual([]);
});

describe("the manual's code, as it is printed", () => {
  /** Inside the checkout, where `tallyline/toolkit` and the project's packages are found. */
  let clone: string;
  beforeAll(() => void (clone = mkdtempSync(join(ROOT, 'dist/manual-'))));
  afterAll(() => removeDir(clone));

  function save(dir: string, file: string, code: string): string {
    writeFileSync(join(dir, file), code);
    return join(dir, file);
  }

  /** Runs the `tools call` lines of a block as a new user, and gives what they print. */
  async function call(block: string): Promise<string> {
    const lines = block.split('\n').filter((line) => line.startsWith('npx tallyline tools call'));
    const script = lines.join('\n').replaceAll('npx tallyline', '"$NODE" "$MAIN"');
    const { key } = await stack.signUp();
    const command = { NODE: process.execPath, MAIN: join(ROOT, 'dist/apps/cli/src/main.js') };
    const env = { ...command, TALLYLINE_URL: stack.url, TALLYLINE_API_KEY: key };
    return (await run(stack.dir, 'bash', ['-ec', script], env)).stdout;
  }

  test("the README's tool", async () => {
    const entry = save(clone, 'restart.mjs', codeOf('README.md', 'runExecutor'));
    await stack.addExecutor({ entry, tool: 'restart_service' });
    expect(await call(codeOf('README.md', 'tools call'))).toContain('Restarted search.');
  });

  test('a first tool, called twice with one key', async () => {
    const entry = save(folders.nest12!, 'main.mjs', codeOf('docs/tools.md', 'const refund'));
    const executor = await stack.addExecutor({ entry, tool: 'refund' });
    expect((await call(codeOf('docs/tools.md', '--key first'))).match(/Refunded order A-17/g)).toHaveLength(2);
    await executor.stop();
    expect(executor.log().match(/Refunding 900 cents/g)).toHaveLength(1);
  });

  test('a toolset on MongoDB passes its two kinds of test, and the other classes compile', async () => {
    const dir = folders.nest12!;
    save(dir, 'package.json', '{"type": "module"}');
    const tests = [
      save(dir, 'tool.test.ts', codeOf('docs/testing.md', 'testToolset')),
      save(dir, 'chat.test.ts', codeOf('docs/testing.md', 'testGateway(notes)')),
    ];
    save(dir, 'notes.ts', codeOf('docs/databases.md', 'class AddNote'));
    await compile(dir, ...tests, save(dir, 'refunds.ts', codeOf('docs/external-tools.md', 'class RefundTools')));

    const args = ['--test', '--test-reporter=tap', ...tests.map((file) => file.replace(/ts$/, 'js'))];
    expect((await run(ROOT, process.execPath, args, stack.env)).stdout).toContain('# pass 3');
  });

  test('the generated client', async () => {
    const { key } = await stack.signUp();
    const code = codeOf('docs/clients.md', 'createClient').replace('http://127.0.0.1:3000', stack.url);
    const file = save(clone, 'client.ts', code.replace('tl_...', key));
    const { stdout } = await run(ROOT, process.execPath, ['--import', 'tsx', file]);
    expect(stdout).toMatch(/model/i);
  });
});
