import { sql } from 'kysely';

export const kyselyShop = (db) => ({
  async note(text) {
    await db.insertInto('notes').values({ text }).execute();
  },

  async place(sku, level) {
    const tx = await (level ? db.startTransaction().setIsolationLevel(level) : db.startTransaction()).execute();
    try {
      const { id } = await tx.insertInto('orders').values({ sku }).returning('id').executeTakeFirst();
      const { numUpdatedRows } = await tx
        .updateTable('stock')
        .set({ quantity: sql`quantity - 1` })
        .where('sku', '=', sku)
        .where('quantity', '>', 0)
        .executeTakeFirst();
      if (!numUpdatedRows) throw new RangeError('Sold out.');
      const inner = await tx.savepoint('copy').execute();
      const copy = inner.insertInto('orders').values({ id, sku });
      await copy.execute().catch(() => inner.rollbackToSavepoint('copy').execute());
      await this.note(`${sku} ${id}`);
      await tx.commit().execute();
      return id;
    } catch (error) {
      await tx.rollback().execute();
      throw error;
    }
  },
});
