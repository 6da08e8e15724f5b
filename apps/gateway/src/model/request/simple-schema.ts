import { isRecord, type JsonSchema } from '#contracts';

/** References and unions multiply when they are written out. Past this many, a field keeps only its own type. */
const MAX_EXPANSIONS = 1000;

export const mapFields = (
  fields: Record<string, JsonSchema>,
  change: (field: JsonSchema, name: string) => JsonSchema,
): Record<string, JsonSchema> =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, change(field, name)]));

/** The alternatives of a field in a simple schema: one for each type that it takes. */
export const branchesOf = (field: JsonSchema): JsonSchema[] => (field.anyOf as JsonSchema[] | undefined) ?? [field];

/**
 * The schema with `$ref`, `allOf`, `oneOf` and `const` written out. Each field has one `type`, or an `anyOf` with one
 * branch for each type, or neither if it takes anything. It may allow more than the original, which the executor checks.
 */
export function simpleSchema(root: JsonSchema): JsonSchema {
  let expansions = 0;

  function simple(node: JsonSchema, openRefs: string[]): JsonSchema {
    if (!isRecord(node)) return {};
    const { $ref, allOf, anyOf, oneOf, ...own } = node;
    const branches = anyOf ?? oneOf ?? (Array.isArray(own.type) ? own.type.map((type) => ({ type })) : undefined);
    if (typeof $ref === 'string') {
      const target = pointedAt($ref, root);
      if (openRefs.includes($ref) || ++expansions > MAX_EXPANSIONS) return typed(both({ type: target.type }, own));
      return simple(both(target, { ...node, $ref: undefined }), [...openRefs, $ref]);
    }
    if (Array.isArray(allOf) && (expansions += allOf.length) <= MAX_EXPANSIONS) {
      const parts = (allOf as JsonSchema[]).map((part) => simple(part, openRefs));
      return simple([...parts, { ...node, allOf: undefined }].reduce(both), openRefs);
    }
    if (Array.isArray(branches) && (expansions += branches.length) <= MAX_EXPANSIONS) {
      const shared = { ...own, type: Array.isArray(own.type) ? undefined : own.type };
      const union = either((branches as JsonSchema[]).map((branch) => simple(both(shared, branch), openRefs)));
      return both(union, { description: own.description });
    }
    const { items, properties } = own;
    return typed({
      ...own,
      items: items && simple(items, openRefs),
      properties: properties && mapFields(properties, (field) => simple(field, openRefs)),
    });
  }
  return simple(root, ['#']);
}

function pointedAt(ref: string, root: JsonSchema): JsonSchema {
  const steps = ref.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const found = steps.reduce<unknown>((node, step) => (node as JsonSchema | undefined)?.[step], { '#': root });
  return isRecord(found) ? found : {};
}

/** Gives a schema the type that its other keywords imply. */
function typed(schema: JsonSchema): JsonSchema {
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  const sample = choices?.find((choice) => choice !== null);
  const implied =
    (schema.properties && 'object') ?? (schema.items && 'array') ?? (sample === undefined ? undefined : typeof sample);
  return { ...schema, enum: choices, type: [schema.type].flat()[0] ?? implied };
}

/** A schema for what fits both. Where they disagree, the second wins. */
function both(first: JsonSchema, second: JsonSchema): JsonSchema {
  const merged = {
    ...first,
    ...Object.fromEntries(Object.entries(second ?? {}).filter(([, value]) => value !== undefined)),
  };
  if (first.properties && second?.properties) merged.properties = { ...first.properties, ...second.properties };
  if (first.required && second?.required) merged.required = [...new Set([...first.required, ...second.required])];
  return merged;
}

/** A simple schema for what fits any of several simple ones. */
function either(schemas: JsonSchema[]): JsonSchema {
  const forms = schemas.flatMap(branchesOf);
  const types = [...new Set(forms.map(({ type }) => type))];
  if (types.length === 0 || types.includes(undefined)) return {};
  const anyOf = types.map((type) => joined(forms.filter((form) => form.type === type)));
  return anyOf.length === 1 ? anyOf[0]! : { anyOf, description: schemas[0]!.description };
}

/** Forms of one type, as one. */
function joined(forms: JsonSchema[]): JsonSchema {
  const [{ type, description, required }] = forms as [JsonSchema];
  if (forms.length === 1) return forms[0]!;
  const fields = Object.assign({}, ...forms.map(({ properties }) => properties)) as Record<string, JsonSchema>;
  const fieldsNamed = (name: string): JsonSchema[] =>
    forms.map(({ properties }) => properties?.[name]).filter((field) => field !== undefined);
  return {
    type,
    description,
    enum: forms.every((form) => form.enum) ? [...new Set(forms.flatMap((form) => form.enum))] : undefined,
    required: required?.filter((name) => forms.every((form) => form.required?.includes(name))),
    items: type === 'array' ? either(forms.map(({ items }) => items ?? {})) : undefined,
    properties: Object.keys(fields).length > 0 ? mapFields(fields, (_, name) => either(fieldsNamed(name))) : undefined,
  };
}
