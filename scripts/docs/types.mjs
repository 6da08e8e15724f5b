import { readdirSync } from 'node:fs';
import ts from 'typescript';
import { code, table } from './markdown.mjs';

const sourcesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => /(?<!\.spec)\.ts$/.test(name))
    .map((name) => `${folder}/${name}`);

const files = ['libs/ledger/api/src', 'libs/contracts/src', 'libs/toolkit/src', 'libs/toolkit/src/declare']
  .flatMap(sourcesIn)
  .concat('libs/toolkit/src/postgres/sql.ts');

// Only names and comments are read, so no package is loaded, which would take several seconds.
const program = ts.createProgram(files, {
  module: ts.ModuleKind.Preserve,
  paths: { '#contracts': [`${process.cwd()}/libs/contracts/src/index.ts`] },
  lib: ['lib.es5.d.ts'],
  types: [],
  noResolve: true,
});

export const checker = program.getTypeChecker();

/** The interface of that name in a file under `folder`. */
export function typeNamed(folder, name) {
  const found = files
    .filter((file) => file.startsWith(folder))
    .flatMap((file) => program.getSourceFile(file).statements)
    .find((node) => ts.isInterfaceDeclaration(node) && node.name.text === name);
  if (!found) throw new Error(`There is no interface ${name} in ${folder}.`);
  return checker.getTypeAtLocation(found);
}

export const commentOf = (field) => ts.displayPartsToString(field?.getDocumentationComment(checker));

const nameOf = (field) => code(field.name + (field.flags & ts.SymbolFlags.Optional ? '?' : ''));

export const fieldsTable = (folder, name) =>
  table(
    ['Field', 'Meaning'],
    typeNamed(folder, name)
      .getProperties()
      .map((field) => [nameOf(field), commentOf(field)]),
  );
