import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

async function bindBriefly(port: number, host: string): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, 'listening');
  const bound = (server.address() as AddressInfo).port;
  await once(server.close(), 'close');
  return bound;
}

export async function isPortFree(port: number, host = LOOPBACK): Promise<boolean> {
  try {
    await bindBriefly(port, host);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw new Error(`Cannot listen on ${host}:${port}: ${(error as Error).message}`, { cause: error });
  }
}

/** The first of `preferred` that is free, or else any free port. */
export async function freePort(preferred: number[] = [], host = LOOPBACK): Promise<number> {
  for (const port of preferred) if (await isPortFree(port, host)) return port;
  return bindBriefly(0, host);
}
