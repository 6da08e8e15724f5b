import { readSettings } from '#platform';
import { gatewaySettings } from './settings.js';

const stores = { MONGO_URL: 'mongodb://127.0.0.1', REDIS_URL: 'redis://127.0.0.1' };
const read = (MODEL_EXTRA_BODY: string) => readSettings(gatewaySettings, { ...stores, MODEL_EXTRA_BODY });

test("MODEL_EXTRA_BODY holds a provider's own fields", () => {
  expect(read('{"thinking":{"type":"disabled"}}').MODEL_EXTRA_BODY).toEqual({ thinking: { type: 'disabled' } });
});

test.each([
  ['{thinking: off}', 'must be a JSON object'],
  ['["thinking"]', 'must be a JSON object'],
  ['{"store":true,"top_p":1,"tools":[]}', 'may not set store, tools,'],
])('MODEL_EXTRA_BODY=%s stops the start', (text, reason) => {
  expect(() => read(text)).toThrow(`MODEL_EXTRA_BODY: ${reason}`);
});
