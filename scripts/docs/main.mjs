// Renews the parts of the manual that the code holds. With --check it changes nothing, and fails if one is out of date.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { commands } from './commands.mjs';
import { ledgerTools } from './ledger-tools.mjs';
import { routes } from './routes.mjs';
import { settings } from './settings.mjs';
import { fieldsTable } from './types.mjs';

const PARTS = { ...settings, commands, routes, 'ledger tools': ledgerTools };

const GENERATED = /(<!-- npm run docs: (.+) -->)[^]*?(<!-- end -->)/g;

/** A part is named in `PARTS`, or as `Interface in folder`. */
function textOf(name) {
  const [type, folder] = name.split(' in ');
  const text = folder ? fieldsTable(folder, type) : PARTS[name];
  if (!text) throw new Error(`Nothing generates "${name}".`);
  return text;
}

for (const page of readdirSync('docs', { recursive: true }).filter((name) => name.endsWith('.md'))) {
  const filepath = `docs/${page}`;
  const old = readFileSync(filepath, 'utf8');
  if (!old.match(GENERATED)) continue;
  const filled = old.replace(GENERATED, (_all, start, name, end) => `${start}\n\n${textOf(name)}\n\n${end}`);
  const renewed = await format(filled, { ...(await resolveConfig(filepath)), filepath });
  if (renewed === old) continue;
  if (process.argv.includes('--check')) {
    console.error(`${filepath} is out of date. Run "npm run docs".`);
    process.exitCode = 1;
  } else writeFileSync(filepath, renewed);
}
