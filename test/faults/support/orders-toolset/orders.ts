import { Inject, Injectable, Sql, ToolError } from 'tallyline/toolkit';

export const TABLES = `
  CREATE TABLE IF NOT EXISTS stock (
    sku text PRIMARY KEY, price_cents integer NOT NULL, quantity integer NOT NULL CHECK (quantity >= 0)
  );
  CREATE TABLE IF NOT EXISTS orders (
    id serial PRIMARY KEY, user_id text NOT NULL, sku text NOT NULL REFERENCES stock, quantity integer NOT NULL,
    total_cents integer NOT NULL, address text NOT NULL, refunded boolean NOT NULL DEFAULT false
  );
  INSERT INTO stock VALUES ('mug', 1200, 5000), ('kettle', 4500, 200), ('espresso-machine', 64900, 10)
  ON CONFLICT DO NOTHING`;

export interface Product {
  sku: string;
  priceCents: number;
  quantity: number;
}

export interface Order {
  id: number;
  sku: string;
  quantity: number;
  totalCents: number;
  address: string;
  refunded: boolean;
}

const ORDER = 'id, sku, quantity, total_cents AS "totalCents", address, refunded';

export const dollars = (cents: number): string => `$${(cents / 100).toFixed(2)}`;

export const label = ({ id, quantity, sku, totalCents }: Order): string =>
  `order ${id} (${quantity} × ${sku}, ${dollars(totalCents)})`;

/** The tables. Within a write, every query here is in that write's transaction. */
@Injectable()
export class Orders {
  constructor(@Inject(Sql) private readonly sql: Sql) {}

  async stock(): Promise<Product[]> {
    const query = 'SELECT sku, price_cents AS "priceCents", quantity FROM stock ORDER BY sku';
    return (await this.sql.query<Product>(query)).rows;
  }

  /** Null where there are too few in stock. */
  async place(userId: string, sku: string, quantity: number, address: string): Promise<Order | null> {
    const { rows } = await this.sql.query<Order>(
      `WITH taken AS (UPDATE stock SET quantity = quantity - $3 WHERE sku = $2 AND quantity >= $3 RETURNING price_cents)
       INSERT INTO orders (user_id, sku, quantity, total_cents, address)
       SELECT $1, $2, $3, price_cents * $3, $4 FROM taken RETURNING ${ORDER}`,
      [userId, sku, quantity, address],
    );
    return rows[0] ?? null;
  }

  async latest(userId: string): Promise<Order[]> {
    const query = `SELECT ${ORDER} FROM orders WHERE user_id = $1 ORDER BY id DESC LIMIT 50`;
    return (await this.sql.query<Order>(query, [userId])).rows;
  }

  async get(userId: string, id: number): Promise<Order> {
    const query = `SELECT ${ORDER} FROM orders WHERE user_id = $1 AND id = $2`;
    const [order] = (await this.sql.query<Order>(query, [userId, id])).rows;
    if (!order) throw new ToolError('not_found', `There is no order ${id}.`);
    return order;
  }

  async markRefunded(id: number): Promise<void> {
    await this.sql.query('UPDATE orders SET refunded = true WHERE id = $1', [id]);
  }

  async erase(userId: string): Promise<void> {
    await this.sql.query('DELETE FROM orders WHERE user_id = $1', [userId]);
  }
}
