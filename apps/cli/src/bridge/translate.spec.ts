import { readConfig } from './config.js';
import { bridgedTools, outcomeOf } from './translate.js';

const read = (mcpServers: object, env = {}) => readConfig(JSON.stringify({ mcpServers }), env);
const tool = (name: string, more: object = {}): any => ({ name, inputSchema: { type: 'object' }, ...more });

describe('the file', () => {
  it("is read as another client's, with its variables", () => {
    const shop = { type: 'http', url: 'http://127.0.0.1/mcp', headers: { a: 'Bearer ${KEY}' }, autoApprove: [] };
    expect(read({ 'My Shop': shop, off: { disabled: true } }, { KEY: 'x"y' })).toMatchObject([
      { name: 'my-shop', headers: { a: 'Bearer x"y' }, ignored: ['autoApprove'] },
    ]);
  });

  it.each([
    [{}, /1 to 50 servers/],
    [{ a: {} }, /mcpServers\.a needs a "url" or a "command"/],
    [{ a: { url: 'ftp://x' } }, /mcpServers\.a\.url: must begin/],
    [{ a: { command: 'x', args: '-y' } }, /mcpServers\.a\.args/],
    [{ a: { command: '${NOPE}' } }, /NOPE, which is not set/],
    [{ a: { command: 'x', env: { K: '${ADMIN_TOKEN}' } } }, /secret of the gateway's/],
    [{ ledger: { command: 'x' } }, /"ledger" is taken/],
    [{ a_b: { command: 'x' }, 'A-B': { command: 'x' } }, /"a-b" is taken/],
    [{ '1st': { command: 'x' } }, /must begin with a letter/],
  ])('is refused with %j', (servers, message) => expect(() => read(servers, { ADMIN_TOKEN: 'x' })).toThrow(message));
});

describe("a server's tools", () => {
  const server = (more = {}) => read({ shop: { command: 'x', ...more } })[0]!;

  it.each([
    [undefined, { effect: 'external', idempotent: false, destructive: true }],
    [{ idempotentHint: true }, { effect: 'external', idempotent: true, destructive: true }],
    [{ destructiveHint: false }, { effect: 'external', idempotent: false, destructive: false }],
    [{ readOnlyHint: true, destructiveHint: true }, { effect: 'read' }],
    [
      { idempotentHint: true, destructiveHint: true },
      { effect: 'external', idempotent: true, destructive: true },
    ],
  ])('with the hints %j are %j', (annotations, options) => {
    expect(bridgedTools(server(), [tool('a', { annotations })]).tools).toMatchObject([{ options }]);
  });

  it("take the file's hints over their own", () => {
    const hints = { a: { readOnlyHint: true }, b: { destructiveHint: true }, gone: {} };
    const offered = [tool('a'), tool('b', { annotations: { destructiveHint: false, idempotentHint: true } })];
    expect(bridgedTools(server({ hints }), offered)).toMatchObject({
      tools: [{ options: { effect: 'read' } }, { options: { destructive: true, idempotent: true } }],
      warnings: [expect.stringContaining('gone')],
    });
  });

  it('are served without those that cannot be declared', () => {
    const broken = { inputSchema: { type: 'object', properties: { a: { $ref: '#/nowhere' } } } };
    const offered = [tool('a.b'), tool('a_b'), tool('x'.repeat(64)), tool('broken', broken)];
    const only = [...offered.map(({ name }) => name), 'gone'];
    const { tools, warnings } = bridgedTools(server({ prefix: 's_', only }), offered);
    expect([tools.map(({ options }) => options.name), warnings.length]).toEqual([['s_a_b'], 4]);
  });

  it('are not served where an approver is set for a tool that is not among them', () => {
    const mistaken = server({ prefix: 's_', approvers: { s_scrap: 'boss' } });
    expect(() => bridgedTools(mistaken, [tool('scrap')])).toThrow('names the tool s_scrap, which shop does not have');
  });

  it('give a long text whole, beside a short message', () => {
    const text = 'a'.repeat(600);
    expect(outcomeOf({ content: [{ type: 'text', text }] }, 'Done.')).toEqual({ message: `${'a'.repeat(500)}…`, text });
    expect(outcomeOf({ content: [] }, 'Done.')).toEqual({ message: 'Done.' });
  });
});
