import { existsSync } from 'node:fs';
import which from 'which';
import { condaBinary, findConda, installFromCondaForge } from './conda.js';
import { type Program, type Progress, run } from './program.js';

async function onPath({ binary, oldest }: Program): Promise<string> {
  const path = await which(binary, { nothrow: true });
  if (!path) throw new Error(`there is no ${binary}`);
  if (!oldest) return path;
  const [, major, minor] = oldest.pattern.exec(await run(path, ['--version'])) ?? [];
  const lead = Number(major) - oldest.version[0] || Number(minor) - oldest.version[1];
  if (lead < 0) throw new Error(`${path} is version ${major}.${minor}, older than ${oldest.version.join('.')}`);
  return path;
}

async function fromCondaForge(program: Program, progress: Progress): Promise<string> {
  if (existsSync(condaBinary(program))) return condaBinary(program);
  const conda = findConda();
  if (!conda) throw new Error('there is no micromamba, mamba or conda');
  progress(`Installing ${program.title} from conda-forge (first start only)`);
  return installFromCondaForge(conda, program);
}

/** The path of a program's binary: from PATH, from conda-forge or from its makers, whichever works first. */
export async function locate(program: Program, progress: Progress = () => {}): Promise<string> {
  const sources = new Map([
    ['PATH', () => onPath(program)],
    ['conda-forge', () => fromCondaForge(program, progress)],
  ]);
  const { download } = program;
  if (download) {
    sources.set("its makers' release", () => {
      progress(`Getting ${program.title} from its makers (the first time takes a few minutes)`);
      return download();
    });
  }

  const failures: string[] = [];
  for (const [source, get] of sources) {
    try {
      return await get();
    } catch (error) {
      failures.push(`  - ${source}: ${(error as Error).message.trim().replaceAll('\n', '\n    ')}`);
    }
  }
  throw new Error([`Could not find or install ${program.title}. Tried:`, ...failures, program.advice].join('\n'));
}
