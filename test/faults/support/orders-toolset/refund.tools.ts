import { type Call, Inject, type Outcome, Preview, type Proposal, Tool, ToolError, Tools } from 'tallyline/toolkit';
import { OneOrder } from './order.dto.js';
import { dollars, label, type Order, Orders } from './orders.js';
import { post, SERVICES_URL, TIMEOUT_MS } from './services.js';

const LIMIT_CENTS = 10_000;

/** The payment service honours a key, so after a timeout or a kill the toolkit may ask it again. */
const REFUND = { effect: 'external', idempotent: true, timeoutMs: TIMEOUT_MS } as const;

@Tools()
export class RefundTools {
  constructor(
    private readonly orders: Orders,
    @Inject(SERVICES_URL) private readonly url: string,
  ) {}

  @Tool({ ...REFUND, name: 'refund_order', description: `Refunds an order of up to ${dollars(LIMIT_CENTS)}.` })
  async refundSmall({ order: id }: OneOrder, call: Call): Promise<Outcome> {
    const order = await this.orders.get(call.userId, id);
    if (order.totalCents <= LIMIT_CENTS) return this.refund(order, call);
    throw new ToolError('needs_manager', `That is over ${dollars(LIMIT_CENTS)}. Use refund_large_order.`);
  }

  @Tool({
    ...REFUND,
    name: 'refund_large_order',
    description: `Refunds an order of over ${dollars(LIMIT_CENTS)}, once a manager has approved it.`,
    approver: 'manager',
  })
  async refundLarge({ order: id }: OneOrder, call: Call): Promise<Outcome> {
    return this.refund(await this.orders.get(call.userId, id), call);
  }

  @Preview('refund_large_order')
  async describe({ order: id }: OneOrder, { userId }: Call): Promise<Proposal> {
    return { message: `Refund ${label(await this.orders.get(userId, id))}` };
  }

  /** It may run again from the top, so it leaves it to the service to refuse an order that is already refunded. */
  private async refund(order: Order, { key, signal }: Call): Promise<Outcome> {
    const refund = { order: order.id, cents: order.totalCents };
    await post(`${this.url}/refunds`, refund, signal, { 'idempotency-key': key });
    await this.orders.markRefunded(order.id);
    return { message: `Refunded ${label(order)}.` };
  }
}
