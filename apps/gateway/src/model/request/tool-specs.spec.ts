import type { ToolEntry } from '#contracts';
import { toolListing } from './tool-specs.js';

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
