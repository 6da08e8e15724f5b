/** Of a category, an account, a tag or a book. */
export const MAX_NAME_LENGTH = 40;

export const tidyName = (name: string): string => name.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** Case, width and spacing do not tell names apart. */
export const fold = (name: string): string => tidyName(name.normalize('NFKC')).toLowerCase().replaceAll(' and ', ' & ');

export const sameName = (a: string, b: string): boolean => fold(a) === fold(b);

export const allDifferent = (names: string[]): boolean => new Set(names.map(fold)).size === names.length;
