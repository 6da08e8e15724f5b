import { currentWrite, type TransactionPool } from './transaction-pool.js';

interface RequestHandler {
  request(params: unknown): Promise<unknown>;
}

const separated = new WeakSet<RequestHandler>();

/**
 * Prisma collects the `findUnique` calls and `$transaction([…])` lists of one tick of the event loop, and runs them all
 * in the async context of the first. One caller's queries would then run in another's transaction. So a write's requests
 * wait for a tick of their own. Prisma's public hook makes a new client, which services would have to be changed to use.
 *
 * Returns false if `client` is no Prisma client.
 */
export function separatePrismaBatches(client: unknown): boolean {
  const handler = handlerOf(client);
  if (!handler) return false;
  if (separated.has(handler)) return true;
  separated.add(handler);
  const request = handler.request.bind(handler);
  handler.request = (params) =>
    currentWrite()
      ?.transaction.ownTick()
      .then(() => request(params)) ?? request(params);
  return true;
}

function handlerOf(client: unknown): RequestHandler | undefined {
  try {
    const handler = (client as { _requestHandler?: RequestHandler })._requestHandler;
    return typeof handler?.request === 'function' && 'dataloader' in handler ? handler : undefined;
  } catch {
    // A provider may be null, or a proxy that throws outside a request.
    return undefined;
  }
}

/** This listener is the only sign that Prisma's adapter uses a pool. */
export const isUsedByPrisma = (pool: TransactionPool): boolean =>
  pool.listeners('error').some(({ name }) => name === 'onIdleClientError');
