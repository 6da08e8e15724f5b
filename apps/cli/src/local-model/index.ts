export { SHORT_NAMES } from './choice.js';
export { type LocalModel, startLocalModel } from './start-local-model.js';
