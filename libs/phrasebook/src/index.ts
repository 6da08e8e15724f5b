export { PHRASEBOOK_MODEL, phrasebookFetch } from './protocol/phrasebook-fetch.js';
