import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Account } from './auth/account.entity.js';
import { hashPassword } from './auth/password.js';
import { Product } from './orders/product.entity.js';
import { setting } from './setting.js';

const TENANTS = ['north', 'south'];
const ROLES = ['clerk', 'manager'] as const;
const PRODUCTS = [
  { sku: 'mug', priceCents: 1200, stock: 50 },
  { sku: 'kettle', priceCents: 4500, stock: 20 },
  { sku: 'grinder', priceCents: 24_900, stock: 5 },
];

/** Gives each tenant its staff and products, unless it has them. */
@Injectable()
export class DemoData implements OnModuleInit {
  constructor(private readonly db: DataSource) {}

  async onModuleInit(): Promise<void> {
    const insert = this.db.createQueryBuilder().insert().orIgnore();
    for (const tenant of TENANTS) {
      for (const role of ROLES) {
        const passwordHash = await hashPassword(setting('SHOP_PASSWORD'));
        const account = { login: `${tenant}-${role}`, tenant, role, passwordHash };
        await insert.clone().into(Account).values(account).execute();
      }
      const products = PRODUCTS.map((product) => ({ ...product, tenant }));
      await insert.clone().into(Product).values(products).execute();
    }
  }
}
