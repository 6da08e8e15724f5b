const MAX_DEPTH = 32;
/** Validation takes a time that grows with the square of an object's keys. */
const MAX_KEYS_IN_AN_OBJECT = 1000;
const MAX_VALUES = 50_000;

const TOO_DEEP = `nested more than ${MAX_DEPTH} deep`;
const TOO_WIDE = `wider than ${MAX_KEYS_IN_AN_OBJECT} keys in one object`;
const tooMany = (limit: number): string => `made of more than ${limit} values`;

/** Why parsed JSON exceeds the limits on depth or width, as a phrase for an error message. Null if it is within them. */
export function excessOf(json: unknown): string | null {
  let values = 0;
  const visit = (value: unknown, depth: number): string | null => {
    if (++values > MAX_VALUES) return tooMany(MAX_VALUES);
    if (typeof value !== 'object' || value === null) return null;
    if (depth === MAX_DEPTH) return TOO_DEEP;
    const parts: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (parts !== value && parts.length > MAX_KEYS_IN_AN_OBJECT) return TOO_WIDE;
    for (const part of parts) {
      const excess = visit(part, depth + 1);
      if (excess) return excess;
    }
    return null;
  };
  return visit(json, 0);
}

/** As `excessOf`, for JSON that has not been parsed. It builds nothing, and leaves faults of syntax to the parser. */
export function excessOfText(json: string, maxValues = MAX_VALUES): string | null {
  const keysAtEachDepth: number[] = [];
  let values = 1;
  let previous = '';
  for (let at = 0; at < json.length; at++) {
    const char = json[at]!;
    if (char <= ' ') continue;
    const beginsFirstPart = (previous === '[' || previous === '{') && char !== ']' && char !== '}';
    if ((beginsFirstPart || char === ',') && ++values > maxValues) return tooMany(maxValues);
    previous = char;
    if (char === '"') {
      while (++at < json.length && json[at] !== '"') if (json[at] === '\\') at++;
    } else if (char === '[' || char === '{') {
      if (keysAtEachDepth.push(0) > MAX_DEPTH) return TOO_DEEP;
    } else if (char === ']' || char === '}') {
      keysAtEachDepth.pop();
    } else if (char === ':' && keysAtEachDepth.length > 0) {
      if (++keysAtEachDepth[keysAtEachDepth.length - 1]! > MAX_KEYS_IN_AN_OBJECT) return TOO_WIDE;
    }
  }
  return null;
}
