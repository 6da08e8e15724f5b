import { type Call, Inject, LookUp, type Outcome, Tool, Tools } from 'tallyline/toolkit';
import { OneOrder } from './order.dto.js';
import { label, Orders } from './orders.js';
import { post, SERVICES_URL, TIMEOUT_MS } from './services.js';

@Tools()
export class ShippingTools {
  constructor(
    private readonly orders: Orders,
    @Inject(SERVICES_URL) private readonly url: string,
  ) {}

  /** The carrier sends a van for every request that it gets, so this never runs twice. */
  @Tool({
    name: 'ship_order',
    description: 'Books the carrier for an order.',
    effect: 'external',
    timeoutMs: TIMEOUT_MS,
  })
  async ship({ order: id }: OneOrder, { userId, key, signal }: Call): Promise<Outcome> {
    const order = await this.orders.get(userId, id);
    await post(`${this.url}/shipments`, { order: id, address: order.address, reference: key }, signal);
    return { message: `Booked the carrier for ${label(order)}.` };
  }

  /** A booking that the carrier does not know may yet arrive, so that is no proof that it was not made. */
  @LookUp('ship_order')
  async findBooking({ order }: OneOrder, { key, signal }: Call): Promise<Outcome | null> {
    const response = await fetch(`${this.url}/shipments/${key}`, { signal });
    await response.body?.cancel();
    return response.ok ? { message: `Booked the carrier for order ${order}.` } : null;
  }
}
