import { EntitySchema, MoreThan } from 'typeorm';

const key = { type: String, primary: true };

export const entities = [
  new EntitySchema({ name: 'stock', columns: { sku: key, quantity: { type: Number } } }),
  new EntitySchema({
    name: 'orders',
    columns: { id: { type: Number, primary: true, generated: true }, sku: { type: String } },
  }),
  new EntitySchema({ name: 'notes', columns: { text: key } }),
];

export const typeormShop = (source) => ({
  async note(text) {
    await source.getRepository('notes').insert({ text });
  },

  place(sku, level) {
    const work = async (manager) => {
      const { id } = await manager.save('orders', { sku });
      const { affected } = await manager.decrement('stock', { sku, quantity: MoreThan(0) }, 'quantity', 1);
      if (!affected) throw new RangeError('Sold out.');
      await manager
        .transaction((inner) => inner.query('INSERT INTO orders VALUES ($1, $2)', [id, sku]))
        .catch(() => undefined);
      // `save` begins a transaction of its own, on another connection of the pool.
      await source.getRepository('notes').save({ text: `${sku} ${id}` });
      return id;
    };
    return level ? source.transaction(level.toUpperCase(), work) : source.transaction(work);
  },
});
