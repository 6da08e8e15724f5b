import { Api } from './api.js';
import { RemoteModel } from './model/scripted-model.js';

/** The one origin that the stack under the end-to-end suite allows. */
export const ALLOWED_ORIGIN = 'https://app.example';

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Give all of E2E_URL, E2E_ADMIN_TOKEN and E2E_MODEL_URL, or none.`);
  return value;
}

/** All that the end-to-end and browser suites know of the stack that they test. */
export function target() {
  const url = required('E2E_URL');
  return { url, admin: new Api(url, required('E2E_ADMIN_TOKEN')), model: new RemoteModel(required('E2E_MODEL_URL')) };
}
