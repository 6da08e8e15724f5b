/** Text from a model or a user must not move the cursor or retitle the window. Line breaks and tabs stay. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');
