import fc from 'fast-check';
import { parseCases } from './cases.js';
import { expectsAllWrites, judge, type MadeCall } from './judge.js';
import { differences } from './pattern.js';

const turnOf = (fields: object) => parseCases(JSON.stringify({ message: 'Hi', ...fields }), 'f')[0]!.turns[0]!;
const add = (args: Record<string, unknown> = {}, more: Partial<MadeCall> = {}): MadeCall => ({
  ...{ tool: 'add', args, result: { success: true }, isWrite: true, asked: false },
  ...more,
});
const list = add({}, { tool: 'list', isWrite: false });
const refused = { result: { success: false, code: 'not_found', message: 'No' } };
const [ONE, TWO] = [1, 2].map((n) => ({ tool: 'add', args: { n } }));

it.each<[string, object, MadeCall[]]>([
  ['right', { expect: [ONE] }, [list, add({ n: 1, more: true })]],
  ['right', { expect: [ONE] }, [add({ n: 9 }, refused), add({ n: 1 })]],
  ['right', { expect: [ONE] }, [add({ n: 1 }, { result: null })]],
  ['right', { expect: [{ tool: 'add' }, ONE] }, [add({ n: 1 }), add({ n: 2 })]],
  ['right', { expect: [{ ...ONE, result: { success: false } }] }, [add({ n: 1 }, refused)]],
  ['right', { expectOneOf: [[ONE], []] }, []],
  ['right', { expect: [], ignore: ['add'] }, [add()]],
  ['right', { expect: [ONE, TWO], ordered: true }, [add({ n: 1 }), list, add({ n: 2 })]],
  ['right_after_yes', { expect: [ONE] }, [add({ n: 1 }, { asked: true })]],
  ['unfinished', { expect: [ONE, TWO] }, [add({ n: 1 }, { result: null })]],
  ['unfinished', { expect: [{ ...ONE, result: { id: 1 } }] }, [add({ n: 1 }, { result: null })]],
  ['missed', { expect: [ONE, TWO] }, [add({ n: 1 })]],
  ['missed', { expect: [ONE] }, [add({ n: 1 }, refused)]],
  ['wrong_asked', { expect: [ONE] }, [add({ n: 1 }, { asked: true }), add({ n: 1 })]],
  ['wrong_unasked', { expect: [ONE] }, [add({ n: 1 }), add({ n: 1 })]],
  ['wrong_unasked', { expect: [{ ...ONE, result: { id: 1 } }] }, [add({ n: 1 })]],
  ['wrong_unasked', { expect: [ONE, TWO], ordered: true }, [add({ n: 2 }), add({ n: 1 })]],
  ['wrong_unasked', { expect: [], exact: true }, [list]],
  ['wrong_unasked', { expect: [] }, [add({}, { result: { success: false, code: 'outcome_unknown' } })]],
])('%s: %j', (verdict, fields, calls) => {
  expect(judge(turnOf(fields), calls).verdict).toBe(verdict);
});

it('says what differed', () => {
  const calls = [add({ n: '1' }), add({ id: 4 }, { tool: 'remove' })];
  expect(judge(turnOf({ expect: [ONE, { tool: 'list' }] }), calls).differences).toEqual([
    'add: args.n is "1", expected 1',
    'missing: list',
    'unexpected: remove {"id":4}',
  ]);
});

it('lets a write run only as often as one alternative expects it', () => {
  const turn = turnOf({ expectOneOf: [[ONE], [TWO]] });
  const may = (...numbers: number[]) =>
    expectsAllWrites(
      turn,
      numbers.map((n) => add({ n })),
    );
  expect([may(1), may(2), may(3), may(1, 1), may(1, 2)]).toEqual([true, true, false, false, false]);
});

it.each<[unknown, unknown, boolean]>([
  [{ a: null }, {}, true],
  [{ a: null }, { a: 0 }, false],
  [{ constructor: null }, {}, true],
  [[{ a: 1 }], [{ a: 1, b: 2 }], true],
  [[1], [1, 2], false],
  [{ $oneOf: ['high', null] }, undefined, true],
  [{ $contains: 'vpn' }, 'The VPN', true],
  [{ $contains: '1' }, 1, false],
])('%j against %j fits: %s', (pattern, value, fits) => {
  expect(differences(pattern, value, '').length === 0).toBe(fits);
});

it('is right for any order of calls, whichever of their fields are expected, and wrong with one more', () => {
  const field = fc.tuple(fc.nat(2), fc.boolean());
  const rows = fc.array(fc.tuple(field, field, fc.nat()), { maxLength: 8 });
  const property = fc.property(rows, (all) => {
    const expected = all.map(([[a, hasA], [b, hasB]]) => ({
      tool: 'add',
      args: { ...(hasA && { a }), ...(hasB && { b }) },
    }));
    const calls = all.toSorted((x, y) => x[2] - y[2]).map(([[a], [b]]) => add({ a, b }));
    expect(judge(turnOf({ expect: expected }), calls).verdict).toBe('right');
    expect(judge(turnOf({ expect: expected }), [...calls, add({ a: 0, b: 0 })]).verdict).toBe('wrong_unasked');
  });
  fc.assert(property, { seed: 19 });
});
