import fc from 'fast-check';
import { CallAssembler } from './call-assembler.js';

const NAMES = ['get_stock', 'place_order'];

const calls = fc.uniqueArray(fc.record({ name: fc.constantFrom(...NAMES), sku: fc.string() }), {
  minLength: 1,
  maxLength: 4,
  selector: ({ sku }) => sku,
});
const habits = fc.record({
  index: fc.constantFrom('own', 'from one', 'zero', 'none'),
  id: fc.constantFrom('own', 'shared', 'blank'),
  later: fc.constantFrom('bare', 'blank', 'repeated'),
  headAlone: fc.boolean(),
  emptyTail: fc.boolean(),
  pieceChars: fc.integer({ min: 1, max: 30 }),
});

test('any mix of habits in numbering, naming and splitting deltas gives the calls back', () => {
  const property = fc.property(calls, habits, (meant, habit) => {
    const wanted = meant.map(({ name, sku }) => ({ name, arguments: JSON.stringify({ sku }) }));
    const assembler = new CallAssembler(NAMES);
    wanted.forEach(({ name, arguments: args }, at) => {
      const index = { own: at, 'from one': at + 1, zero: 0, none: undefined }[habit.index];
      const head = { id: { own: `k${at}`, shared: 'k', blank: '' }[habit.id], name };
      const rest = { bare: { id: undefined, name: undefined }, blank: { id: '', name: '' }, repeated: head }[
        habit.later
      ];
      const pieces = args.match(new RegExp(`.{1,${habit.pieceChars}}`, 'g')) ?? [];
      [...(habit.headAlone ? [''] : []), ...pieces, ...(habit.emptyTail ? [''] : [])].forEach((piece, nth) => {
        const { id, name: named } = nth === 0 ? head : rest;
        assembler.addDelta({ index, id, function: { name: named, arguments: piece } });
      });
    });
    expect(assembler.calls).toMatchObject(wanted);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
