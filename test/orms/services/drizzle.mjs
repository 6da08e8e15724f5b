import { and, eq, gt, sql } from 'drizzle-orm';
import { integer, pgTable, serial, text } from 'drizzle-orm/pg-core';

const stock = pgTable('stock', { sku: text().primaryKey(), quantity: integer() });
const orders = pgTable('orders', { id: serial().primaryKey(), sku: text() });
const notes = pgTable('notes', { text: text().primaryKey() });

export const drizzleShop = (db) => ({
  async note(text) {
    await db.insert(notes).values({ text });
  },

  place(sku, isolationLevel) {
    const work = async (tx) => {
      const [{ id }] = await tx.insert(orders).values({ sku }).returning();
      const { rowCount } = await tx
        .update(stock)
        .set({ quantity: sql`quantity - 1` })
        .where(and(eq(stock.sku, sku), gt(stock.quantity, 0)));
      if (!rowCount) throw new RangeError('Sold out.');
      await tx.transaction((inner) => inner.insert(orders).values({ id, sku })).catch(() => undefined);
      await this.note(`${sku} ${id}`);
      return id;
    };
    return db.transaction(work, isolationLevel && { isolationLevel });
  },
});
