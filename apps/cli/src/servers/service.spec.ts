import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { removeDir, ROOT, temporaryDir } from '../../../../test/support/index.js';
import { freePort, isPortFree } from './ports.js';
import { MAX_LOG_BYTES, Service, type ServiceSpec } from './service.js';
import { waitFor } from './wait.js';

const dir = temporaryDir();
afterAll(() => removeDir(dir));

let count = 0;
const specOf = (code: string): ServiceSpec => ({
  name: 'Sample',
  command: process.execPath,
  args: ['-e', code],
  logFile: join(dir, `${count++}.log`),
});

function idle(setUp = '') {
  const spec = specOf(`${setUp}; console.log('up'); setInterval(() => {}, 1000)`);
  const service: Service = new Service({ ...spec, isReady: async () => service.log().includes('up') });
  service.onCrash = jest.fn();
  return service;
}

it('says why a program did not start, quoting only its latest try', async () => {
  const service = new Service({
    ...specOf("console.error('bad setting'); process.exit(3)"),
    isReady: async () => false,
  });
  await expect(service.start()).rejects.toThrow(/Sample ended while starting \(exit code 3\)/);
  await expect(service.start()).rejects.toThrow(/\.log:\nbad setting$/);
});

it('ends a program that never gets ready', async () => {
  const spec = specOf('setInterval(() => {}, 1000)');
  const service = new Service({ ...spec, isReady: async () => false, readyTimeoutMs: 100 });
  await expect(service.start()).rejects.toThrow(/Gave up waiting for Sample/);
  expect(service.pid).toBeUndefined();
});

it('waits past its limit for a program whose log shows work', async () => {
  const spec = specOf('setInterval(() => {}, 1000)');
  let probes = 0;
  // Each probe outlasts the limit, and leaves a line for the next to find.
  const isReady = () => (appendFileSync(spec.logFile, 'working\n'), sleep(20, ++probes === 3));
  const showsWork = jest.fn((line) => line === 'working');
  await (await new Service({ ...spec, isReady, showsWork, readyTimeoutMs: 10 }).start()).stop();
  expect(showsWork).toHaveBeenCalledTimes(3);
});

it('shows the cause of a failed start, however much is logged after it', async () => {
  const spec = specOf(`console.log('FATAL wrong version' + '\\nclosing'.repeat(99))`);
  const starting = new Service({ ...spec, cause: /^FATAL/, isReady: async () => false }).start();
  await expect(starting).rejects.toThrow(/FATAL wrong version$/);
});

it('sets a long log aside while the program runs, and logs on', async () => {
  const service = await idle("process.on('SIGTERM', () => (console.log('later'), process.exit()))").start();
  appendFileSync(service.spec.logFile, Buffer.alloc(MAX_LOG_BYTES, 'x'));
  await waitFor('an empty log', () => statSync(service.spec.logFile).size === 0);
  await service.stop();
  expect(service.log()).toBe('later\n');
  const { size, mode } = statSync(`${service.spec.logFile}.old`);
  expect([size, mode & 0o777]).toEqual([MAX_LOG_BYTES + 'up\n'.length, 0o600]);
});

it('reports a crash', async () => {
  const service = await idle().start();
  process.kill(service.pid!, 'SIGKILL');
  await waitFor('the end', () => !service.pid);
  expect(service.onCrash).toHaveBeenCalledWith('SIGKILL');
});

it('lets a paused program stop in its own way, which is no crash', async () => {
  const service = await idle("process.on('SIGTERM', () => (console.log('drained'), process.exit()))").start();
  service.pause();
  await service.stop();
  expect(service.log()).toContain('drained');
  expect(service.onCrash).not.toHaveBeenCalled();
});

it('kills a program that will not stop', async () => {
  const service = await idle("process.on('SIGTERM', () => {})").start();
  await service.stop(50);
  expect(service.pid).toBeUndefined();
});

it('leaves no orphan when its owner is killed, even one that ignores SIGTERM', async () => {
  const port = await freePort();
  const listen = `require('net').createServer().listen(${port}, '127.0.0.1', () => console.log('up'))`;
  const spec = specOf(`process.on('SIGTERM', () => {}); ${listen}`);
  const code = `const { Service } = await import('./apps/cli/src/servers/service.ts');
    await new Service(${JSON.stringify(spec)}).start();`;
  const owner = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', code], { cwd: ROOT });
  await waitFor('the program', () => new Service(spec).log().includes('up'));
  expect(await isPortFree(port)).toBe(false);

  owner.kill('SIGKILL');
  await once(owner, 'exit');
  expect(await waitFor('a free port', () => isPortFree(port))).toBe(true);
});
