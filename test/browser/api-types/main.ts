import { writeFileSync } from 'node:fs';
import { Stack } from '../../support/index.js';
import { API_TYPES_FILE, apiTypesOf } from './generate.js';

const stack = await Stack.start({ executors: 0, scripted: false });
try {
  writeFileSync(API_TYPES_FILE, await apiTypesOf(stack.url));
} finally {
  await stack.stop();
}
