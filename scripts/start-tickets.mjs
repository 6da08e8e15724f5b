// Runs the tickets example on the stores that the settings name, or else on those of the running `npm start`.
import { joinRunningStack } from '../dist/apps/cli/src/start/running-stack.js';
import { loadDotEnv } from '../dist/libs/platform/src/settings.js';

try {
  loadDotEnv();
  await joinRunningStack();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
await import('../dist/examples/tickets/src/main.js');
