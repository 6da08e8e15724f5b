/** What users have typed stands in quotation marks, and is never touched. */
const QUOTED = /("[^"]*"|“[^”]*”)/;
const ID = / ?\b[0-9a-f]{16,32}\b/g;
const QUOTED_ID = / ?["“][0-9a-f]{16,32}["”]/g;
/** An argument's name or path, such as `splits.1.accountAmount`. */
const NAME = String.raw`[a-z][A-Za-z]*(?:\.\d+(?:\.[A-Za-z]+)?)?`;
const ASIDE = new RegExp(String.raw` ?[(（](${NAME})[)）]|^(${NAME})(?:: |：)`, 'g');
const ANYWHERE = new RegExp(String.raw`\b${NAME}\b`, 'g');

/**
 * A tool's refusal as a form's user should read it. The tool names arguments and ids, so that a program or a model can
 * mend its call. Here an id or an aside such as "(account)" is left out, and an argument goes by its field's label.
 */
export function inPlainWords(message: string, labels: Record<string, string>): string {
  const labelOf = (name: string): string | undefined => {
    const last = name.split('.').findLast((part) => !/^\d/.test(part))!;
    return Object.hasOwn(labels, last) ? labels[last] : undefined;
  };
  const isChinese = /\p{sc=Han}/u.test(
    message
      .split(QUOTED)
      .filter((_, at) => at % 2 === 0)
      .join(),
  );
  // In English, a name such as "amount" is a plain word already.
  const isJargon = (name: string): boolean => isChinese || /[A-Z.]/.test(name);
  const plain = (text: string): string =>
    text
      .replace(ID, '')
      .replace(ASIDE, (aside, named?: string, leading?: string) => (labelOf(named ?? leading!) ? '' : aside))
      .replace(ANYWHERE, (name) => (isJargon(name) && labelOf(name) ? `“${labelOf(name)}”` : name))
      .replace(isChinese ? / ?(“[^”]*”) ?/g : /$^/, '$1');
  return message
    .replace(QUOTED_ID, '')
    .split(QUOTED)
    .map((part, at) => (at % 2 === 0 ? plain(part) : part))
    .join('');
}
