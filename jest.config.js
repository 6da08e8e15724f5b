import { availableParallelism } from 'node:os';

const swc = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
  module: { type: 'commonjs' },
};

// Jest runs CommonJS, so the packages that ship only as ES modules are compiled with our own code.
const esmOnly = ['@nestjs', 'country-to-currency', 'dinero.js', 'jose', 'stemmer'];

const support = (file) => `<rootDir>/test/support/jest/${file}`;

const common = {
  testEnvironment: 'node',
  transform: { '\\.[jt]s$': ['@swc/jest', swc] },
  transformIgnorePatterns: [`/node_modules/(?!(${esmOnly.join('|')})/)`],
  moduleNameMapper: {
    '^#((?:ledger/)?[a-z-]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^#([a-z-]+)/([a-z-]+)$': '<rootDir>/libs/$1/src/$2.ts',
    '^tallyline/toolkit$': '<rootDir>/libs/toolkit/src/index.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.data'],
  setupFiles: [support('forget-settings.ts')],
  setupFilesAfterEnv: [support('slow.ts')],
};

const withServers = { ...common, globalTeardown: support('stop.mjs') };

const withStores = {
  ...withServers,
  globalSetup: support('start-stores.mjs'),
  setupFiles: [...common.setupFiles, support('use-stores.ts')],
};

// Jest runs a project's global set-up only when one of its tests is selected.
export default {
  // Jest's default of one worker on two cores leaves the machine idle, and more than one a core starves the stacks.
  maxWorkers: Math.min(availableParallelism(), 8),
  // On a busy machine a worker that holds nothing open takes longer to exit than the half second that Jest allows.
  workerGracefulExitTimeout: 10_000,
  projects: [
    {
      ...common,
      displayName: 'unit',
      testMatch: ['<rootDir>/{apps,libs,examples,test/docs}/**/*.spec.ts'],
      testPathIgnorePatterns: ['/node_modules/', '\\.int\\.spec\\.ts$'],
    },
    { ...withStores, displayName: 'stores', testMatch: ['<rootDir>/{apps,libs,examples}/**/*.int.spec.ts'] },
    {
      ...withServers,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/e2e/**/*.spec.ts'],
      globalSetup: support('start-stack.mjs'),
    },
    { ...withStores, displayName: 'stacks', testMatch: ['<rootDir>/test/stacks/**/*.spec.ts'] },
    { ...withStores, displayName: 'faults', testMatch: ['<rootDir>/test/faults/**/*.spec.ts'] },
    {
      ...withServers,
      displayName: 'browser',
      testMatch: ['<rootDir>/test/browser/**/*.spec.ts'],
      globalSetup: support('start-stack.mjs'),
    },
  ],
};
