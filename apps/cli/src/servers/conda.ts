import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import which from 'which';
import { cacheDir, type Program, run } from './program.js';

const environmentOf = (program: Program): string => cacheDir('conda', program.condaSpec.replace(/[^\w.]+/g, '-'));

/** Where the program is once it has been installed from conda-forge. */
export const condaBinary = (program: Program): string => join(environmentOf(program), 'bin', program.binary);

export function findConda(): string | undefined {
  const onPath = ['micromamba', 'mamba', 'conda'].map((name) => which.sync(name, { nothrow: true }));
  // Their shell set-up often defines only a function, and these variables.
  return [...onPath, process.env.MAMBA_EXE, process.env.CONDA_EXE].find((path): path is string => !!path);
}

/**
 * An environment cannot be moved, so it is made under a name of its own and linked once it is whole.
 * An install that was interrupted, or that races another, is then never taken for a finished one.
 */
export async function installFromCondaForge(conda: string, program: Program): Promise<string> {
  const link = environmentOf(program);
  await mkdir(cacheDir('conda'), { recursive: true });
  const attempt = await mkdtemp(`${link}.`);
  const prefix = join(attempt, 'env');
  try {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await run(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, program.condaSpec]);
    if (!existsSync(condaBinary(program))) await rm(link, { force: true });
    await symlink(prefix, link);
  } catch (error) {
    await rm(attempt, { recursive: true, force: true });
    if (!existsSync(condaBinary(program))) throw error;
  }
  return condaBinary(program);
}
