import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { Api, freePort, removeDir, Tallyline, temporaryDir, type User } from '../support/index.js';
import { aboutToDelete, admin, amountsOf, LUNCH, model, recordLunch, url } from './fixtures.js';

const cwd = temporaryDir();
afterAll(() => removeDir(cwd));

const tallyline = (args: string[], env = {}, input?: string | null) =>
  new Tallyline(args, { cwd, input, env: { TALLYLINE_URL: url, ...env } });
const chatAs = (user: User, args: string[], input?: string | null) =>
  tallyline(['chat', ...args], { TALLYLINE_API_KEY: user.key }, input);
const asAdmin = (...args: string[]) => tallyline(args, { ADMIN_TOKEN: admin.key }).ended;
const failure = (text: string) => ({ code: 1, stdout: '', stderr: expect.stringContaining(text) });

describe('chat', () => {
  it('keeps piped lines in one conversation, with only the replies on standard output', async () => {
    const user = await admin.signUp();
    const [first, second] = [
      await model.script('午饭35', [recordLunch, '记好了。']),
      await model.script('谢谢', ['不客气。']),
    ];
    const ended = await chatAs(user, [], `${first.message}\r\n\r\n${second.message}`).ended;
    expect(ended).toEqual({
      code: 0,
      stdout: '记好了。\n不客气。\n',
      stderr: expect.stringMatching(/→ create_item.*\n {2}✓/),
    });
    expect((await user.ok('GET', '/v1/conversations')).conversations).toHaveLength(1);
  });

  it.each([
    ['y', [], 'y\n', []],
    ['n', [], 'n\n', [35]],
    ['--yes', ['--yes'], '', []],
  ])('answers an approval with %s', async (_how, flags, input, left) => {
    const { user, script } = await aboutToDelete();
    const { code, stdout, stderr } = await chatAs(user, [...flags, script.message], input).ended;
    expect([code, stdout]).toEqual([0, 'Settled.\n']);
    expect(stderr).toMatch(/^ {2}→ delete_item.*\n {2}\? .*午饭.*\n {2}[✓✗] .*\n$/);
    expect(await amountsOf(user)).toEqual(left);
  });

  it('takes another line as a refusal, and then as a message', async () => {
    const { user, script } = await aboutToDelete();
    const next = await model.script('yesterday too', ['Noted.']);
    expect((await chatAs(user, [], `${script.message}\n${next.message}\n`).ended).stdout).toBe('Settled.\nNoted.\n');
    expect(await amountsOf(user)).toEqual([35]);
  });

  it('leaves an approval pending at the end of its input, and prints a command that gives it', async () => {
    const { user, script } = await aboutToDelete();
    const { code, stderr } = await chatAs(user, [script.message]).ended;
    expect([code, await amountsOf(user)]).toEqual([1, [35]]);
    expect((await chatAs(user, /tallyline chat (.*)/.exec(stderr)![1].split(' ')).ended).stdout).toBe('Settled.\n');
    expect(await amountsOf(user)).toEqual([]);
  });

  it('records once when the answer to its message is lost', async () => {
    const [user, port] = [await admin.signUp(), await freePort()];
    const script = await model.script('午饭35', [recordLunch, '记好了。']);
    let posts = 0;
    const proxy = createServer((incoming, outgoing) => {
      const { method, headers } = incoming;
      const isLost = method === 'POST' && ++posts === 1;
      const onward = request(url + incoming.url, { method, headers, agent: false }, (answer) =>
        isLost
          ? answer.resume() && outgoing.destroy()
          : answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
      );
      incoming.pipe(onward);
    }).listen(port, '127.0.0.1');
    const env = { TALLYLINE_URL: `http://127.0.0.1:${port}`, TALLYLINE_API_KEY: user.key };
    const ended = await tallyline(['chat', script.message], env).ended.finally(() => proxy.close());
    expect(ended).toMatchObject({ code: 0, stdout: '记好了。\n' });
    expect([posts, await amountsOf(user)]).toEqual([2, [35]]);
  });

  it('cancels the run on Ctrl-C', async () => {
    const user = await admin.signUp();
    const script = await model.script('午饭35', [recordLunch, { text: '好。', hold: true }]);
    const command = chatAs(user, [script.message], null);
    await command.printed(/✓/);
    expect((await command.signal('SIGINT')).code).toBe(1);
    const [{ id }] = (await user.ok('GET', '/v1/conversations')).conversations;
    expect((await user.ok('GET', `/v1/conversations/${id}/runs`)).runs).toMatchObject([{ status: 'cancelled' }]);
  });

  it('attaches a file, and names one that is missing', async () => {
    const user = await admin.signUp();
    const script = await model.script('what is this', ['A bill.']);
    expect(await chatAs(user, ['--file', '账单.csv', script.message]).ended).toEqual(failure('账单.csv'));
    writeFileSync(join(cwd, '账单.csv'), 'date,amount\n');
    await chatAs(user, ['--file', '账单.csv', script.message]).ended;
    expect((await script.requests()).map(({ messages }) => messages.at(-1)!.content)).toEqual([
      expect.stringContaining('账单.csv'),
    ]);
  });

  it('stops piped input at a run that fails', async () => {
    const broken = await model.script('one', [{ error: { status: 401, message: 'Incorrect API key provided.' } }]);
    const next = await model.script('two', ['Two.']);
    const ended = await chatAs(await admin.signUp(), [], `${broken.message}\n${next.message}\n`).ended;
    expect(ended).toMatchObject({ code: 1, stderr: expect.stringContaining('model_auth') });
    expect(await next.requests()).toEqual([]);
  });
});

describe('tools', () => {
  const asUser = (user: User, ...args: string[]) =>
    tallyline(['tools', ...args], { TALLYLINE_API_KEY: user.key }).ended;

  it('lists them, and calls one once for a key', async () => {
    const user = await admin.signUp();
    expect((await asUser(user, 'list')).stdout).toMatch(/^create_item +ledger +write +\S/m);
    const record = () => asUser(user, 'call', 'create_item', JSON.stringify(LUNCH), '--key', 'lunch');
    expect(JSON.parse((await record()).stdout)).toMatchObject({ success: true, item: LUNCH });
    await record();
    expect(await amountsOf(user)).toEqual([35]);
  });

  it('says what is wrong with the arguments', async () => {
    const user = await admin.signUp();
    expect(await asUser(user, 'call', 'create_item', '{amount: 35}')).toEqual(failure('one JSON object'));
    expect(await asUser(user, 'call', 'create_item')).toEqual(failure('amount is required'));
  });
});

describe('administration', () => {
  const statusWith = async (key: string) => (await new Api(url, key).get('/v1/me')).status;
  const json = async (...args: string[]) => JSON.parse((await asAdmin(...args, '--json')).stdout);

  it('adds, changes, lists and erases a user', async () => {
    const name = `crm/${randomUUID()}`;
    const { id, apiKey } = await json('users', 'add', 'Trial user', '--external-id', name, '--currency', 'EUR');
    const changed = await json('users', 'set', name, '--time-zone', 'Europe/Paris', '--toolsets', 'ledger');
    expect(changed).toMatchObject({ id, currency: 'EUR', timeZone: 'Europe/Paris', toolsets: ['ledger'] });
    expect((await asAdmin('users', 'list')).stdout).toMatch(new RegExp(`^${id} .* Europe/Paris .* Trial user$`, 'm'));

    expect(await asAdmin('users', 'erase', id)).toEqual(failure('--yes'));
    expect(await statusWith(apiKey)).toBe(200);
    await asAdmin('users', 'erase', id, '--yes');
    expect(await statusWith(apiKey)).toBe(401);
  });

  it('gives users tenants and bound keys, and does not guess which of two an external id means', async () => {
    const [name, tenant] = [randomUUID(), randomUUID()];
    await admin.signUp({ externalId: name });
    const { id } = await json('users', 'add', 'Ann', '--external-id', name, '--tenant', tenant);
    expect(await json('users', 'list', '--tenant', tenant)).toMatchObject([{ id, tenant }]);
    expect(await asAdmin('users', 'erase', name, '--yes')).toEqual(failure('several tenants'));
    expect(await json('keys', 'add', id, '--context', '{"plan":"gold"}')).toMatchObject({ context: { plan: 'gold' } });
  });

  it('rotates, adds and revokes keys', async () => {
    const user = await admin.signUp();
    const [first] = await json('keys', 'list', user.id);
    const rotated = await json('keys', 'rotate', user.id, first.id);
    const added = await json('keys', 'add', user.id);
    await asAdmin('keys', 'revoke', user.id, rotated.id);
    expect(await asAdmin('keys', 'revoke', user.id, '..')).toEqual(failure('not a name or an id'));
    expect(await Promise.all([user.key, rotated.apiKey, added.apiKey].map(statusWith))).toEqual([401, 401, 200]);
  });

  it('makes a key that only adds, also once it is rotated', async () => {
    const user = await admin.signUp();
    const added = await json('keys', 'add', user.id, '--add-only');
    const { apiKey, scopes } = await json('keys', 'rotate', user.id, added.id);
    expect([added.scopes, scopes, await statusWith(apiKey)]).toEqual([['add'], ['add'], 403]);
    const { message: text } = await model.script('午饭35', [recordLunch, '记好了。']);
    expect(await new Api(url, apiKey).ok('POST', '/v1/capture', { text })).toMatchObject({ status: 'added' });
    expect(await amountsOf(user)).toEqual([35]);
    expect(await asAdmin('keys', 'add', user.id, '--add-only', '--read-only')).toEqual(failure('cannot be used with'));
  });

  it('lists toolsets, and warns of a name that is not one', async () => {
    const { id } = await admin.signUp();
    expect((await asAdmin('users', 'set', id, '--toolsets', 'ledgr')).stderr).toMatch(/announced ledgr.*ledger/);
    expect((await asAdmin('toolsets', 'list')).stdout).toMatch(/^ledger .* offered .*create_item/m);
  });

  it('says in one line what is wrong', async () => {
    expect(await asAdmin('users', 'show', 'nobody')).toEqual(failure('No user has the id or external id "nobody"'));
    expect(await asAdmin('users', 'add', 'Trial user', '--time-zone', 'Beijing')).toEqual(failure('timeZone'));
    expect(await tallyline(['users', 'list'], { ADMIN_TOKEN: 'wrong' }).ended).toEqual(failure('admin token'));
    const elsewhere = { ADMIN_TOKEN: 'any', TALLYLINE_URL: `http://127.0.0.1:${await freePort()}` };
    expect(await tallyline(['users', 'list'], elsewhere).ended).toEqual(failure('Cannot reach the gateway'));
  });
});

it.each(['gateway', 'executor'])('runs the %s, which names the setting that it lacks', async (app) => {
  expect(await tallyline([app]).ended).toEqual(failure('MONGO_URL'));
});
