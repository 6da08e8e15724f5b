import { join } from 'node:path';
import openapiTS, { astToString } from 'openapi-typescript';
import { ROOT } from '../../support/index.js';

export const API_TYPES_FILE = join(ROOT, 'apps/web/src/api/schema.d.ts');

/** The page's types for a running gateway's API. They carry no descriptions, so rewording one leaves them fresh. */
export async function apiTypesOf(gatewayUrl: string): Promise<string> {
  const document = await (await fetch(`${gatewayUrl}/openapi.json`)).text();
  const types = await openapiTS(document, { defaultNonNullable: false });
  const source = astToString(types, { formatOptions: { removeComments: true } });
  return `// Generated from /openapi.json by "npm run api-types". Do not edit.\n${source}`;
}
