import type { ReactNode } from 'react';
import { request, usePolled } from './api';

interface Shop {
  products: { sku: string; priceCents: number; stock: number }[];
  orders: { id: number; sku: string; quantity: number; totalCents: number; refunded: boolean }[];
}

const loadShop = (): Promise<Shop> => request('GET', '/api/overview');
const dollars = (cents: number): string => `$${(cents / 100).toFixed(2)}`;

export function Overview(): ReactNode {
  const shop = usePolled(loadShop);
  return (
    <section aria-label="Shop">
      <h2>Products</h2>
      <table>
        <tbody>
          {shop?.products.map(({ sku, priceCents, stock }) => (
            <tr key={sku}>
              <td>{sku}</td>
              <td>{dollars(priceCents)}</td>
              <td>{stock} in stock</td>
            </tr>
          ))}
        </tbody>
      </table>
      <h2>Orders</h2>
      {shop?.orders.length === 0 && <p>None yet.</p>}
      <table>
        <tbody>
          {shop?.orders.map(({ id, sku, quantity, totalCents, refunded }) => (
            <tr key={id}>
              <td>{id}</td>
              <td>{`${quantity} × ${sku}`}</td>
              <td>{dollars(totalCents)}</td>
              <td>{refunded ? 'refunded' : 'paid'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
