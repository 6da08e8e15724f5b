import { setImmediate as turn } from 'node:timers/promises';
import { withRoom } from './run-worker.js';

it("leaves a place for another user's file, however many one user brings", async () => {
  const started: string[] = [];
  let finish!: () => void;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const { signal } = new AbortController();
  const work = ['a', 'a', 'a', 'b', 'c'].map((userId) =>
    withRoom({ userId, signal }, async () => {
      started.push(userId);
      await finished;
    }),
  );
  await turn();
  expect(started).toEqual(['a', 'b']);
  finish();
  await Promise.all(work);
  expect(started).toEqual(['a', 'b', 'c', 'a', 'a']);
});
