import { createContext, type ReactNode, use, useEffect, useMemo } from 'react';
import { en, type Words } from './en';
import { type Format, formatFor } from './format';
import { withoutLedger } from './without-ledger';
import { zh } from './zh';

const LocaleContext = createContext<{ language: 'zh' | 'en'; words: Words; format: Format } | null>(null);

export const isChinese = (locale: string): boolean => /^zh\b/i.test(locale);

interface Props {
  locale: string;
  timeZone?: string;
  hasLedger?: boolean;
  /** False where a provider further in decides the document's language. */
  active?: boolean;
  children: ReactNode;
}

/** Words are Chinese or English, as the gateway's are. Numbers and dates follow the whole locale. */
export function LocaleProvider({ locale, timeZone, hasLedger = false, active = true, children }: Props): ReactNode {
  const value = useMemo(() => {
    const language = isChinese(locale) ? ('zh' as const) : ('en' as const);
    return { language, words: (hasLedger ? { zh, en } : withoutLedger)[language], format: formatFor(locale, timeZone) };
  }, [locale, timeZone, hasLedger]);
  useEffect(() => {
    if (active) document.documentElement.lang = isChinese(locale) ? 'zh-CN' : 'en';
  }, [locale, active]);
  return <LocaleContext value={value}>{children}</LocaleContext>;
}

export const useWords = (): Words => use(LocaleContext)!.words;

/** A feature's own words. They are kept beside it, and so are loaded only with it. */
export const useWordsOf = <Own,>(words: { en: Own; zh: NoInfer<Own> }): Own => words[use(LocaleContext)!.language];

export const useFormat = (): Format => use(LocaleContext)!.format;
