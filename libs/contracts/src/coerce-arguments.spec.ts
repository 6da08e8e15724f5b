import fc from 'fast-check';
import { coerceArguments } from './coerce-arguments.js';

const schema = {
  required: ['sku'],
  properties: {
    sku: { type: 'string' },
    note: { type: 'string' },
    colour: { type: 'string', enum: ['red'] },
    price: { type: 'number' },
    gift: { type: 'boolean' },
    lines: { type: 'array', items: { type: 'object', properties: { qty: { type: 'integer' } } } },
  },
};

it.each([
  [
    { price: '35.50', gift: 'True', sku: 7 },
    { price: 35.5, gift: true, sku: '7' },
  ],
  [{ price: null, colour: '', note: '' }, { note: '' }],
  [{ lines: '[{"qty":"3"}]' }, { lines: [{ qty: 3 }] }],
])('converts %j', (given, wanted) => expect(coerceArguments(schema, given)).toEqual(wanted));

it.each([
  { sku: '007', note: '["a"]' },
  { sku: null },
  { price: 'lots' },
  { price: '0x10' },
  { price: '1,280' },
  { price: '9007199254740993' },
  { lines: '[{"qty":' },
  { constructor: '1' },
])('leaves %j alone', (given) => expect(coerceArguments(schema, given)).toEqual(given));

it('reads any amount in cents back from its text', () => {
  const holds = fc.property(
    fc.nat(),
    (cents) => coerceArguments(schema, { price: (cents / 100).toFixed(2) }).price === cents / 100,
  );
  fc.assert(holds, { seed: 1 });
});

it('changes nothing the second time', () => {
  const args = fc.dictionary(fc.constantFrom(...Object.keys(schema.properties)), fc.jsonValue());
  const holds = fc.property(args, (given) => {
    const once = coerceArguments(schema, given);
    expect(coerceArguments(schema, once)).toEqual(once);
  });
  fc.assert(holds, { seed: 1 });
});
