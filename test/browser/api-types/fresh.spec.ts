import { readFileSync } from 'node:fs';
import { target } from '../../support/index.js';
import { API_TYPES_FILE, apiTypesOf } from './generate.js';

test('the page\'s types match the OpenAPI document ("npm run api-types" renews them)', async () => {
  expect(readFileSync(API_TYPES_FILE, 'utf8')).toBe(await apiTypesOf(target().url));
});
