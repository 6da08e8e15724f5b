export { ModelClient } from './model-client.js';
export { isNearby } from './wire/provider-fetch.js';
export { parseJson } from './reading/json.js';
export { RESERVED_FIELDS } from './wire/request-body.js';
export type * from './types.js';
export { compileFormat, readFormatted } from './reply-format.js';
export { boundResult } from './request/fit-to-size.js';
export { MORE_TOOLS } from './request/prompts.js';
