import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { frontOf, Fronts, type Sequence } from './fronts.js';

/** Stands for the model: its state is the tokens that it has read. */
class Tokens implements Sequence {
  held: number[] = [];
  get nextTokenIndex() {
    return this.held.length;
  }
  compareContextTokens(tokens: number[]) {
    return { firstDifferentIndex: [...this.held, NaN].findIndex((token, at) => token !== tokens[at]) };
  }
  adaptStateToTokens = async (tokens: number[]) =>
    void this.held.splice(this.compareContextTokens(tokens).firstDifferentIndex);
  clearHistory = async () => void (this.held = []);
  evaluateWithoutGeneratingNewTokens = async (tokens: number[]) => void this.held.push(...tokens);
  saveStateToFile = async (path: string) => writeFileSync(path, JSON.stringify(this.held));
  loadStateFromFile = async (path: string) => void (this.held = JSON.parse(readFileSync(path, 'utf8')));
}

let dir: string;
beforeEach(() => (dir = mkdtempSync(join(tmpdir(), 'fronts-'))));
afterEach(() => rmSync(dir, { recursive: true }));
const kept = () => readdirSync(dir).map((name) => readFileSync(join(dir, name), 'utf8'));

test('a front is read once, across other prompts and a restart, and nothing after it is kept', async () => {
  const fronts = new Fronts(new Tokens(), dir, 'model');
  expect(await fronts.prepare([1, 2, 3, 90], 3)).toBe(0);
  expect(await fronts.prepare([1, 5, 91], 2)).toBe(1);
  expect(await fronts.prepare([1, 2, 3, 92], 3)).toBe(3);
  expect(await new Fronts(new Tokens(), dir, 'model').prepare([1, 5, 93], 2)).toBe(2);
  expect(kept().sort()).toEqual(['[1,2,3]', '[1,5]']);
});

test("another model's front, or a damaged one, is read anew", async () => {
  await new Fronts(new Tokens(), dir, 'model').prepare([1, 2, 90], 2);
  writeFileSync(join(dir, readdirSync(dir)[0]!), 'damaged');
  expect(await new Fronts(new Tokens(), dir, 'model').prepare([1, 2, 90], 2)).toBe(0);
  expect(await new Fronts(new Tokens(), dir, 'other').prepare([1, 2, 90], 2)).toBe(0);
  expect(kept()).toEqual(['[1,2]', '[1,2]']);
});

test('the files stay within their limit', async () => {
  const fronts = new Fronts(new Tokens(), dir, 'model', 12);
  for (const first of [1, 2, 3, 4]) await fronts.prepare([first, 2, 90], 2);
  expect(kept()).toHaveLength(2);
});

test('a system message is in the front only where it is marked as shared', () => {
  const marked = [
    { role: 'system', name: 'shared' },
    { role: 'user', name: 'example' },
  ];
  const unmarked: { role: string; name?: string }[] = [{ role: 'system' }, { role: 'user' }];
  expect(frontOf([...marked, unmarked[1]!])).toEqual(marked);
  expect(frontOf(unmarked)).toEqual([]);
});
