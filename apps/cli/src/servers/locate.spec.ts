import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeDir, temporaryDir } from '../../../../test/support/index.js';
import { locate, locateForData } from './locate.js';
import type { Program } from './program.js';

const program: Program = {
  title: 'Sample',
  binary: 'sampled',
  condaSpec: 'sample=7.0',
  versions: { pattern: /v(\d+)\.(\d+)/, oldest: [7, 2] },
  advice: 'Install it by hand.',
};

const environment = process.env;
let dir: string;

function install(name: string, script: string) {
  writeFileSync(join(dir, 'bin', name), `#!/bin/sh\nPATH=${environment.PATH}\n${script}\n`, { mode: 0o755 });
}

// The fifth argument is the prefix.
const installConda = (ending = '') =>
  install('mamba', `echo "$@" >> ${dir}/calls; mkdir -p "$5/bin"; touch "$5/bin/sampled"; ${ending}`);

beforeEach(() => {
  dir = temporaryDir();
  mkdirSync(join(dir, 'bin'));
  process.env = { PATH: join(dir, 'bin'), XDG_CACHE_HOME: dir };
});

afterEach(() => {
  process.env = environment;
  removeDir(dir);
});

it.each(['7.2', '7.10', '8.0'])('takes version %s from PATH before anything else', async (version) => {
  install('sampled', `echo v${version}.1`);
  installConda();
  expect(await locate(program)).toBe(join(dir, 'bin/sampled'));
});

it('installs from conda-forge alone, once, when the one on PATH is too old', async () => {
  install('sampled', 'echo v7.1.9');
  installConda();
  const path = await locate(program);
  expect(path).toBe(join(dir, 'tallyline/conda/sample-7.0/bin/sampled'));
  expect(readFileSync(join(dir, 'calls'), 'utf8')).toMatch(/--override-channels --channel conda-forge sample=7.0\n$/);

  rmSync(join(dir, 'bin/mamba'));
  expect(await locate(program)).toBe(path);
});

it('lets two first starts install at once', async () => {
  installConda();
  const [first, second] = await Promise.all([locate(program), locate(program)]);
  expect(first).toBe(second);
  expect(readFileSync(first, 'utf8')).toBe('');
});

it("keeps nothing of a failed install, and goes on to the makers' release", async () => {
  installConda('exit 1');
  expect(await locate({ ...program, download: async () => '/from/makers' })).toBe('/from/makers');
  expect(readdirSync(join(dir, 'tallyline/conda'))).toEqual([]);
});

it('says what it tried, and what to do', async () => {
  await expect(locate({ ...program, download: () => Promise.reject(new Error('offline')) })).rejects.toThrow(
    [
      'Could not find or install Sample. Tried:',
      '  - PATH: there is no sampled',
      '  - conda-forge: there is no micromamba, mamba or conda',
      "  - its makers' release: offline",
      'Install it by hand.',
    ].join('\n'),
  );
});

describe('for data that version 7.2 made', () => {
  const made = (path = '/gone') => ({ path, version: [7, 2] as [number, number] });
  const withRelease = (version: string): Program => {
    install('released', `echo v${version}`);
    return { ...program, download: async () => join(dir, 'bin/released') };
  };

  it('keeps to the binary that made it', async () => {
    install('sampled', 'echo v7.2.9');
    install('before', 'echo v7.2.1');
    const before = made(join(dir, 'bin/before'));
    expect(await locateForData(program, () => {}, before)).toEqual(before);
  });

  it('passes over another version on PATH', async () => {
    install('sampled', 'echo v8.2.0');
    const strict = withRelease('7.2.5');
    expect(await locateForData(strict, () => {}, made(join(dir, 'bin/sampled')))).toEqual(
      made(join(dir, 'bin/released')),
    );
  });

  it('tries the one on PATH when there is no other, says so, and remembers what made the data', async () => {
    install('sampled', 'echo v8.2.0');
    const progress = jest.fn();
    expect(await locateForData(program, progress, made())).toEqual(made(join(dir, 'bin/sampled')));
    expect(progress).toHaveBeenCalledWith(expect.stringContaining('Sample 7.2 made this data'));
  });
});
