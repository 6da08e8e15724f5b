import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const OF_THE_MACHINE = /^(PATH|HOME|USER|TMPDIR|LD_LIBRARY_PATH|XDG_CACHE_HOME|NODE_V8_COVERAGE)$/;

/** What a process under test inherits: nothing that could be one of the developer's own settings. */
export function cleanEnvironment(): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => OF_THE_MACHINE.test(name));
  // A zone far from the test users', so that any use of the server's own shows.
  return { ...(Object.fromEntries(kept) as Record<string, string>), TZ: 'Pacific/Honolulu' };
}
