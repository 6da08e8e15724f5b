/** The part of JSON Schema that is enforced. Whatever else a schema says, the gateway checks afterwards. */
export interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  pattern?: string;
}

// A small model can go on with digits for ever, and indentation only costs time.
const JSON_RULES = String.raw`
ws ::= " "?
string ::= "\"" ([^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4}))* "\""
integer ::= "-"? ("0" | [1-9] [0-9]{0,15})
number ::= integer ("." [0-9]{1,16})?
boolean ::= "true" | "false"
null ::= "null"
array ::= "[" ws (value ("," ws value)*)? ws "]"
object ::= "{" ws (string ":" ws value ("," ws string ":" ws value)*)? ws "}"
value ::= object | array | string | number | boolean | null
`;
const TYPES = ['string', 'integer', 'number', 'boolean', 'null', 'array', 'object'];

/** The pieces of a regular expression that mean the same in a grammar, and match nothing that JSON must escape. */
const PATTERN_PIECE = /\\d|\\[.+-]|\[[\w :+.-]+\]|\{\d+(?:,\d*)?\}|\(\?:|[()|?*+]|[\w :/-]/g;

/** llama.cpp refuses a grammar with a longer counted repetition. */
const MAX_COUNTED = 1000;

const literal = (value: unknown): string => JSON.stringify(JSON.stringify(value));
const either = (choices: string[]): string => `(${choices.join(' | ')})`;

/**
 * A llama.cpp grammar (GBNF) for the JSON that fits a schema. node-llama-cpp has its own, but that makes every
 * property required. As in llama-server, the required properties come first, and each group keeps its order.
 */
export function grammarOf(root: Schema): string {
  const names = new Map<string, string>();
  const rule = (body: string): string => names.get(body) ?? names.set(body, `r${names.size}`).get(body)!;

  function valueOf(schema: Schema): string {
    const { type, items = {}, pattern } = schema;
    const choices =
      schema.anyOf ?? schema.oneOf ?? (Array.isArray(type) && type.map((one) => ({ ...schema, type: one })));
    if ('const' in schema) return literal(schema.const);
    if (schema.enum) return rule(either(schema.enum.map(literal)));
    if (choices) return rule(either(choices.map(valueOf)));
    if (schema.properties) return rule(objectOf(schema));
    if (type === 'array') return rule(arrayOf(valueOf(items), schema));
    if (type === 'string' && pattern) return rule(textOf(pattern));
    return TYPES.find((known) => known === type) ?? 'value';
  }

  function objectOf({ properties = {}, required = [] }: Schema): string {
    const membersThat = (areRequired: boolean): string[] =>
      Object.entries(properties)
        .filter(([name]) => required.includes(name) === areRequired)
        .map(([name, schema]) => rule(`${literal(name)} ":" ws ${valueOf(schema)}`));
    const [needed, optional] = [membersThat(true), membersThat(false)];
    const anyFrom = (at: number): string =>
      optional
        .slice(at)
        .map((member) => ` ("," ws ${member})?`)
        .join('');
    if (needed.length) return `"{" ws ${needed.join(' "," ws ')}${anyFrom(0)} ws "}"`;
    const members = optional.map((first, at) => first + anyFrom(at + 1));
    return `"{" ws ${members.length ? `${either(members)}? ws ` : ''}"}"`;
  }

  const start = valueOf(root);
  return [`root ::= ${start}`, ...[...names].map(([body, name]) => `${name} ::= ${body}`), JSON_RULES].join('\n');
}

function arrayOf(item: string, { minItems = 0, maxItems = Infinity }: Schema): string {
  if (maxItems === 0) return '"[]"';
  const further = `{${Math.max(minItems - 1, 0)},${maxItems > MAX_COUNTED ? '' : maxItems - 1}}`;
  return `"[" ws (${item} ("," ws ${item})${further})${minItems ? '' : '?'} ws "]"`;
}

function textOf(pattern: string): string {
  const whole = /^\^(.+)\$$/.exec(pattern)?.[1];
  const pieces = whole?.match(PATTERN_PIECE);
  if (!pieces || pieces.join('') !== whole) return 'string';
  const translated = pieces.map((piece) => {
    if (piece === '\\d') return '[0-9]';
    if (piece === '(?:') return '(';
    return /^[[{()|?*+]/.test(piece) ? piece : `"${piece.at(-1)}"`;
  });
  return String.raw`"\"" (${translated.join(' ')}) "\""`;
}
