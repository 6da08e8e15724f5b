// Installs and builds the orders example, each only when it is out of date. It is a package of its own, with the packed
// toolkit as a dependency, so that `npm start` does not wait for it.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function run(command, ...args) {
  if (spawnSync(command, args, { stdio: ['ignore', 2, 2] }).status === 0) return;
  console.error(`"${[command, ...args].join(' ')}" failed in ${process.cwd()}.`);
  process.exit(1);
}

/** Does `work` unless `stamp` says that it was last done from the same `inputs`. */
function update(doing, stamp, inputs, work) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error(`• ${doing}`);
  work();
  writeFileSync(stamp, digest);
}

process.chdir(fileURLToPath(new URL('../examples/orders', import.meta.url)));

const INSTALLED = 'node_modules/.installed-from';
update('Installing the shop', INSTALLED, ['package.json', '../../dist/libs', '../../scripts/pack-toolkit.mjs'], () => {
  run(process.execPath, '../../scripts/pack-toolkit.mjs', '.');
  // The toolkit's version may be the same as before, and npm would then keep the old copy.
  rmSync('node_modules/tallyline-toolkit', { recursive: true, force: true });
  run(
    'npm',
    'install',
    '--include=dev',
    '--no-package-lock',
    '--ignore-scripts',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
  );
});
update('Building the shop', 'dist/.built-from', [INSTALLED, 'tsconfig.json', 'src', 'web'], () =>
  run('npm', 'run', '--silent', 'build'),
);
