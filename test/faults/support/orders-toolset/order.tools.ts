import { type Call, Erase, type Outcome, Tool, ToolError, Tools } from 'tallyline/toolkit';
import { NoArguments, PlaceOrder } from './order.dto.js';
import { label, type Order, Orders, type Product } from './orders.js';

@Tools()
export class OrderTools {
  constructor(private readonly orders: Orders) {}

  @Tool({ name: 'list_stock', description: 'Lists the products, with prices and quantities.', effect: 'read' })
  async listStock(_args: NoArguments): Promise<Outcome & { stock: Product[] }> {
    const stock = await this.orders.stock();
    return { message: stock.map(({ sku, quantity }) => `${sku}: ${quantity}`).join(' · '), stock };
  }

  @Tool({ name: 'list_orders', description: "Lists the user's latest 50 orders.", effect: 'read' })
  async listOrders(_args: NoArguments, { userId }: Call): Promise<Outcome & { orders: Order[] }> {
    const orders = await this.orders.latest(userId);
    return { message: orders.map(label).join(' · ') || 'No orders.', orders };
  }

  /** The stock, the order and the call's receipt commit together, or not at all. */
  @Tool({ name: 'place_order', description: 'Orders a product, and takes it from stock.', effect: 'write' })
  async place({ sku, quantity, address }: PlaceOrder, { userId }: Call): Promise<Outcome & { order: Order }> {
    const order = await this.orders.place(userId, sku, quantity, address);
    if (!order) throw new ToolError('out_of_stock', `The stock has no ${quantity} × ${sku}. See list_stock.`);
    return { message: `Placed ${label(order)}.`, order };
  }

  @Erase()
  erase(userId: string): Promise<void> {
    return this.orders.erase(userId);
  }
}
