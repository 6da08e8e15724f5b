import { StartupError, type Toolset } from 'tallyline/toolkit';
import { OrderTools } from './order.tools.js';
import { Orders, TABLES } from './orders.js';
import { RefundTools } from './refund.tools.js';
import { SERVICES_URL } from './services.js';
import { ShippingTools } from './shipping.tools.js';

export function ordersToolset({ ORDERS_POSTGRES_URL: url, ORDERS_SERVICES_URL: services }: NodeJS.ProcessEnv): Toolset {
  if (!url || !services) throw new StartupError('Set ORDERS_POSTGRES_URL and ORDERS_SERVICES_URL.');
  return {
    name: 'orders',
    version: '1.0.0',
    guidance: 'If the user describes an order without its id, find it with list_orders first.',
    tools: [OrderTools, RefundTools, ShippingTools],
    postgres: { url, setUp: (sql) => sql.query(TABLES) },
    providers: [Orders, { provide: SERVICES_URL, useValue: services }],
  };
}
