import { runProcess } from '#platform';
import { startGateway } from './start-gateway.js';

await runProcess(() => startGateway(process.env));
