import fc from 'fast-check';
import { limitLines, TOO_LARGE } from './stdio.js';

const LIMIT = 300;
const long = '"\\}]午'.repeat(LIMIT);

function passed(messages: object[], chunkBytes: number) {
  const lines: unknown[] = [];
  const take = limitLines((line) => lines.push(JSON.parse(line.toString())), LIMIT);
  const bytes = Buffer.from(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  for (let at = 0; at < bytes.length; at += chunkBytes) take(bytes.subarray(at, at + chunkBytes));
  return lines;
}

it('replaces a long result, whatever it holds and wherever its id stands, and passes on its neighbours', () => {
  const cases = fc.record({
    data: fc.jsonValue(),
    isError: fc.boolean(),
    isIdFirst: fc.boolean(),
    size: fc.integer({ min: 1, max: 5000 }),
  });
  const property = fc.property(cases, ({ data, isError, isIdFirst, size }) => {
    const result = { content: [{ id: 9, text: long }], structuredContent: { data }, isError };
    const messages = [{ id: 1 }, isIdFirst ? { id: 2, result } : { result, id: 2 }, { id: 3 }];
    const substitute = { id: 2, result: { content: [], isError, _meta: { [TOO_LARGE]: true } } };
    expect(passed(messages, size)).toEqual([{ id: 1 }, substitute, { id: 3 }]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('turns any other long answer into an error, and drops a long notification', () => {
  const messages = [
    { error: { message: long }, id: 'a' },
    { method: 'log', params: { long } },
    { id: 2, result: { tools: [long] } },
  ];
  const error = expect.objectContaining({ message: expect.stringContaining('is over') });
  expect(passed(messages, 64)).toEqual([
    { id: 'a', error },
    { id: 2, error },
  ]);
});
