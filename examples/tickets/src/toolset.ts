import type { Toolset } from 'tallyline/toolkit';
import { NotificationTools } from './notifications/notification.tools.js';
import { notificationsFormat } from './notifications/format.js';
import { WEBHOOK, type Webhook } from './notifications/webhook.js';
import { counterModel, ticketModel } from './tickets/ticket.js';
import { TicketTools } from './tickets/ticket.tools.js';

const GUIDANCE = `Tickets track the user's problems and tasks. Refer to a ticket by its number, such as #3.
If the user describes a ticket without its number, find it with list_tickets first.`;

/** Without a webhook, there is no `send_notification`. */
export function ticketsToolset(webhook?: Webhook): Toolset {
  return {
    name: 'tickets',
    version: '1.0.0',
    guidance: GUIDANCE,
    tools: webhook ? [TicketTools, NotificationTools] : [TicketTools],
    models: [ticketModel, counterModel],
    providers: webhook ? [{ provide: WEBHOOK, useValue: webhook }] : [],
    formats: { tickets: { version: 1 }, notifications: notificationsFormat },
  };
}
