// For the bridge, which makes toolsets as it runs. None of this is public.
export { checkerOf } from './input/input.js';
export { startExecutor } from './module/run-executor.js';
