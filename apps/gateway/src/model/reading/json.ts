/** The value of a JSON text, or undefined when it is none. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Strips one Markdown fence that encloses the whole text. */
export function unfence(text: string): string {
  const trimmed = text.trim();
  if (trimmed.length < 6 || !trimmed.startsWith('```') || !trimmed.endsWith('```')) return trimmed;
  return trimmed.slice(3, -3).replace(/^\w*/, '').trim();
}

/** Where the object or array that opens at `start` ends, or -1 when it never closes. */
export function endOfValue(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === '\\') at++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === '{' || char === '[') depth++;
    else if ((char === '}' || char === ']') && --depth === 0) return at + 1;
  }
  return -1;
}

/** The outermost JSON objects in a text, and what lies around them. Nothing inside an unclosed object counts. */
export function findObjects(text: string): { objects: unknown[]; rest: string; unclosed: boolean } {
  const opening = /\{\s*["}]/g;
  const objects: unknown[] = [];
  let rest = '';
  let from = 0;
  for (let match; (match = opening.exec(text));) {
    const end = endOfValue(text, match.index);
    if (end < 0) return { objects, rest: rest + text.slice(from), unclosed: true };
    const value = parseJson(text.slice(match.index, end));
    if (value !== undefined) objects.push(value);
    rest += text.slice(from, value === undefined ? end : match.index);
    from = opening.lastIndex = end;
  }
  return { objects, rest: rest + text.slice(from), unclosed: false };
}

/** The value of a text that is nothing but JSON. Several objects in a row read as a list. */
export function wholeJson(text: string): unknown {
  if (!/^[{[`]/.test(text)) return undefined;
  const value = parseJson(unfence(text));
  if (value !== undefined) return value;
  const { objects, rest } = findObjects(text);
  return objects.length > 1 && rest.replace(/```\w*|[\s,;]/g, '') === '' ? objects : undefined;
}
