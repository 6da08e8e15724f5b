// Installs and builds, each only when it is out of date. It runs before any dependency exists, so it imports none.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILD_INPUTS = ['apps', 'libs', 'examples/tickets', 'package.json', 'package-lock.json', 'tsconfig.json'];
const BUILD_STAMP = 'dist/.built-from';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function fail(message) {
  console.error(message);
  process.exit(1);
}

function checkNode() {
  const oldest = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    fail(`Tallyline needs Node ${oldest} or later, and this is ${process.versions.node}.`);
  }
}

// All output goes to stderr, because `npm pack` runs this too and its own output is read by scripts.
function npm(doing, args) {
  console.error(`• ${doing}`);
  const { status } = spawnSync('npm', args, { stdio: ['ignore', 2, 2], shell: process.platform === 'win32' });
  if (status !== 0) fail(`"npm ${args.join(' ')}" failed.`);
}

function isInstalled() {
  // npm writes this file last, so an interrupted install has none.
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(record)) return false;
  // Linked modules belong to another checkout, and `npm ci` would empty them.
  if (lstatSync('node_modules').isSymbolicLink()) return true;
  const installed = readJson(record).packages;
  const wanted = Object.entries(readJson('package-lock.json').packages);
  return wanted.every(([path, { version, optional }]) => !path || optional || installed[path]?.version === version);
}

function* filesUnder(path) {
  if (/(^|[\\/])(node_modules|dist|testing)$|\.spec\.tsx?$/.test(path) || !existsSync(path)) return;
  if (!lstatSync(path).isDirectory()) yield path;
  else for (const name of readdirSync(path).sort()) yield* filesUnder(join(path, name));
}

function digestOfSources() {
  const hash = createHash('sha256');
  for (const input of BUILD_INPUTS) for (const file of filesUnder(input)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
checkNode();

// Within an install, npm runs this as its `prepare` step. An install without the compiler has nothing to build with.
const isWithinInstall = process.env.npm_lifecycle_event === 'prepare' && process.env.npm_command !== 'pack';
if (isWithinInstall && !existsSync('node_modules/typescript')) process.exit(0);
if (!isWithinInstall && !isInstalled()) {
  npm('Installing dependencies', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

const digest = digestOfSources();
if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, 'utf8') !== digest) {
  npm('Building', ['run', '--silent', 'build']);
  chmodSync(readJson('package.json').bin.tallyline, 0o755);
  writeFileSync(BUILD_STAMP, digest);
}
