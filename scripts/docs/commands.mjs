import { createProgram } from '../../dist/apps/cli/src/program.js';
import { code, paragraphs, sentence, table } from './markdown.mjs';

function sectionsOf(command, path) {
  if (command.commands.length) return command.commands.map((each) => sectionsOf(each, [...path, each.name()]));
  const help = command.createHelp();
  const usage = ['tallyline', ...path, command.usage().replace('[options]', '').trim()].join(' ').trim();
  const rows = [
    ...help.visibleArguments(command).map((each) => [each.name(), help.argumentDescription(each)]),
    ...command.options.map((each) => [each.flags, help.optionDescription(each)]),
  ];
  const options = rows.filter(([, meaning]) => meaning).map(([name, meaning]) => [code(name), sentence(meaning)]);
  return [
    `## ${path.join(' ')}`,
    `${code(usage)}: ${sentence(command.description())}`,
    table(['Takes', 'Meaning'], options),
  ];
}

export const commands = paragraphs(sectionsOf(createProgram(), []));
