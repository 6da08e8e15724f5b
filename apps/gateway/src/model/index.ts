export { ModelClient } from './model-client.js';
export type * from './types.js';
