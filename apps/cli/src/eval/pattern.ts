import { isRecord } from '#contracts';

const MAX_SHOWN_LENGTH = 200;

const OPERATORS = new Map<string, [isOperand: (operand: unknown) => boolean, rule: string]>([
  ['$oneOf', [(operand) => Array.isArray(operand) && operand.length > 0, 'must be a list of one or more values']],
  ['$contains', [(operand) => typeof operand === 'string' && operand !== '', 'must be text']],
]);

export function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? 'missing';
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}

/** The first operator that is written wrongly. Any other key is a field's name, even one that begins with `$`. */
export function faultInPattern(pattern: unknown, path: string[] = []): { path: string[]; message: string } | undefined {
  if (typeof pattern !== 'object' || pattern === null) return undefined;
  for (const [key, value] of Object.entries(pattern)) {
    const [isOperand, rule = ''] = OPERATORS.get(key) ?? [];
    const at = [...path, key];
    if (isOperand && !isOperand(value)) return { path: at, message: rule };
    if (isOperand && Object.keys(pattern).length > 1) return { path: at, message: 'must be alone in its object' };
    const fault = faultInPattern(value, at);
    if (fault) return fault;
  }
  return undefined;
}

/** How a value differs from a pattern, field by field. An object may have more fields, and `null` also fits a missing one. */
export function differences(pattern: unknown, value: unknown, path: string): string[] {
  const unless = (fits: boolean): string[] => (fits ? [] : [`${path} is ${shown(value)}, expected ${shown(pattern)}`]);
  if (Array.isArray(pattern)) {
    if (!Array.isArray(value) || value.length !== pattern.length) return unless(false);
    return pattern.flatMap((each, at) => differences(each, value[at], `${path}[${at}]`));
  }
  if (!isRecord(pattern)) return unless(pattern === (value ?? null));
  const { $oneOf, $contains } = pattern as { $oneOf?: unknown[]; $contains?: string };
  if ($oneOf) return unless($oneOf.some((each) => differences(each, value, path).length === 0));
  if ($contains) return unless(typeof value === 'string' && value.toLowerCase().includes($contains.toLowerCase()));
  if (!isRecord(value)) return unless(false);
  return Object.entries(pattern).flatMap(([field, each]) =>
    differences(each, Object.hasOwn(value, field) ? value[field] : undefined, `${path}.${field}`),
  );
}
