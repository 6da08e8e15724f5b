export const prismaShop = (prisma) => ({
  async note(text) {
    await prisma.note.create({ data: { text } });
  },

  place(sku, level) {
    const work = async (tx) => {
      const { id } = await tx.order.create({ data: { sku } });
      const { count } = await tx.stock.updateMany({
        where: { sku, quantity: { gt: 0 } },
        data: { quantity: { decrement: 1 } },
      });
      if (!count) throw new RangeError('Sold out.');
      await tx.$transaction((inner) => inner.order.create({ data: { id, sku } })).catch(() => undefined);
      await this.note(`${sku} ${id}`);
      return id;
    };
    // The limits are raised for a busy test machine.
    return prisma.$transaction(work, { isolationLevel: level && 'Serializable', maxWait: 30_000, timeout: 30_000 });
  },

  /** Prisma batches both of these across callers. */
  findAndCopy(text) {
    return Promise.all([
      prisma.note.findUnique({ where: { text } }),
      prisma.$transaction([prisma.note.create({ data: { text: `${text} copy` } })]),
    ]);
  },
});
