import type { Money, Rate } from '#ledger/api';

/** What `amount`, in either of a rate's currencies, comes to in the other. It is a glance, and no figure of the ledger's. */
export function worthAt({ currency, to, rate }: Omit<Rate, 'date'>, { currency: from, amount }: Money): Money {
  const [other, worth] = from === currency ? [to, amount * rate] : [currency, amount / rate];
  const { maximumFractionDigits } = new Intl.NumberFormat('en', {
    style: 'currency',
    currency: other,
  }).resolvedOptions();
  return { currency: other, amount: Number(worth.toFixed(maximumFractionDigits)) };
}
