import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { testToolset, type ToolsetUnderTest } from '../index.js';
import { notesToolset } from '../testing/notes-toolset.js';

let notes: ToolsetUnderTest;
let userId: string;
const count = async () => (await notes.call('count_notes', {}, { userId })).count;
const add = (args = {}, options = {}) => notes.call('add_note', { text: 'milk', ...args }, { userId, ...options });

beforeAll(async () => void (notes = await testToolset(notesToolset)));
beforeEach(() => void (userId = randomUUID()));
afterAll(() => notes.close());

describe('a write', () => {
  it('happens once when it is delivered many times at once, and all get its result', async () => {
    const key = randomUUID();
    const results = await Promise.all(Array.from({ length: 8 }, () => add({}, { key })));
    expect(new Set(results.map(({ id }) => id)).size).toBe(1);
    expect(await add({}, { key })).toEqual(results[0]);
    expect(await count()).toBe(1);
  });

  it('is rolled back when the tool throws, and may be tried again', async () => {
    const key = randomUUID();
    await expect(add({ after: 'throw' }, { key })).rejects.toThrow('broken');
    expect(await count()).toBe(0);
    expect(await add({}, { key })).toMatchObject({ success: true });
  });

  it('never lands once it was refused', async () => {
    const key = randomUUID();
    const refusal = await add({ after: 'refuse' }, { key });
    expect(refusal).toEqual({ success: false, code: 'not_today', message: 'Not today.' });
    expect(await add({}, { key })).toEqual(refusal);
    expect(await count()).toBe(0);
  });

  it('lands nothing from a tool that goes on past its time', async () => {
    await expect(add({ after: 'dawdle' })).rejects.toThrow('No result within 3000 ms');
    await sleep(300);
    expect(await count()).toBe(0);
  });

  it("is told today's date in the user's zone", async () => {
    const result = await add({}, { now: '2026-02-28T16:30:00Z', timeZone: 'Asia/Shanghai' });
    expect(result.today).toBe('2026-03-01');
  });
});

describe('arguments', () => {
  it('are converted where nothing is lost', async () => {
    expect(await add({ stars: '4', date: null, place: '{"city":"Bern"}' })).toMatchObject({ success: true, stars: 4 });
  });

  it.each([
    [{ stars: 'lots' }, 'stars must be an integer'],
    [{ text: undefined }, 'text is required'],
    [{ text: { $ne: '' } }, 'text must be a string'],
    [{ date: '2026-02-30' }, 'date must be a real calendar day'],
    [{ place: { city: true } }, 'place.city must be a string'],
    [{ userId: 'another' }, 'add_note has no argument userId. It takes: text, stars'],
  ])('%j are refused by name', async (args, fault) => {
    expect(await add(args)).toMatchObject({ code: 'invalid_arguments', message: expect.stringContaining(fault) });
  });
});

describe('consent', () => {
  const asModel = () => ({ userId, caller: 'model' as const });
  const sealNow = async () => ((await notes.preview('clear_notes', {}, asModel())) as { seal: string }).seal;
  beforeEach(() => add());

  it('lets through what was shown', async () => {
    expect(await notes.preview('clear_notes', {}, asModel())).toMatchObject({ message: 'Delete 1 notes' });
    await notes.call('clear_notes', {}, { ...asModel(), seal: await sealNow() });
    expect(await count()).toBe(0);
  });

  it('does not cover what has changed since', async () => {
    const seal = await sealNow();
    await add();
    expect(await notes.call('clear_notes', {}, { ...asModel(), seal })).toMatchObject({
      code: 'changed_since_approval',
    });
    expect(await count()).toBe(2);
  });

  it('cannot be skipped by a model, and is not asked of a direct call', async () => {
    expect(await notes.call('clear_notes', {}, asModel())).toMatchObject({ success: false });
    expect(await notes.call('clear_notes', {}, { userId })).toMatchObject({ success: true });
  });
});

it("erases a user's documents and results, yet still stops a late delivery", async () => {
  const key = randomUUID();
  await add({}, { key });
  await add({}, { userId: 'someone-else' });
  await notes.erase(userId);
  expect(await add({}, { key })).toMatchObject({ success: false, code: 'cancelled' });
  expect(await count()).toBe(0);
  expect(await notes.connection.collection('receipts').countDocuments({ userId })).toBe(0);
  expect(await notes.call('count_notes', {}, { userId: 'someone-else' })).toMatchObject({ count: 1 });
});
