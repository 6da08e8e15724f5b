export { freePort, Service, waitFor } from '../../apps/cli/src/servers/index.js';
export * from './api.js';
export * from './environment.js';
export { USAGE } from './model/answer.js';
export * from './model/script.js';
export * from './model/scripted-model.js';
export * from './stack.js';
export * from './stores.js';
export * from './target.js';
