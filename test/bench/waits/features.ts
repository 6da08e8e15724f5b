import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { Client } from '@modelcontextprotocol/client';
import type { Page } from 'playwright-core';
import { card, composer, open, say } from '../../browser/support.js';
import { call, MODELS, type ScriptedModel, type User } from '../../support/index.js';
import { longCall, LUNCH, takeTurn } from '../measure.js';

/** One user's ways in to a running `tallyline start`. */
export interface Ways {
  user: User;
  conversationId: string;
  mcp: Client;
  page: Page;
  model: ScriptedModel;
  /** Runs the command, and gives what it printed. */
  command: (...args: string[]) => Promise<string>;
}

export interface Feature {
  what: string;
  /** How often it is timed. */
  times: number;
  /** Gives the work to time, after setting up what that needs. */
  prepare: (ways: Ways) => Promise<() => Promise<unknown>>;
}

const BILL_ROWS = 1000;
const MONTH = { startDate: '2016-01-01', endDate: '2016-01-31' };
const SEARCH = { search: '电影票' };

const often = (what: string, work: (ways: Ways) => Promise<unknown>, times = 15): Feature => ({
  what,
  times,
  prepare: async (ways) => () => work(ways),
});
const direct = (what: string, tool: string, args: object, times?: number): Feature =>
  often(what, ({ user }) => longCall(user, tool, args), times);
const overMcp = (what: string, name: string, args: Record<string, unknown>, times?: number): Feature =>
  often(what, async ({ mcp }) => assert.ok(!(await mcp.callTool({ name, arguments: args })).isError), times);

let bills = 0;

/** Its days lie among those of the book's entries, and its amounts are new. */
function newBill(user: User): Promise<string> {
  const first = 100_000 + BILL_ROWS * bills++;
  const row = (n: number) => `2016-01-${String((n % 28) + 1).padStart(2, '0')},Shop ${n % 50},-${(first + n) / 100}`;
  const rows = Array.from({ length: BILL_ROWS }, (_, n) => row(n));
  return user.upload('bank.csv', ['Date,Description,Amount', ...rows].join('\n'));
}

async function importByMessage({ user, model }: Ways, fileId: string): Promise<void> {
  const { message } = await model.script('导入这个账单', [call('import_bill', { fileId }), '好了']);
  let run = await user.settled((await user.run(message, { fileIds: [fileId] })).id);
  if (run.status === 'awaiting_approval') {
    await user.ok('POST', `/v1/runs/${run.id}/approvals`, { approve: true });
    run = await user.settled(run.id);
  }
  assert.equal(run.toolCalls[0].result.imported, BILL_ROWS);
}

async function sendOnPage({ page }: Ways): Promise<() => Promise<void>> {
  await open(page, 'chat');
  await composer(page).waitFor();
  const before = await card(page, 'create_item').count();
  return async () => {
    await say(page, '午饭35');
    await page.getByText('好了').nth(before).waitFor();
  };
}

async function load({ page }: Ways, route: string, shown: string): Promise<() => Promise<void>> {
  await page.goto('about:blank');
  return async () => {
    await open(page, route);
    await page.locator(shown).first().waitFor();
  };
}

export const FEATURES: Feature[] = [
  often('A message, over REST', ({ user }) => takeTurn(user)),
  often('A message, in a conversation', ({ user, conversationId }) => takeTurn(user, { conversationId })),
  often('A message, over chat completions', async ({ user }) => {
    const body = { model: MODELS[0], messages: [{ role: 'user', content: '午饭35' }] };
    const { choices } = await user.ok('POST', '/v1/chat/completions', body, { 'idempotency-key': randomUUID() });
    assert.equal(choices[0].message.content, '好了');
  }),
  often('A message, over the UI stream', async ({ user }) => {
    const messages = [{ id: randomUUID(), role: 'user', parts: [{ type: 'text', text: '午饭35' }] }];
    assert.match(await user.ok('POST', '/v1/ui/chat', { id: randomUUID(), messages }), /好了/);
  }),
  often('A message, by the command', async ({ command }) => assert.match(await command('chat', '午饭35'), /好了/), 3),
  { what: 'A message, on the page', times: 5, prepare: sendOnPage },
  direct('An entry, by a direct call', 'create_item', LUNCH),
  overMcp('An entry, over MCP', 'create_item', LUNCH),
  often('An entry, by the command', ({ command }) => command('tools', 'call', 'create_item', JSON.stringify(LUNCH)), 3),
  {
    what: 'Undoing an entry',
    times: 15,
    async prepare({ user }) {
      const { changeId } = await user.tool('create_item', LUNCH);
      return () => user.tool('undo', { changeId });
    },
  },
  direct("A month's summary", 'get_summary', MONTH),
  direct('An all-time summary', 'get_summary', {}, 5),
  direct('All-time top merchants', 'get_summary', { groupBy: 'merchant' }, 5),
  direct('An all-time search', 'list_items', SEARCH, 5),
  overMcp('An all-time search, over MCP', 'list_items', SEARCH, 5),
  direct('Balances', 'list_accounts', {}),
  direct('Exporting all, as CSV', 'export_items', { format: 'csv' }, 1),
  direct('Exporting all, as XLSX', 'export_items', { format: 'xlsx' }, 1),
  {
    what: 'An import of 1,000 rows that a model calls',
    times: 3,
    async prepare(ways) {
      const fileId = await newBill(ways.user);
      return () => importByMessage(ways, fileId);
    },
  },
  {
    what: 'Undoing such an import',
    times: 3,
    async prepare({ user }) {
      const { changeId } = await longCall(user, 'import_bill', { fileId: await newBill(user) });
      return () => longCall(user, 'undo', { changeId });
    },
  },
  { what: 'Loading the page', times: 3, prepare: (ways) => load(ways, 'chat', '.composer textarea') },
  { what: "Loading a month's ledger", times: 3, prepare: (ways) => load(ways, 'ledger?period=2016-01', 'tr.item') },
];
