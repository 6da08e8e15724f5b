import { join } from 'node:path';
import which from 'which';
import { cacheDir, installOnce, run } from '#platform/install';
import type { Program, Progress } from './program.js';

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
