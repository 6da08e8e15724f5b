import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Stack, User } from '../../support/index.js';

export const UNRULY = { entry: 'test/stacks/support/unruly-executor.ts', tool: 'list_marks' };

export const marksOf = async (user: User) => (await user.tool('list_marks')).marks;

/** Makes the file that `waits` or `throws` looks for. */
export const signal = (stack: Stack, name: string) => writeFileSync(join(stack.dir, name), '');

/** How often a tool's own code has begun for a run. */
export const startsOf = (stack: Stack, runId: string) =>
  stack.executors.flatMap((executor) => executor.log().match(new RegExp(`^began \\w+ ${runId}`, 'gm')) ?? []).length;
