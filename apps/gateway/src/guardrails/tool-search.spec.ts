import type { ToolEntry } from '#contracts';
import { ToolSearch } from './tool-search.js';

const search = new ToolSearch([
  { name: 'shipOrder', description: 'Hands an order to the courier.' },
  { name: 'cancel_order', description: 'Stops an order before it is packed.' },
  { name: 'get_stock', description: '查询商品的库存。' },
  { name: 'refund', description: 'Pays a customer back.', guide: { cues: ['money back'] } },
] as ToolEntry[]);
const names = (tools: ToolEntry[]) => tools.map(({ name }) => name);

it.each([
  ['Are you shipping it today?', ['shipOrder']],
  ['I want the orders cancelled', ['cancel_order', 'shipOrder']],
  ['A1还有库存吗', ['get_stock']],
  ['Ship it, or give me my money back', ['refund', 'shipOrder']],
  ['The customer pays', []],
  ['What a nice courier', []],
  ['How is it to be?', []],
  [`${'lorem '.repeat(10_000)}please ship this`, ['shipOrder']],
])('a message finds its tools, best first (%#)', (message, found) => {
  expect(names(search.byMessage(message))).toEqual(found);
});

it("one of a model's keywords is enough, also for a tool with cues", () => {
  expect(names(search.byKeywords('couriers customer')).sort()).toEqual(['refund', 'shipOrder']);
});
