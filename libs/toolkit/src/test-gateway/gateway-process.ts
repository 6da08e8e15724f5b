import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** The toolkit holds no gateway. This runs the one in the `tallyline` package that the working folder resolves. */
const MAIN = `
try { import.meta.resolve('tallyline/test-gateway'); } catch { process.exit(127); }
await import('tallyline/test-gateway');`;
const NOT_INSTALLED = 127;

export interface GatewayProcess {
  url: string;
  adminToken: string;
  /** The settings with which an executor joins it. */
  stores: Record<'MONGO_URL' | 'REDIS_URL' | 'NAMESPACE', string>;
  /** Also removes all that it stored. */
  stop(): Promise<void>;
}

export async function startGatewayProcess(settings: Record<string, string>): Promise<GatewayProcess> {
  // A test runner's loaders are not meant for this process.
  const { NODE_OPTIONS: _options, ...env } = process.env;
  const child = spawn(process.execPath, ['--input-type=module', '-e', MAIN], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'close');
  const stop = async (): Promise<void> => {
    child.stdin.end();
    await exited;
  };
  // A child that has ended takes no input, and its exit code says why.
  child.stdin.on('error', () => {}).write(`${JSON.stringify(settings)}\n`);

  for await (const line of createInterface({ input: child.stdout })) {
    const { error, ...gateway } = JSON.parse(line) as Omit<GatewayProcess, 'stop'> & { error?: string };
    if (!error) return { ...gateway, stop };
    await stop();
    throw new Error(`testGateway could not start. ${error}`);
  }
  const [code] = (await exited) as [number | null];
  if (code !== NOT_INSTALLED) throw new Error(`testGateway could not start: its process ended with code ${code}.`);
  throw new Error(
    `testGateway runs the real gateway, which is in the package "tallyline". Add that as a dev dependency of ${process.cwd()}, in the toolkit's version.`,
  );
}
