// Usage: tsx test/upgrade/write-format-2.ts FOLDER, where FOLDER is a built checkout of the last release of format 2.
// It types entries and imports bills with that release, and writes down what it stored and what it answered.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { startStores } from '../support/stores.js';
import { DUMPED_BILLS, DUMPED_CONTEXT, DUMPED_USER, dumpFile, type Line, lineOf } from './dump.js';

const from = (path: string) => import(resolve(process.argv[2]!, 'dist', path));
const { testToolset } = await from('libs/toolkit/src/index.js');
const { ledgerToolset } = await from('apps/executor/src/ledger-toolset.js');

const stores = await startStores();
const toolset = await testToolset(ledgerToolset, stores.env);
async function ok(tool: string, args = {}) {
  const result = await toolset.call(tool, args, { ...DUMPED_CONTEXT, userId: DUMPED_USER, runId: randomUUID() });
  if (!result.success) throw new Error(`${tool}: ${result.message}`);
  return result;
}

for (const [name, last4] of [
  ['工资卡', '1024'],
  ['存钱卡', '5566'],
])
  await ok('edit_account', { action: 'add', name, kind: 'bank', last4 });
await ok('create_item', { title: '理发', category: '其他', amount: 60, date: '2026-03-03' });
await ok('create_item', { title: '房租', category: '住房', amount: 800, account: '工资卡', date: '2026-03-14' });
const imports = [];
for (const { content, ...args } of DUMPED_BILLS) {
  const { id } = await toolset.files.save(DUMPED_USER, { name: 'bill.csv', contentType: 'text/csv', content });
  imports.push(await ok('import_bill', { fileId: id, ...args }));
}
const edit = await ok('update_item', { id: (await ok('list_items', { keyword: 'Kiosk' })).items[0].id, amount: 1 });

const lines: Line[] = [];
for (const collection of ['formats', 'books', 'entries', 'history', 'movements', 'balances', 'billmemos']) {
  for await (const document of toolset.connection.db.collection(collection).find())
    lines.push({ collection, document });
}
async function note(step: 'read' | 'write', tool: string, args = {}) {
  const { changeId, message, ...result } = await ok(tool, args);
  lines.push({ step, tool, args, result: step === 'read' ? result : {} });
}
for (const { changeId } of [edit, ...imports.toReversed()]) {
  await note('read', 'list_items', { pageSize: 200 });
  await note('read', 'get_summary');
  await note('read', 'list_accounts');
  await note('write', 'undo', { changeId });
}
await note('read', 'list_items');

writeFileSync(dumpFile(2), `${lines.map(lineOf).join('\n')}\n`);
await toolset.close();
await stores.stop();
