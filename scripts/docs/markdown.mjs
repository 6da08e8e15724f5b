export const code = (text) => `\`${text}\``;

const cell = (text = '') => text.replace(/\s*\n\s*/g, ' ').replaceAll('|', '\\|');

/** A column that no row fills is left out. */
export function table(headings, rows) {
  const filled = headings.map((_, column) => column).filter((column) => rows.some((row) => row[column]));
  const line = (row) => `| ${filled.map((column) => cell(row[column])).join(' | ')} |`;
  return rows.length ? [headings, headings.map(() => '-'), ...rows].map(line).join('\n') : '';
}

export const paragraphs = (...parts) => parts.flat(Infinity).filter(Boolean).join('\n\n');

export const sentence = (text) => text && text[0].toUpperCase() + text.slice(1).replace(/(?<![.?。])$/, '.');
