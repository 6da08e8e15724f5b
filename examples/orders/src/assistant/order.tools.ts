import { ForbiddenException, Injectable } from '@nestjs/common';
import { type Call, type Outcome, Preview, type Proposal, Tool } from 'tallyline-toolkit';
import { PlaceOrderDto, RefundDto } from '../orders/order.dto.js';
import { describeOrder, needsManager } from '../orders/order.entity.js';
import { OrdersService } from '../orders/orders.service.js';

/** The app's HTTP guards do not apply to tools, and the gateway may have users who are not the shop's. */
function tenantOf({ tenant }: Call): string {
  if (!tenant) throw new ForbiddenException("Only the shop's staff may do this.");
  return tenant;
}

@Injectable()
export class OrderTools {
  constructor(readonly orders: OrdersService) {}

  @Tool({ name: 'show_shop', description: 'Lists products and orders.', effect: 'read', input: { type: 'object' } })
  async show(_args: object, call: Call): Promise<Outcome> {
    const shop = await this.orders.overview(tenantOf(call));
    return { ...shop, message: `In stock: ${shop.products.map(({ sku, stock }) => `${stock} × ${sku}`).join(', ')}.` };
  }

  @Tool({ name: 'place_order', description: 'Orders a product by its sku, as show_shop gives it.', effect: 'write' })
  async place(order: PlaceOrderDto, call: Call): Promise<Outcome> {
    return { message: `Placed ${describeOrder(await this.orders.place(tenantOf(call), order))}.` };
  }

  @Tool({
    name: 'refund_order',
    description: 'Refunds an order. A large refund waits for a manager.',
    effect: 'write',
    async approver(this: OrderTools, { orderId }: RefundDto, call: Call) {
      const order = await this.orders.get(tenantOf(call), orderId);
      return needsManager(order) && !call.roles.includes('manager') ? 'manager' : null;
    },
  })
  async refund({ orderId }: RefundDto, call: Call): Promise<Outcome> {
    return { message: `Refunded ${describeOrder(await this.orders.refund(tenantOf(call), orderId))}.` };
  }

  /** What the manager is asked or, where none is needed, the user. */
  @Preview('refund_order')
  async describeRefund({ orderId }: RefundDto, call: Call): Promise<Proposal> {
    return { message: `Refund ${describeOrder(await this.orders.get(tenantOf(call), orderId))}` };
  }
}
