export { phrasebook } from './answer.js';
