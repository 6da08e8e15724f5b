export { type LocalModel, startLocalModel } from './start-local-model.js';
