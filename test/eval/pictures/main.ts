// Renders payments, sends each to a stack that has no model, and scores the drafts.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { installOcr } from '#platform';
import { Stack, type User } from '../../support/index.js';
import { ACCOUNTS, HELD_OUT, TUNING } from './layouts.js';
import { type Picture, render } from './render.js';

const { values: options } = parseArgs({
  options: { tuning: { type: 'boolean' }, condition: { type: 'string', multiple: true }, save: { type: 'string' } },
});

/** For each thing that the picture should give, whether it did. */
async function score(user: User, { name, bytes, contentType, layout: { expected } }: Picture) {
  const fileIds = [await user.upload(name, bytes, contentType)];
  const began = performance.now();
  const run = await user.run('Record this', { fileIds });
  const ms = performance.now() - began;
  const draft = run.pendingApprovals?.[0]?.args;
  const right: Record<string, boolean> = expected ? {} : { 'no draft': !draft };
  for (const [field, value] of Object.entries(expected ? { type: 'expense', ...expected } : {})) {
    const given = draft && { type: 'expense', ...draft }[field];
    right[field] = field === 'title' ? Boolean(given?.includes(value)) : given === value;
  }
  const wrong = Object.keys(right).filter((field) => !right[field]);
  console.log(name.padEnd(32), wrong.map((field) => `${field}: ${draft?.[field] ?? '-'}`).join(', ') || 'right');
  return { right, ms };
}

await installOcr(() => console.log('Installing the OCR library'));
const pictures = await render(options.tuning ? TUNING : HELD_OUT, options.condition);
if (options.save) {
  mkdirSync(options.save, { recursive: true });
  for (const { name, bytes } of pictures) writeFileSync(join(options.save, name), bytes);
}

const stack = await Stack.start({ scripted: false });
try {
  const user = await stack.signUp({ currency: 'CNY' });
  for (const account of ACCOUNTS) await user.tool('edit_account', { action: 'add', ...account });
  const scores = [];
  for (const picture of pictures) scores.push(await score(user, picture));

  console.log();
  for (const field of new Set(scores.flatMap(({ right }) => Object.keys(right)))) {
    const marks = scores.flatMap(({ right }) => right[field] ?? []);
    console.log(`${field}: ${marks.filter(Boolean).length} of ${marks.length}`);
  }
  const times = scores.map(({ ms }) => ms).sort((a, b) => a - b);
  console.log(`written unasked: ${(await user.items()).length}`);
  console.log(`median time: ${(times[times.length >> 1]! / 1000).toFixed(1)} s`);
} finally {
  await stack.stop();
}
