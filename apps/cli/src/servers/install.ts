import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import which from 'which';
import { cacheDir, type Program, type Progress, run } from './program.js';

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

function findConda(): string | undefined {
  const onPath = ['micromamba', 'mamba', 'conda'].map((name) => which.sync(name, { nothrow: true }));
  // Their shell set-up often defines only a function, and these variables.
  return [...onPath, process.env.MAMBA_EXE, process.env.CONDA_EXE].find((path): path is string => !!path);
}

export function fromCondaForge({ title, binary, condaSpec }: Program, progress: Progress): Promise<string> {
  return installOnce(cacheDir('conda', condaSpec.replace(/[^\w.]+/g, '-')), join('bin', binary), (prefix) => {
    const conda = findConda();
    if (!conda) throw new Error('there is no micromamba, mamba or conda');
    progress(`Installing ${title} from conda-forge (first start only)`);
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    return run(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, condaSpec]);
  });
}
