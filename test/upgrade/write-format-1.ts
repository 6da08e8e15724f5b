// Usage: tsx test/upgrade/write-format-1.ts FOLDER, where FOLDER is a built checkout of the last release of format 1.
// It keeps a ledger with that release, and writes down what it stored and what it answered.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { startStores } from '../support/stores.js';
import { DUMPED_CONTEXT, DUMPED_USER, dumpFile, type Line, lineOf } from './dump.js';

const from = (path: string) => import(resolve(process.argv[2]!, 'dist', path));
const { testToolset } = await from('libs/toolkit/src/index.js');
const { ledgerToolset } = await from('apps/executor/src/ledger-toolset.js');

const stores = await startStores();
const toolset = await testToolset(ledgerToolset, stores.env);
const context = (userId = DUMPED_USER) => ({ ...DUMPED_CONTEXT, userId, runId: randomUUID() });
const ok = async (tool: string, args = {}, userId?: string) => {
  const result = await toolset.call(tool, args, context(userId));
  if (!result.success) throw new Error(`${tool}: ${result.message}`);
  return result;
};
const add = (more = {}) =>
  ok('create_item', { category: '餐饮', amount: 10, title: '饭', date: '2026-03-05', ...more });
const undo = ({ changeId }: { changeId: string }) => ok('undo', { changeId });
async function bring(rows: string[], more = {}) {
  const content = ['Date,Description,Amount', ...rows].join('\n');
  const { id } = await toolset.files.save(DUMPED_USER, { name: 'bank.csv', contentType: 'text/csv', content });
  return ok('import_bill', { fileId: id, ...more });
}

for (const type of ['income', 'refund', 'transfer']) await add({ type });
await add({ currency: 'JPY', remark: '备注', date: '2026-02-28' });
await ok('create_item', { category: '餐饮', amount: 999, title: "Someone else's" }, 'other-user');
for (const category of ['钓鱼', 'Gym']) await add({ category, title: category });
const kept = (await add({ amount: 35, title: '面' })).item;
const edit = await ok('update_item', { id: (await add({ amount: 36 })).item.id, amount: 63 });
const deletion = await ok('delete_item', { id: (await add({ amount: 77 })).item.id });
const unrecorded = await undo(await add({ amount: 88 }));
await undo(await undo(await add({ amount: 89 })));
await ok('set_budget', { amount: 3000 });
const budget = await ok('set_budget', { amount: 2000 });
for (const category of ['钓鱼', '购物', 'Gym']) await ok('set_budget', { category, amount: 100 });
const merge = await ok('edit_category', { action: 'merge', name: '钓鱼', to: '购物' });
const renaming = await ok('edit_category', { action: 'rename', name: '娱乐', to: '玩' });
await undo(await ok('edit_category', { action: 'add', name: '潜水' }));
await undo(await bring(['2026-01-02,Undone,-1.00']));
const bill = await bring(['2026-03-05,Noodles,-35.00', '2026-03-07,Metro,-4.00', '2026-03-08,Salary,900.00'], {
  onMatch: 'merge',
});
const move = await ok('move_items', { keyword: 'Metro', toCategory: '通勤卡' });
const undoneBill = await undo(await bring(['2026-02-02,Cinema,-40.00']));

const lines: Line[] = [];
for (const collection of ['formats', 'ledgers', 'items', 'changes', 'stagings']) {
  for await (const document of toolset.connection.db.collection(collection).find())
    lines.push({ collection, document });
}
async function note(step: 'read' | 'preview' | 'write', tool: string, args = {}) {
  const ask =
    step === 'preview'
      ? toolset.preview(tool, args, { ...context(), caller: 'model' })
      : toolset.call(tool, args, context());
  const { changeId, ...result } = await ask;
  lines.push({ step, tool, args, result });
}

const march = { month: '2026-03' };
await note('read', 'list_items', { pageSize: 200 });
await note('read', 'list_items', { category: '购物', sort: 'largest' });
await note('read', 'get_summary', { groupBy: 'month' });
await note('read', 'get_summary', { ...march, compareMonth: '2026-02' });
await note('read', 'get_budgets', march);
await note('read', 'list_categories');
await note('read', 'list_changes', { pageSize: 200 });
await note('read', 'list_changes', { id: kept.id });
await note('preview', 'delete_item', { id: kept.id });
await note('preview', 'move_items', { category: '餐饮', toCategory: '旅行' });
await note('preview', 'edit_category', { action: 'merge', name: 'Gym', to: '购物' });
await note('preview', 'undo', { changeId: edit.changeId });
// The first of these two attempts on the bill is refused, because of the move.
for (const { changeId } of [undoneBill, unrecorded, edit, deletion, bill, move, bill, renaming, merge, budget]) {
  await note('write', 'undo', { changeId });
  await note('read', 'get_summary');
}
await note('read', 'list_items', { pageSize: 200 });
await note('read', 'get_budgets', march);

writeFileSync(dumpFile(1), `${lines.map(lineOf).join('\n')}\n`);
await toolset.close();
await stores.stop();
