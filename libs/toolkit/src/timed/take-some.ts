const MAX_AT_ONCE = 32;

/** As much of the work that is due as one tick should start together. */
export async function takeSome<T>(takeOne: () => Promise<T | null>): Promise<T[]> {
  const taken: T[] = [];
  while (taken.length < MAX_AT_ONCE) {
    const next = await takeOne();
    if (!next) break;
    taken.push(next);
  }
  return taken;
}
