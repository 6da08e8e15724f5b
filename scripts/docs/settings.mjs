import { z } from 'zod';
import { cliSettings } from '../../dist/apps/cli/src/settings.js';
import { feedSettings } from '../../dist/apps/executor/src/rates/rate-feed.js';
import { limitSettings, modelSettings, servingSettings } from '../../dist/apps/gateway/src/settings.js';
import { storeSettings } from '../../dist/libs/platform/src/settings.js';
import { executorSettings } from '../../dist/libs/toolkit/src/module/host.js';
import { code, table } from './markdown.mjs';
import { valuesOf } from './schema.mjs';

function rowOf([name, setting]) {
  if (!setting.description) throw new Error(`The setting ${name} needs a .describe() for the manual.`);
  const schema = z.toJSONSchema(setting, { io: 'input', unrepresentable: 'any' });
  // The default as it is written, before any transform makes a path of it.
  const fallback = String((setting.in ?? setting).safeParse(undefined).data ?? '');
  const values = schema.enum || schema.maximum < Number.MAX_SAFE_INTEGER ? valuesOf(schema) : '';
  return [code(name), fallback && code(fallback), values.replace(/^(integer|number), /, ''), setting.description];
}

const GROUPS = {
  'settings of every process': storeSettings.shape,
  'settings of the gateway': servingSettings,
  'settings of the model': modelSettings,
  'settings of limits': limitSettings,
  'settings of an executor': { ...executorSettings.shape, ...feedSettings.shape },
  'settings of the command': cliSettings.shape,
};

/** A setting that several processes read is listed with the first of them. */
export const settings = Object.fromEntries(
  Object.entries(GROUPS).map(([group, shape], index) => {
    const earlier = Object.assign({}, ...Object.values(GROUPS).slice(0, index));
    const own = Object.entries(shape).filter(([name]) => !(name in earlier));
    return [group, table(['Name', 'Default', 'Values', 'Meaning'], own.map(rowOf))];
  }),
);
