import { shared, support } from './shared.mjs';
import startSharedStores from './start-stores.mjs';

export default async function startSharedStack() {
  if (process.env.E2E_URL) return;
  await startSharedStores();
  const { Stack, ALLOWED_ORIGIN } = await support();
  shared.stack = await Stack.start({
    stores: shared.stores.env,
    env: { CORS_ORIGINS: ALLOWED_ORIGIN, SIGN_UP: 'true' },
  });
  process.env.E2E_URL = shared.stack.url;
  process.env.E2E_ADMIN_TOKEN = shared.stack.env.ADMIN_TOKEN;
  process.env.E2E_MODEL_URL = shared.stack.model.url;
}
