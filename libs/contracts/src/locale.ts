export const isChinese = (locale: string): boolean => /^zh\b/i.test(locale);

/** Picks the wording for a user: Chinese for any `zh` locale, English for all others. */
export const inLanguage = (locale: string, chinese: string, english: string): string =>
  isChinese(locale) ? chinese : english;
