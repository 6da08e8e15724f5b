import { sharedStores, Stack, type StackOptions } from '../../support/index.js';
import { Inspector } from './inspector.js';

/** Gives a suite a way to start stacks on the shared stores. They are stopped when it ends. */
export function stacksOfSuite() {
  const started: { stack: Stack; inspector: Inspector }[] = [];
  afterAll(() => Promise.all(started.flatMap(({ stack, inspector }) => [inspector.close(), stack.stop()])));
  return async (options: StackOptions = {}) => {
    const stack = await Stack.start({ stores: sharedStores(), ...options });
    started.push({ stack, inspector: new Inspector(stack) });
    return started.at(-1)!;
  };
}
