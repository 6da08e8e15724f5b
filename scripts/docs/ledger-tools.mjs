import { relative } from 'node:path';
import { ledgerToolset } from '../../dist/apps/executor/src/ledger-toolset.js';
import { collectTools } from '../../dist/libs/toolkit/src/declare/collect-tools.js';
import { declarationsOf } from '../../dist/libs/toolkit/src/declare/decorators.js';
import { code, paragraphs, table } from './markdown.mjs';
import { valuesOf } from './schema.mjs';
import { checker, commentOf, typeNamed } from './types.mjs';

/** The page's introduction has these. */
const COMMON_FIELDS = ['success', 'message', 'book', 'changeId'];

const providersOf = (module) => [
  ...['providers', 'controllers'].flatMap((kind) => Reflect.getMetadata(kind, module) ?? []),
  ...(Reflect.getMetadata('imports', module) ?? []).flatMap(providersOf),
];

// The declarations are read from the classes, since making the providers would need a database.
const providers = new Set(ledgerToolset.imports.flatMap(providersOf));
const declarations = [...providers].flatMap((provider) => declarationsOf(provider.prototype));
const { tools } = collectTools(declarations.map((declaration) => ({ ...declaration, invoke() {} })));

const typesByTool = typeNamed('libs/ledger/api', 'LedgerTools');

function sectionOf({ entry, input }) {
  const [args, result] = checker.getTypeArguments(checker.getTypeOfSymbol(typesByTool.getProperty(entry.name)));
  const { properties = {}, required = [] } = input.parameters;
  const rows = Object.entries(properties)
    .filter(([name]) => name !== 'book')
    .map(([name, schema]) => [
      code(name) + (required.includes(name) ? ' (required)' : ''),
      valuesOf(schema),
      commentOf(args.getProperty(name)) || schema.description,
    ]);
  const fields = result.getProperties().filter(({ name }) => !COMMON_FIELDS.includes(name));
  const links = fields.map(({ name, declarations: [declaration] }) => {
    const file = relative('docs/reference', declaration.getSourceFile().fileName);
    return `[${code(name)}](${file})`;
  });
  const kind = `A ${entry.effect}${entry.offered ? '' : ', for direct calls only'}.`;
  return [
    `## ${entry.name}`,
    `${kind} ${entry.description}`,
    table(['Argument', 'Values', 'Meaning'], rows),
    links.length > 0 && `The result may have ${links.join(', ')}.`,
  ];
}

export const ledgerTools = paragraphs([...tools.keys()].sort().map((name) => sectionOf(tools.get(name))));
