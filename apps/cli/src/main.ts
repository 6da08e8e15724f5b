#!/usr/bin/env node
import { loadDotEnv } from '#platform/settings';
import { createProgram } from './program.js';

// A reader such as `head` may leave early, and a terminal may close while the stack is still stopping.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  loadDotEnv();
  await createProgram().parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
