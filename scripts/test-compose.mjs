// Runs the end-to-end suite against the compose stack, under a project name of its own, and removes that stack.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { devNull } from 'node:os';

const ADMIN_TOKEN = randomBytes(24).toString('hex');
const env = { ...process.env, ADMIN_TOKEN };
// The name is given here too, since COMPOSE_PROJECT_NAME would win over the file's and `down` removes volumes.
const PROJECT = [
  '-p',
  'tallyline-test',
  '--env-file',
  devNull,
  '-f',
  'docker-compose.yml',
  '-f',
  'docker-compose.test.yml',
];

const [command, ...prefix] =
  [['docker', 'compose'], ['docker-compose']].find(
    ([name, ...args]) => spawnSync(name, [...args, 'version']).status === 0,
  ) ?? [];
if (!command) {
  console.error('This needs Docker with Compose 2.24 or later. "npm test" runs the same suite without Docker.');
  process.exit(1);
}

const compose = (args, stdio = 'inherit') =>
  spawnSync(command, [...prefix, ...PROJECT, ...args], { env, stdio, encoding: 'utf8' });
const urlOf = (service, port) => `http://${compose(['port', service, port], 'pipe').stdout.trim()}`;

function runSuite() {
  const target = {
    E2E_URL: urlOf('gateway', '3000'),
    E2E_MODEL_URL: urlOf('model', '8080'),
    E2E_ADMIN_TOKEN: ADMIN_TOKEN,
  };
  const args = ['run', '--silent', 'jest', '--', ...process.argv.slice(2), '--selectProjects', 'e2e'];
  return spawnSync('npm', args, { env: { ...process.env, ...target }, stdio: 'inherit' }).status === 0;
}

// Ctrl-C ends the step that is running, and the stack is still removed.
process.on('SIGINT', () => {});

const passed = compose(['up', '--build', '--wait', '--scale', 'executor=3']).status === 0 && runSuite();
if (!passed) compose(['logs', '--tail', '40']);
compose(['down', '--volumes', '--remove-orphans']);
process.exit(passed ? 0 : 1);
