import { shared } from './shared.mjs';

export default async function stopShared() {
  const { stack, stores } = shared;
  shared.stack = shared.stores = undefined;
  if (stack) delete process.env.E2E_URL;
  await stack?.stop();
  await stores?.stop();
}
