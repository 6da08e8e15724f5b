// The real OCR process, paused as soon as it starts. The suite waits out its limit of 60 seconds.
import { spawnSync } from 'node:child_process';
import { installOcr } from '#platform';
import { sharedStores, Stack, type User, waitFor } from '../support/index.js';
import { INSTALL_MS } from '../support/packages.js';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const BUSY = 'too many pictures are waiting';

let stack: Stack;
let pausing: NodeJS.Timeout;
const paused = new Set<number>();

/** False where the process has ended. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

function pauseReaders(): void {
  const { stdout } = spawnSync('pgrep', ['-P', String(stack.gateways[0]!.pid), '-f', 'ocr/main.js']);
  for (const pid of String(stdout).split('\n').filter(Boolean).map(Number)) if (signal(pid, 'SIGSTOP')) paused.add(pid);
}

beforeAll(async () => {
  await installOcr(() => undefined);
  stack = await Stack.start({ stores: sharedStores(), env: { OCR: 'always' } });
  stack.model.otherwise(() => 'I see nothing.');
  pausing = setInterval(pauseReaders, 100);
}, INSTALL_MS);

afterAll(async () => {
  clearInterval(pausing);
  await stack.stop();
});

interface Sent {
  user: User;
  id: string;
}

const signUp = () => stack.signUp({ locale: 'en-US' });

async function sendPictures(user: User, count: number): Promise<Sent[]> {
  const fileIds = [await user.upload('picture.png', PIXEL, 'image/png')];
  const runs = await Promise.all(Array.from({ length: count }, () => user.begin('See this', { fileIds })));
  return runs.map(({ id }) => ({ user, id }));
}

const repliesTo = async (sent: Sent[]): Promise<string[]> =>
  (await Promise.all(sent.map(({ user, id }) => user.ok('GET', `/v1/runs/${id}`)))).flatMap(({ reply }) => reply ?? []);

async function expectRefused(count: number, sent: Sent[]): Promise<void> {
  await waitFor('the refusals', async () => (await repliesTo(sent)).length >= count);
  expect(await repliesTo(sent)).toEqual(Array(count).fill(expect.stringContaining(BUSY)));
}

it("refuses a user's ninth waiting picture and anyone's thirty-third, and a cancel ends the readings", async () => {
  const sent = await sendPictures(await signUp(), 9);
  await expectRefused(1, sent);
  for (const count of [8, 8, 8, 1]) sent.push(...(await sendPictures(await signUp(), count)));
  await expectRefused(2, sent);

  await Promise.all(sent.map(({ user, id }) => user.post(`/v1/runs/${id}/cancel`, {})));
  await waitFor('no reader', () => ![...paused].some((pid) => signal(pid, 0)));
});

it('ends a reading after 60 seconds, says so, and reads the next picture', async () => {
  const [user, startedAt] = [await signUp(), Date.now()];
  const [{ id }] = await sendPictures(user, 1);
  expect((await user.settled(id, 120_000)).reply).toContain('reading it took over 60 seconds');
  expect(Date.now() - startedAt).toBeGreaterThanOrEqual(60_000);
  expect([...paused].filter((pid) => signal(pid, 0))).toEqual([]);

  clearInterval(pausing);
  const [next] = await sendPictures(user, 1);
  expect((await user.settled(next.id, 120_000)).reply).toBe('I see nothing.');
});
