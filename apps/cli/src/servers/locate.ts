import which from 'which';
import { run } from '#platform/install';
import { fromCondaForge } from './conda.js';
import type { Program, Progress, Version } from './program.js';

/** A server's binary, and the version whose data it serves. */
export interface DataMaker {
  path: string;
  version: Version;
}

type Source = [name: string, getPath: () => Promise<string>];

const compare = (a: Version, b: Version): number => a[0] - b[0] || a[1] - b[1];

/** The path of a program's binary: from PATH, from conda-forge or from its makers, whichever works first. */
export const locate = (program: Program, progress: Progress = () => {}): Promise<string> =>
  firstThatWorks(program, sourcesOf(program, progress), async (path) => path);

/** Like `locate`, but prefers the version that made the existing data to any that was installed since. */
export async function locateForData(program: Program, progress: Progress, made?: DataMaker): Promise<DataMaker> {
  const opensData = async (path: string): Promise<DataMaker> => {
    const version = await versionOf(program, path);
    if (!made || compare(version, made.version) === 0) return { path, version };
    throw new Error(`${path} is version ${version.join('.')}, and ${made.version.join('.')} made the data`);
  };
  const sources = sourcesOf(program, progress);
  if (!made) return firstThatWorks(program, sources, opensData);
  try {
    const last: Source[] = made.path ? [['the last start', async () => made.path]] : [];
    return await firstThatWorks(program, [...last, ...sources], opensData);
  } catch (error) {
    // A server refuses data that it cannot open, and leaves it as it is.
    const path = await onPath(program).catch(() => Promise.reject(error));
    progress(`${program.title} ${made.version.join('.')} made this data, and could not be found. Trying ${path}`);
    return { path, version: made.version };
  }
}

function sourcesOf(program: Program, progress: Progress): Source[] {
  const { download } = program;
  const sources: Source[] = [
    ['PATH', () => onPath(program)],
    ['conda-forge', () => fromCondaForge(program, progress)],
  ];
  return download ? [...sources, ["its makers' release", () => download(progress)]] : sources;
}

async function firstThatWorks<T>(program: Program, sources: Source[], take: (path: string) => Promise<T>): Promise<T> {
  const failures: string[] = [];
  for (const [name, getPath] of sources) {
    try {
      return await take(await getPath());
    } catch (error) {
      failures.push(`  - ${name}: ${(error as Error).message.trim().replaceAll('\n', '\n    ')}`);
    }
  }
  throw new Error([`Could not find or install ${program.title}. Tried:`, ...failures, program.advice].join('\n'));
}

async function onPath(program: Program): Promise<string> {
  const path = await which(program.binary, { nothrow: true });
  if (!path) throw new Error(`there is no ${program.binary}`);
  if (!program.versions) return path;
  const [version, { oldest }] = [await versionOf(program, path), program.versions];
  if (compare(version, oldest) >= 0) return path;
  throw new Error(`${path} is version ${version.join('.')}, older than ${oldest.join('.')}`);
}

async function versionOf({ versions }: Program, path: string): Promise<Version> {
  const [, major, minor] = versions?.pattern.exec(await run(path, ['--version'])) ?? [];
  if (!major) throw new Error(`${path} does not say its version`);
  return [Number(major), Number(minor)];
}
