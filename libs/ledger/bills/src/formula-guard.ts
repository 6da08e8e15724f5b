/** Text that a spreadsheet would run, and text that already begins with the guard, so that guarding can be reversed. */
const NEEDS_GUARD = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n'])/;

/** Keeps a CSV cell from becoming a formula, with the apostrophe that spreadsheets take for "this is text". */
export const guard = (text: string): string => (NEEDS_GUARD.test(text) ? `'${text}` : text);

export const unguard = (text: string): string =>
  text.startsWith("'") && NEEDS_GUARD.test(text.slice(1)) ? text.slice(1) : text;
