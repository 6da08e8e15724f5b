import { ConflictException, Injectable, NotFoundException } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { PlaceOrderDto } from './order.dto.js';
import { Order } from './order.entity.js';
import { Product } from './product.entity.js';

const MAX_LISTED = 50;

@Injectable()
export class OrdersService {
  constructor(private readonly db: DataSource) {}

  async overview(tenant: string): Promise<{ products: Product[]; orders: Order[] }> {
    return {
      products: await this.db.manager.find(Product, { where: { tenant }, order: { priceCents: 'ASC' } }),
      orders: await this.db.manager.find(Order, { where: { tenant }, order: { id: 'DESC' }, take: MAX_LISTED }),
    };
  }

  async get(tenant: string, id: number): Promise<Order> {
    const order = await this.db.manager.findOneBy(Order, { tenant, id });
    if (!order) throw new NotFoundException(`There is no order ${id}.`);
    return order;
  }

  place(tenant: string, { sku, quantity }: PlaceOrderDto): Promise<Order> {
    return this.db.transaction(async (manager) => {
      const product = await manager.findOne(Product, { where: { tenant, sku }, lock: { mode: 'pessimistic_write' } });
      if (!product) throw new NotFoundException(`There is no product ${sku}.`);
      if (product.stock < quantity) throw new ConflictException(`Only ${product.stock} × ${sku} in stock.`);
      await manager.decrement(Product, { tenant, sku }, 'stock', quantity);
      return manager.save(manager.create(Order, { tenant, sku, quantity, totalCents: product.priceCents * quantity }));
    });
  }

  /** Marks the order as refunded, and puts its goods back in stock. */
  async refund(tenant: string, id: number): Promise<Order> {
    const order = await this.get(tenant, id);
    return this.db.transaction(async (manager) => {
      const { affected } = await manager.update(Order, { id, refunded: false }, { refunded: true });
      if (!affected) throw new ConflictException(`Order ${id} is already refunded.`);
      await manager.increment(Product, { tenant, sku: order.sku }, 'stock', order.quantity);
      return { ...order, refunded: true };
    });
  }
}
