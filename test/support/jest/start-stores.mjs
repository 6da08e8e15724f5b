import { shared, support } from './shared.mjs';

export default async function startSharedStores() {
  shared.stores ??= await (await support()).startStores();
  process.env.TEST_MONGO_URL = shared.stores.env.MONGO_URL;
  process.env.TEST_REDIS_URL = shared.stores.env.REDIS_URL;
}
