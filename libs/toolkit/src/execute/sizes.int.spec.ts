import {
  type Call,
  Preview,
  type Proposal,
  testToolset,
  Tool,
  ToolError,
  Tools,
  type ToolsetUnderTest,
} from '../index.js';

const input = { type: 'object', properties: { bytes: { type: 'number' } } } as const;
const filler = (bytes: number) => ({ text: 'x'.repeat(bytes) });

@Tools()
class WordyTools {
  @Preview('ask')
  async askFirst({ bytes }: { bytes: number }): Promise<Proposal> {
    return { message: 'Do it?', details: filler(bytes) };
  }

  @Tool({ name: 'ask', description: 'Asks first.', effect: 'write', input })
  async ask(_args: object, _call: Call) {
    return 'Done.';
  }

  @Tool({ name: 'refuse', description: 'Refuses.', effect: 'write', input })
  async refuse({ bytes }: { bytes: number }) {
    throw new ToolError('not_today', 'Not today.', { httpStatus: 409, ...filler(bytes) });
  }
}

let tools: ToolsetUnderTest;
beforeAll(async () => void (tools = await testToolset({ name: 'wordy', tools: [WordyTools] })));
afterAll(() => tools.close());

it('refuses a call whose preview is over 1 MB, since nobody can approve a part of it', async () => {
  const preview = (bytes: number) => tools.preview('ask', { bytes }, { caller: 'model' });
  expect(Object.keys(await preview(999_000))).toContain('details');
  const { success, code, message } = (await preview(1_000_000)) as any;
  expect([success, code, message]).toEqual([false, 'result_too_large', expect.stringContaining('1000000 bytes')]);
});

it('cuts a refusal that is over 1 MB down to its code and words, and marks it', async () => {
  expect(Object.keys(await tools.call('refuse', { bytes: 999_000 }))).toContain('text');
  const { text, ...cut } = await tools.call('refuse', { bytes: 1_000_000 });
  expect(text === undefined).toBe(true);
  expect(cut).toEqual({ success: false, code: 'not_today', message: 'Not today.', httpStatus: 409, shortened: true });
});
