import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface FakeServices {
  url: string;
  close(): void;
}

/**
 * A payment service and a carrier, in memory. Every third refund and shipment is carried out and its answer then lost,
 * as happens on a real network.
 */
export async function startFakeServices(report: (line: string) => void): Promise<FakeServices> {
  const refundKeys = new Map<number, unknown>();
  const references = new Set<string>();

  async function answer(request: IncomingMessage): Promise<[status: number, text?: string] | 'lost'> {
    if (request.method === 'GET') return [references.has(request.url!.replace('/shipments/', '')) ? 200 : 404];
    const { order, cents, reference } = (await json(request)) as { order: number; cents: number; reference: string };
    if (request.url === '/shipments') {
      report(`Carrier: a van is on its way for order ${order}`);
      return references.add(reference).size % 3 === 0 ? 'lost' : [200];
    }
    const key = request.headers['idempotency-key'];
    if (refundKeys.has(order))
      return refundKeys.get(order) === key ? [200] : [402, `Order ${order} is already refunded.`];
    report(`Payments: refunded ${cents} cents for order ${order}`);
    return refundKeys.set(order, key).size % 3 === 0 ? 'lost' : [200];
  }

  const server = createServer((request, response) => {
    response.setHeader('connection', 'close');
    answer(request).then(
      (reply) => (reply === 'lost' ? response.destroy() : response.writeHead(reply[0]).end(reply[1])),
      () => response.writeHead(400).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
