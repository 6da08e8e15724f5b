import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './environment.js';
import { removeDir } from './stores.js';

/** A first run downloads packages. */
export const INSTALL_MS = 1200_000;

export const run = (cwd: string, command: string, args: string[], env = {}) =>
  promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env } }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });

export const npmInstall = (dir: string, ...args: string[]) =>
  run(dir, 'npm', [
    'install',
    '--no-package-lock',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--prefer-offline',
    ...args,
  ]);

/** Runs `install` unless the folder's packages were last installed from the same `inputs`. */
export async function installOnce(dir: string, inputs: string, install: () => Promise<unknown>): Promise<void> {
  const stamp = join(dir, 'node_modules/.installed-from');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) return;
  removeDir(join(dir, 'node_modules'));
  await install();
  writeFileSync(stamp, inputs);
}

export const ORMS = ['drizzle', 'kysely', 'typeorm', 'prisma'];
export const ORMS_EXECUTOR = 'test/orms/executor.mjs';
export const ORMS_TABLES = `
  CREATE TABLE stock (sku text PRIMARY KEY, quantity integer NOT NULL);
  CREATE TABLE orders (id serial PRIMARY KEY, sku text NOT NULL);
  CREATE TABLE notes (text text PRIMARY KEY)`;

export function installOrms(): Promise<void> {
  const dir = join(ROOT, 'test/orms');
  const inputs = ['package.json', 'schema.prisma'].map((file) => readFileSync(join(dir, file), 'utf8')).join();
  return installOnce(dir, inputs, async () => {
    await npmInstall(dir, '--legacy-peer-deps');
    // An app has one copy of pg. Here that is the project's, which is found further up.
    removeDir(join(dir, 'node_modules/pg'));
    // Generating a client needs no engine, so naming any program saves its download.
    const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
    await run(dir, process.execPath, ['node_modules/prisma/build/index.js', 'generate'], env);
  });
}
