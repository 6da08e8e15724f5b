import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const INSTALL_TIMEOUT_MS = 20 * 60_000;
const OUTPUT_LIMIT_BYTES = 64 * 1024 * 1024;

/** Shared by all of one user's clones and installs. */
export function cacheDir(...parts: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tallyline', ...parts);
}

/** Runs a command to its end, and gives its output. */
export async function run(command: string, args: string[]): Promise<string> {
  const options = { env: process.env, timeout: INSTALL_TIMEOUT_MS, maxBuffer: OUTPUT_LIMIT_BYTES };
  return (await promisify(execFile)(command, args, options)).stdout;
}

/**
 * Gives the path of `file` in `folder`, after `install` has made the folder if it was missing. Some installs cannot be
 * moved, so each is made under a name of its own and linked once it is whole. One that was interrupted, or that races
 * another, is then never taken for a finished one.
 */
export async function installOnce(
  folder: string,
  file: string,
  install: (prefix: string) => Promise<unknown>,
): Promise<string> {
  const path = join(folder, file);
  if (existsSync(path)) return path;
  await mkdir(dirname(folder), { recursive: true });
  const attempt = await mkdtemp(`${folder}.`);
  const prefix = join(attempt, 'env');
  try {
    await install(prefix);
    if (!existsSync(path)) await rm(folder, { force: true });
    await symlink(prefix, folder);
  } catch (error) {
    await rm(attempt, { recursive: true, force: true });
    if (!existsSync(path)) throw error;
  }
  return path;
}

/**
 * Installs npm packages that only some users need, without their install scripts or optional dependencies. Gives the
 * `package.json` from which they resolve.
 */
export function installPackages(packages: [string, ...string[]], onInstall: () => void): Promise<string> {
  const flags = ['--ignore-scripts', '--omit=optional', '--no-audit', '--no-fund', '--save-exact'];
  return installOnce(cacheDir('npm', packages.join().replace(/[^\w.]+/g, '-')), 'package.json', (prefix) => {
    onInstall();
    return run('npm', ['install', '--prefix', prefix, ...flags, ...packages]);
  });
}
