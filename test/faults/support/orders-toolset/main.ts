import { runExecutor } from 'tallyline/toolkit';
import { ordersToolset } from './toolset.js';

await runExecutor(() => ordersToolset(process.env));
