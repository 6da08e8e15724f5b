import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import type { ProfileChange } from '../api/types';
import { refreshLedger } from '../books/books';
import { useHasLedger } from '../session/has-ledger';
import { meQuery, useKeyWrites, useMe } from '../session/me';
import { remember } from '../session/remembered';
import { useStore } from '../state/store';
import { CurrencySelect, Segments } from '../ui/field';
import { toast, toastError } from '../ui/toasts';
import { isChinese, useWords } from '../words/locale';
import { themeChoice } from './theme';
import { namedZones } from './zones';

export function Preferences(): ReactNode {
  const { settings: t } = useWords();
  const keyWrites = useKeyWrites();
  const hasLedger = useHasLedger();
  const theme = useStore(themeChoice);
  const update = useMutation({
    // Arrow keys can make several changes in a moment, and the last must land last.
    scope: { id: 'profile' },
    mutationFn: (body: ProfileChange) => bodyOf(api.PATCH('/v1/me', { body })),
    onSuccess(changed, { locale }) {
      queryClient.setQueryData(meQuery.queryKey, remember('me', changed));
      // A new language shows itself.
      if (!locale) toast(t.saved);
      void refreshLedger();
    },
    onError: toastError,
  });
  const me = { ...useMe(), ...(update.isPending && update.variables) };
  const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = useMemo(
    () => namedZones([me.timeZone, deviceZone, 'UTC', ...Intl.supportedValuesOf('timeZone')], me.locale),
    [me.timeZone, me.locale, deviceZone],
  );
  return (
    <section className="card preferences">
      {keyWrites && (
        <div>
          <strong>{t.language}</strong>
          <Segments
            label={t.language}
            value={isChinese(me.locale) ? 'zh' : 'en'}
            options={{ zh: '中文', en: 'English' }}
            onChange={(language) => update.mutate({ locale: localeFor(language) })}
          />
        </div>
      )}
      <div>
        <strong>{t.theme}</strong>
        <Segments label={t.theme} value={theme} options={t.themes} onChange={themeChoice.set} />
      </div>
      {keyWrites && (
        <>
          <label>
            <span>
              <strong>{t.timeZone}</strong>
              <span className="muted small">{t.timeZoneHint}</span>
            </span>
            <select value={me.timeZone} onChange={(event) => update.mutate({ timeZone: event.target.value })}>
              {zones.map(([zone, name]) => (
                <option key={zone} value={zone}>
                  {name + (zone === deviceZone ? t.thisDevice : '')}
                </option>
              ))}
            </select>
          </label>
          {hasLedger && (
            <label>
              <span>
                <strong>{t.currency}</strong>
                <span className="muted small">{t.currencyHint}</span>
              </span>
              <CurrencySelect value={me.currency} onChange={(currency) => update.mutate({ currency })} />
            </label>
          )}
        </>
      )}
    </section>
  );
}

/** The browser's own region where it has one for the language, so that en-GB keeps its dates. */
function localeFor(language: 'zh' | 'en'): string {
  return navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? { zh: 'zh-CN', en: 'en-US' }[language];
}
