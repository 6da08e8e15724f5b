import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_CASES, MAX_FILE_BYTES, parseCases, readCases, sample } from './cases.js';

const HELLO = '{"message": "你好", "expect": []}';
const dir = mkdtempSync(join(tmpdir(), 'tallyline-test-'));
afterAll(() => rmSync(dir, { recursive: true }));

function read(content: string | Buffer) {
  writeFileSync(join(dir, 'cases.jsonl'), content);
  return readCases(join(dir, 'cases.jsonl'));
}

it('reads a file with a BOM, CRLF and blank lines, and keeps its line numbers', async () => {
  expect(await read(`\uFEFF${HELLO}\r\n\r\n \t\r\n${HELLO}`)).toMatchObject([
    { line: 1, name: '你好', turns: [{ alternatives: [[]] }] },
    { line: 4 },
  ]);
});

it('gives a turn the time of the one before it', () => {
  const [march, april] = ['2026-03-01T04:00:00Z', '2026-04-01T12:00:00+08:00'];
  const turns = [undefined, april, undefined].map((sentAt) => ({ message: 'Hi', expect: [], sentAt }));
  const [only] = parseCases(JSON.stringify({ sentAt: march, turns }), 'f');
  expect(only!.turns.map(({ sentAt }) => sentAt)).toEqual([march, april, april]);
});

it.each([
  ['{"message": "Hi",', 'Each line must be one whole JSON object'],
  ['null', 'Invalid input: expected object'],
  ['{"expect": []}', 'message: is missing'],
  ['{"message": "Hi"}', 'expect: give either'],
  ['{"message": "Hi", "expect": [], "expectOneOf": [[]]}', 'expect: give either'],
  ['{"message": "Hi", "expect": [{"tool": "a", "arg": {}}]}', 'expect[0]: Unrecognized key: "arg"'],
  [
    '{"turns": [{"message": "Hi", "expect": [{"tool": "a", "args": "x"}]}]}',
    'turns[0].expect[0].args: must be an object',
  ],
  [
    '{"message": "Hi", "expect": [{"tool": "a", "args": {"n": {"$oneOf": 1}}}]}',
    'expect[0].args.n.$oneOf: must be a list',
  ],
  ['{"message": "Hi", "expect": [], "sentAt": "2026-03-01T04:00:00"}', 'sentAt: must be an instant'],
  ['{"message": "Hi", "expect": [], "profile": {"timeZone": "Mars"}}', 'profile.timeZone: must be a zone'],
  ['{"message": "Hi", "expect": [], "profile": {"tenant": "acme"}}', 'profile: Unrecognized key: "tenant"'],
  ['['.repeat(100), 'It is nested more than'],
])('names the line and the field in %s', (line, fault) => {
  expect(() => parseCases(`${HELLO}\n${line}`, 'f')).toThrow(`f:2: ${fault}`);
});

it('refuses a file that is empty, too large or not UTF-8', async () => {
  await expect(read('\n')).rejects.toThrow('holds no cases');
  await expect(read(Buffer.alloc(MAX_FILE_BYTES + 1, ' '))).rejects.toThrow('is over 20 MB');
  await expect(read(`${HELLO}\n`.repeat(MAX_CASES + 1))).rejects.toThrow('more than 10000 cases');
  await expect(read(Buffer.from(`\uFEFF${HELLO}`, 'utf16le'))).rejects.toThrow('is not UTF-8');
});

it('takes the same sample for the same seed', () => {
  const cases = parseCases(Array.from({ length: 50 }, (_, n) => `{"message": "m${n}", "expect": []}`).join('\n'), 'f');
  expect(sample(cases, 5, 'a')).toHaveLength(5);
  expect(sample(cases, 5, 'a')).toEqual(sample(cases.toReversed(), 5, 'a'));
  expect(sample(cases, 5, 'a')).not.toEqual(sample(cases, 5, 'b'));
});
