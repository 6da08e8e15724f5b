import type { StandIn } from 'tallyline-toolkit';

/** Three fixed commands, so that the example works with no model. It is not asked once a model is set. */
export const standIn: StandIn = ({ current: { message, rounds } }) => {
  if (rounds.length > 0) return { reply: rounds[0][0].result.message };
  const [, verb, number, sku] =
    /^(stock|order|refund)(?: (\d+))?(?: (\w+?)s?)?$/.exec(message.toLowerCase().trim()) ?? [];
  if (verb === 'stock') return { calls: [{ name: 'show_shop', args: {} }] };
  if (verb === 'order' && number && sku) return { calls: [{ name: 'place_order', args: { sku, quantity: +number } }] };
  if (verb === 'refund' && number && !sku) return { calls: [{ name: 'refund_order', args: { orderId: +number } }] };
  return { reply: 'No model is set, so I know only "stock", "order 2 mugs" and "refund 1".', fallback: true };
};
