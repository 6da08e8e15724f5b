import type { ToolEntry } from '#contracts';
import { type Guide, withGuides } from './guide.js';

const lines = { type: 'array', items: { type: 'object', properties: { price: { type: 'number' } } } };
const order = { name: 'order', parameters: { type: 'object', properties: { lines } } } as unknown as ToolEntry;

test('a guide is announced with its tool, without what only the executor can run', () => {
  const checks = { amounts: ['lines.price'], changes: true as const };
  expect(withGuides([order], { tools: { order: { checks, keepsNames: () => true } } })[0]!.guide).toEqual({ checks });
});

test.each<[Guide, string]>([
  [{ tools: { odrer: {} } }, 'odrer'],
  [{ examples: [{ message: 'Hi', calls: [{ name: 'greet', args: {} }] }] }, 'greet'],
  [{ tools: { order: { checks: { amounts: ['lines.cost'] } } } }, 'lines.cost'],
  [{ kinds: [{ name: 'buy', description: '', examples: [], tool: 'order', fields: { size: {} } }] }, 'size'],
  [{ kinds: [{ name: 'two words', description: '', examples: [] }] }, 'two words'],
  [{ vocabulary: { units: [{ after: 'kg[' }] } }, 'kg['],
  [{ vocabulary: { words: { verbs: '(ran)' } } }, '(ran)'],
])('%j is refused by name', (guide, name) => expect(() => withGuides([order], guide)).toThrow(name));
