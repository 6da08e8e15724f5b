import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import ts from 'typescript-eslint';

const tests = ['**/*.spec.ts', '**/*.spec.tsx', '**/testing/**', 'test/**'];

const GATEWAY = 'apps/gateway/src';

// Each folder imports only from its own layer and those before it. A folder that is not named here is in the last.
const GATEWAY_LAYERS = [
  ['stores', 'model'],
  ['http', 'ocr'],
  ['limits'],
  ['users', 'auth'],
  ['catalogue'],
  ['agents', 'guardrails'],
  ['runs'],
];
const RUNS_LAYERS = [
  ['logic'],
  ['views', 'store'],
  ['events', 'reporting'],
  ['asking'],
  ['engine'],
  ['intake'],
  ['api'],
];

function foldersAfter(layers, folder, parent) {
  const allowed = layers.slice(0, layers.findIndex((layer) => layer.includes(folder)) + 1).flat();
  return foldersIn(parent).filter((name) => !allowed.includes(name));
}

function foldersIn(parent) {
  const entries = readdirSync(new URL(parent, import.meta.url), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

const forbidding = (files, ...patterns) => ({
  files: [files],
  ignores: tests,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const oneWay = (name) => ({ regex: `^([.][.]/)+${name}/`, message: 'Imports run one way: see docs/architecture.md.' });

const BY_INDEX = { regex: '/runs/(?!index[.]js$)', message: 'Import from runs/index.js.' };

const importsOf = (folder, above, ...more) =>
  forbidding(`${GATEWAY}/${folder}**`, BY_INDEX, ...above.map(oneWay), ...more);

const PURE = {
  regex: '^(@nestjs/|[.][.]/(?![.][.]/guardrails/index[.]js$))',
  allowTypeImports: true,
  message: 'The logic is pure. From outside it takes only types and the guardrails.',
};

const gatewayImports = [
  importsOf('', []),
  ...GATEWAY_LAYERS.flat().map((folder) => importsOf(`${folder}/`, foldersAfter(GATEWAY_LAYERS, folder, GATEWAY))),
  ...RUNS_LAYERS.flat().map((folder) =>
    importsOf(
      `runs/${folder}/`,
      [...foldersAfter(GATEWAY_LAYERS, 'runs', GATEWAY), ...foldersAfter(RUNS_LAYERS, folder, `${GATEWAY}/runs`)],
      ...(folder === 'logic' ? [PURE] : []),
    ),
  ),
];

const EXECUTOR = 'apps/executor/src';

// Each feature imports only from those before it.
const FEATURES =
  'rules reviews rates categories summary budgets receipts balances schedules accounts items moves sharing export import history';
const EXECUTOR_LAYERS = ['wording', 'core', 'matching', 'calls', ...FEATURES.split(' ')].map((folder) => [folder]);
const CORE_LAYERS = [['book'], ['entry'], ['change']];

const NO_TOOLS = {
  regex: '^#toolkit$',
  importNames: ['Call', 'Tool', 'Tools', 'Preview', 'Stage'],
  message: 'The core knows no tool.',
};

const executorImports = [
  ...EXECUTOR_LAYERS.flat().map((folder) =>
    forbidding(`${EXECUTOR}/${folder}/**`, ...foldersAfter(EXECUTOR_LAYERS, folder, EXECUTOR).map(oneWay)),
  ),
  ...CORE_LAYERS.flat().map((folder) =>
    forbidding(
      `${EXECUTOR}/core/${folder}/**`,
      ...foldersAfter(EXECUTOR_LAYERS, 'core', EXECUTOR).map(oneWay),
      ...foldersAfter(CORE_LAYERS, folder, `${EXECUTOR}/core`).map(oneWay),
      NO_TOOLS,
    ),
  ),
  forbidding('libs/ledger/{bills,money,categories}/**', {
    regex: '^(@nestjs/|mongoose|mongodb|#toolkit|#platform)|/apps/',
    message: 'This library needs no Nest and no MongoDB.',
  }),
  forbidding('libs/ledger/api/**', {
    regex: '.',
    allowTypeImports: true,
    message: 'The page compiles against these types.',
  }),
];

export default defineConfig(
  { ignores: ['**/dist', '.data', 'coverage', 'apps/web/src/api/schema.d.ts'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: [...tests, '**/*.config.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': ['error', { checksVoidReturn: { attributes: false } }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['examples/tickets/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(?!tallyline/toolkit$|node:|[.])|/(apps|libs|test)/',
              message: 'An example uses only what a developer outside this repository has.',
            },
          ],
        },
      ],
    },
  },
  {
    files: ['apps/gateway/**', 'libs/{toolkit,contracts,platform,language}/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^#ledger/|^[.].*/(ledger|executor/src)/',
              message: 'The runtime serves any toolset, so it imports nothing of the ledger.',
            },
          ],
        },
      ],
    },
  },
  gatewayImports,
  executorImports,
  { files: ['apps/web/src/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  { files: tests, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
