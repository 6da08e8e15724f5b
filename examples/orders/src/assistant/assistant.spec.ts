import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { standIn } from './stand-in.js';

const read = (path: string) => readFileSync(join(__dirname, path), 'utf8');
const ask = (message: string, rounds = [] as unknown[]) => standIn({ current: { message, rounds } } as any);

test.each(['assistant.module.ts', 'order.tools.ts', 'token.controller.ts'])('the README shows %s as it is', (file) => {
  expect(read('../../README.md')).toContain(read(file));
});

test('the stand-in knows three commands, and replies with their result', () => {
  expect(ask('Stock')).toEqual({ calls: [{ name: 'show_shop', args: {} }] });
  expect(ask('order 2 mugs')).toEqual({ calls: [{ name: 'place_order', args: { sku: 'mug', quantity: 2 } }] });
  expect(ask('refund 1')).toEqual({ calls: [{ name: 'refund_order', args: { orderId: 1 } }] });
  expect(ask('refund 1', [[{ result: { message: 'Refunded.' } }]])).toEqual({ reply: 'Refunded.' });
  for (const other of ['refund 2 mugs', 'order mugs', 'do not refund 1']) {
    expect(ask(other)).toMatchObject({ fallback: true });
  }
});
