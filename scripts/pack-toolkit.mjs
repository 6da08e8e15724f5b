// Packs the built toolkit as the package tallyline-toolkit, and prints the file's path. Usage: pack-toolkit.mjs [FOLDER]
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformSync } from '@swc/core';
import ts from 'typescript';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const LIBS = 'dist/libs';
const ENTRY = 'toolkit/src/index';
/** What its README, docs/tools.md, leads on to. */
const PAGES = ['tools-reference', 'databases', 'external-tools', 'guiding', 'testing', 'reference/toolkit'];
const NEST = '^11.0.0 || ^12.0.0';

/** The app's own copies must be used: of Nest for its container, and of the drivers for their transactions. */
const PEERS = {
  '@nestjs/common': NEST,
  '@nestjs/core': NEST,
  '@nestjs/microservices': NEST,
  mongoose: '^8.10.0 || ^9.0.0',
  'reflect-metadata': '^0.2.0',
  rxjs: '^7.1.0',
};
/** Only for PostgreSQL, and for exporting spans from a process of its own. */
const OPTIONAL_PEERS = {
  pg: '^8.11.0',
  '@types/pg': '^8.11.0',
  '@opentelemetry/exporter-trace-otlp-http': '>=0.200.0',
  '@opentelemetry/resources': '^2.0.0',
  '@opentelemetry/sdk-trace-node': '^2.0.0',
};
/** Wider than this project's own versions, so that npm can use the copy that an app has already. */
const RANGES = { '@nestjs/mongoose': NEST, 'class-validator': '^0.14.1 || ^0.15.0' };

/** The toolkit uses it only inside, and its package also holds sources and older versions. The part in use is copied in. */
const BUNDLED = 'zod';

const project = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const staging = mkdtempSync(join(tmpdir(), 'tallyline-toolkit-'));
const packages = new Set();

function write(path, text) {
  mkdirSync(dirname(join(staging, path)), { recursive: true });
  writeFileSync(join(staging, path), text);
}

/** The modules that a file imports or exports from. */
function importsOf(path, text) {
  const names = [];
  const visit = (node) => {
    const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
    const literal =
      node.moduleSpecifier ?? (isDynamic ? node.arguments[0] : ts.isImportTypeNode(node) && node.argument.literal);
    if (literal) names.push(literal.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
  return names;
}

/** Where an import leads within the package. Undefined for a dependency. */
function targetOf(name, folder) {
  if (name === BUNDLED) return `${BUNDLED}/index.js`;
  if (name.startsWith('#')) return posix.relative(LIBS, project.imports[name]);
  return name.startsWith('.') ? posix.join(folder, name) : undefined;
}

/** Reads a built file. Its `#` imports become relative, which every tool and every setting of TypeScript can resolve. */
function read(path, onModule) {
  const source = join(ROOT, path.startsWith(`${BUNDLED}/`) ? 'node_modules' : LIBS, path);
  const folder = posix.dirname(path);
  let text = readFileSync(source, 'utf8').replace(/^\/\/# sourceMappingURL=.*/m, '');
  for (const name of importsOf(path, text)) {
    const target = targetOf(name, folder);
    if (target) onModule(target.replace(/\.js$/, ''));
    else if (!isBuiltin(name)) packages.add(/^(@[^/]+\/)?[^/]+/.exec(name)[0]);
    if (!target || name.startsWith('.')) continue;
    text = text.replaceAll(
      new RegExp(`(from |import[ (])(['"])${name}\\2`, 'g'),
      `$1'./${posix.relative(folder, target)}'`,
    );
  }
  return text;
}

/** Copies what the entry reaches, and nothing else. The CommonJS copy is for apps whose Jest cannot load ES modules. */
function copyModules() {
  const modules = new Set([ENTRY]);
  for (const module of modules) {
    const [code, types] = ['js', 'd.ts'].map((ending) => read(`${module}.${ending}`, (found) => modules.add(found)));
    const options = { swcrc: false, jsc: { target: 'es2022' }, module: { type: 'commonjs' } };
    write(`esm/${module}.js`, code);
    write(`cjs/${module}.js`, transformSync(code, options).code);
    for (const format of ['esm', 'cjs']) write(`${format}/${module}.d.ts`, types);
  }
  write('cjs/package.json', '{ "type": "commonjs" }\n');
}

function manifest() {
  const peerDependencies = { ...PEERS, ...OPTIONAL_PEERS };
  const rangeOf = (name) => {
    if (!project.dependencies[name])
      throw new Error(`The toolkit imports ${name}, which is not among the dependencies.`);
    return RANGES[name] ?? `^${project.dependencies[name]}`;
  };
  const own = [...packages].filter((name) => !peerDependencies[name]).sort();
  const { version, license, type, engines } = project;
  return {
    name: 'tallyline-toolkit',
    description: 'Gives a language model your own functions through a Tallyline gateway, each action exactly once.',
    ...{ version, license, type, engines },
    main: `./cjs/${ENTRY}.js`,
    types: `./cjs/${ENTRY}.d.ts`,
    exports: { '.': { import: `./esm/${ENTRY}.js`, require: `./cjs/${ENTRY}.js` }, './package.json': './package.json' },
    dependencies: Object.fromEntries(own.map((name) => [name, rangeOf(name)])),
    peerDependencies,
    peerDependenciesMeta: Object.fromEntries(Object.keys(OPTIONAL_PEERS).map((name) => [name, { optional: true }])),
  };
}

try {
  copyModules();
  write('package.json', `${JSON.stringify(manifest(), null, 2)}\n`);
  copyFileSync(join(ROOT, 'LICENSE'), join(staging, 'LICENSE'));
  copyFileSync(join(ROOT, 'node_modules', BUNDLED, 'LICENSE'), join(staging, `LICENSE-${BUNDLED}`));
  copyFileSync(join(ROOT, 'docs/tools.md'), join(staging, 'README.md'));
  for (const page of PAGES) write(`${page}.md`, readFileSync(join(ROOT, `docs/${page}.md`), 'utf8'));
  const destination = resolve(process.argv[2] ?? ROOT);
  mkdirSync(destination, { recursive: true });
  const options = { cwd: staging, encoding: 'utf8', shell: process.platform === 'win32' };
  console.log(
    join(destination, execFileSync('npm', ['pack', '--silent', '--pack-destination', destination], options).trim()),
  );
} finally {
  rmSync(staging, { recursive: true, force: true });
}
