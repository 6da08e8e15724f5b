import { runExecutor } from 'tallyline/toolkit';
import { readWebhook } from './notifications/webhook.js';
import { ticketsToolset } from './toolset.js';

await runExecutor(() => ticketsToolset(readWebhook(process.env)));
