import type { ToolEntry } from '#contracts';
import { planSchema } from './plan-schema.js';
import { toolListing, toolSpec } from './tool-specs.js';

test('a listing gives each argument with its type, choices and meaning, at any depth', () => {
  const line = { type: 'object', required: ['qty'], properties: { qty: { type: 'integer', maximum: 9 } } };
  const properties = {
    lines: { type: 'array', items: line, description: 'What to order.' },
    speed: { type: 'string', enum: ['slow', 'fast'] },
    day: { type: 'string', format: 'date' },
  };
  const tool = { name: 'order', description: 'Orders.', parameters: { required: ['lines'], properties } };
  expect(toolListing(tool as unknown as ToolEntry).split('\n')).toEqual([
    '- order: Orders.',
    '  lines (array of object, required): What to order.',
    '    qty (integer, required)',
    '  speed ("slow" or "fast")',
    '  day (string): date',
  ]);
});

describe('references and unions', () => {
  const toolWith = (parameters: object) => ({ name: 'ship', description: 'Ships.', parameters }) as ToolEntry;
  const plain = (parameters: object) =>
    JSON.parse(JSON.stringify(toolSpec(toolWith(parameters), { plainSchemas: true }).function.parameters));
  const city = { type: 'object', required: ['city'], properties: { city: { type: 'string' } } };
  const withField = (field: unknown) => ({ type: 'object', properties: { field }, $defs: { Address: city } });
  const address = { $ref: '#/$defs/Address' };
  const kind = (name: string, more: object) => ({
    required: ['kind', ...Object.keys(more)],
    properties: { kind: { const: name }, ...more },
  });

  test.each([
    [
      { ...address, description: 'Where.' },
      { ...city, description: 'Where.' },
    ],
    [{ allOf: [address] }, city],
    [
      { anyOf: [{ type: 'null' }, address], description: 'Where.' },
      { ...city, description: 'Where.' },
    ],
    [{ type: ['integer', 'null'] }, { type: 'integer' }],
    [
      { type: 'array', items: address },
      { type: 'array', items: city },
    ],
    [{ oneOf: [{ const: 'a' }, { const: 'b' }] }, { type: 'string', enum: ['a', 'b'] }],
    [{ anyOf: [{ type: 'string' }, { type: 'number' }] }, { type: 'string', description: 'May also be: number.' }],
    [
      { oneOf: [kind('post', { to: address }), kind('pickup', {})] },
      {
        type: 'object',
        required: ['kind'],
        properties: { kind: { type: 'string', enum: ['post', 'pickup'] }, to: city },
      },
    ],
    [{ $ref: '#' }, { type: 'object' }],
    [{ $ref: '#/nowhere' }, { type: 'string' }],
    [true, { type: 'string' }],
  ])('a plain schema has %j as %j', (field, sent) => {
    expect(plain(withField(field))).toEqual({ type: 'object', properties: { field: sent } });
  });

  test('a union at the root becomes one object', () => {
    const properties = { id: { type: 'string' }, url: { type: 'string' } };
    const anyOf = [{ required: ['id'] }, { required: ['url'] }];
    expect(plain({ type: 'object', properties, anyOf })).toEqual({ type: 'object', properties, required: [] });
  });

  test('references that double at each level stay small', () => {
    const level = (n: number) => ({ properties: { a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } } });
    const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n, level(n)]));
    expect(JSON.stringify(plain({ ...level(0), $defs })).length).toBeLessThan(100_000);
  });

  test('the JSON plan lists their fields, and holds the model to them', () => {
    const tool = toolWith(withField({ anyOf: [address, { type: 'null' }] }));
    expect(toolListing(tool).split('\n').slice(1)).toEqual(['  field (object or null)', '    city (string, required)']);
    const { args } = (planSchema([tool]) as any).anyOf[0].properties.actions.items.anyOf[0].properties;
    expect(args.properties.field).toMatchObject({ anyOf: [city, { type: 'null' }] });
  });
});
