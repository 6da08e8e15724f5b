import { createHmac, randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Delivery {
  id: string;
  path: string;
  isSigned: boolean;
  payload: any;
}

/** A webhook on loopback that keeps what it is sent. */
export class Receiver {
  readonly deliveries: Delivery[] = [];
  /** How to answer the next requests. With none left it answers 204. */
  answers: (number | 'drop' | 'never')[] = [];
  private readonly secret = randomBytes(32);
  private readonly arrivals = new EventEmitter();

  private readonly server = createServer(async (request, response) => {
    const body = await text(request);
    const { 'webhook-id': id, 'webhook-timestamp': sentAt, 'webhook-signature': signature } = request.headers;
    const expected = createHmac('sha256', this.secret).update(`${id}.${sentAt}.${body}`).digest('base64');
    const isSigned = signature === `v1,${expected}` && Math.abs(Date.now() / 1000 - Number(sentAt)) < 300;
    this.deliveries.push({ id: String(id), path: request.url!, isSigned, payload: JSON.parse(body) });
    const answer = this.answers.shift() ?? 204;
    if (answer === 'drop') response.destroy();
    else if (answer !== 'never') response.writeHead(answer, { location: '/elsewhere' }).end();
    this.arrivals.emit('delivery');
  });

  static async start(): Promise<Receiver> {
    const receiver = new Receiver();
    await once(receiver.server.listen(0, '127.0.0.1'), 'listening');
    return receiver;
  }

  /** The settings with which the toolset sends here. */
  get env() {
    return {
      TICKETS_WEBHOOK_URL: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/hook`,
      TICKETS_WEBHOOK_SECRET: `whsec_${this.secret.toString('base64')}`,
    };
  }

  /** The deliveries of one notification, once there are `count` of them. */
  async received(id: string, count = 1): Promise<Delivery[]> {
    const found = () => this.deliveries.filter((delivery) => delivery.id === id);
    while (found().length < count) await once(this.arrivals, 'delivery');
    return found();
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
