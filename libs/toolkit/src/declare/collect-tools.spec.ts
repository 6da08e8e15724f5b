import 'reflect-metadata';
import { isStoreOutage } from '../store/transactional-store.js';
import { collectTools, handlersOfPlainTool } from './collect-tools.js';
import { fromOpenAI } from './from-openai.js';

const refund = { name: 'refund', description: 'Refunds.', effect: 'write', run() {} };
const collect = (...tools: any[]) => collectTools(tools.flatMap(handlersOfPlainTool));

it.each([
  ['aprover', { aprover: 'manager' }],
  ['approver', { approver: 'the manager' }],
  ['description', { description: undefined }],
  ['effect', { effect: 'delete' }],
  ['run', { run: undefined }],
  ['preview', { preview: 'Sure?' }],
  ['input', { input: { type: 'string' } }],
  ['timeoutMs', { timeoutMs: Infinity }],
  ['idempotent', { idempotent: true }],
  ['lookUp', { lookUp() {} }],
  ['retryForMs', { effect: 'external', retryForMs: 5 }],
  ['secrets', { secrets: ['pin'] }],
  ['signsUpWith', { signsUpWith: 'refund' }],
  ['signsUpWith', { effect: 'read', signsUpWith: 'accept' }],
  ['direct', { direct: false, offered: false }],
])('a bad %s is refused with the tool and the field named', (field, fault) => {
  expect(() => collect({ ...refund, ...fault })).toThrow(new RegExp(`The tool refund.*"${field}"`));
});

it.each([
  new Error('Connection is closed.'),
  Object.assign(new Error('Reached the max retries.'), { name: 'MaxRetriesPerRequestError' }),
])("a failure of the tool's own Redis is no outage, after which a write would run again (%#)", async (thrown) => {
  const { run } = collect({ ...refund, run: () => Promise.reject(thrown) }).tools.get('refund')!;
  const error = await run({}, {} as any).catch((error) => error);
  expect([isStoreOutage(thrown), isStoreOutage(error)]).toEqual([true, false]);
  expect(error.message).toContain(thrown.message);
});

it('names both places of a tool that is declared twice, and an entry that is no tool', () => {
  expect(() => collect(refund, refund)).toThrow('The tool refund has 2 tool methods: tools[0], tools[1].');
  expect(() => collect(refund, undefined)).toThrow('"tools[1]" must be');
});

it.each([
  [{ effects: { refnud: 'read' } }, 'The tool refnud: "effects"'],
  [{ options: { refnud: { approver: 'manager' } } }, 'The tool refnud: "options"'],
  [{ tools: [{ type: 'web_search' }] }, '"tools[0]" must be'],
  [{ execute: undefined }, '"execute" must be'],
])('fromOpenAI refuses %j', (fault: any, message) => {
  const tools = [{ type: 'function', function: { name: 'refund' } }];
  expect(() => fromOpenAI({ name: 'shop', tools, execute() {}, ...fault })).toThrow(message);
});
