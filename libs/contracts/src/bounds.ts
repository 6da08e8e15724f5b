const MAX_DEPTH = 32;
/** Validation takes a time that grows with the square of an object's keys. */
const MAX_KEYS_IN_AN_OBJECT = 1000;
const MAX_VALUES = 50_000;

/** Says how parsed JSON is too deep or too wide to be worked on, in words that follow "It is". Null where it is not. */
export function excessOf(json: unknown): string | null {
  let values = 0;
  const visit = (value: unknown, depth: number): string | null => {
    if (++values > MAX_VALUES) return `made of more than ${MAX_VALUES} values`;
    if (typeof value !== 'object' || value === null) return null;
    if (depth === MAX_DEPTH) return `nested more than ${MAX_DEPTH} deep`;
    const parts: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (parts !== value && parts.length > MAX_KEYS_IN_AN_OBJECT)
      return `wider than ${MAX_KEYS_IN_AN_OBJECT} keys in one object`;
    for (const part of parts) {
      const excess = visit(part, depth + 1);
      if (excess) return excess;
    }
    return null;
  };
  return visit(json, 0);
}
