import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, bodyOf } from '../api/client';
import { Note } from '../ui/states';
import { useFormat, useWordsOf } from '../words/locale';
import { WORDS } from './words';

const FOLLOW_MS = 15_000;

/** Only where `npm start` makes them. An operator's own are not known here. */
export function Backups(): ReactNode {
  const { backups: t } = useWordsOf(WORDS);
  const format = useFormat();
  const { data } = useQuery({
    queryKey: ['backup'],
    queryFn: () => bodyOf(api.GET('/v1/backup')),
    refetchInterval: ({ state }) => state.data?.daily !== false && FOLLOW_MS,
  });
  if (!data?.daily) return null;
  const { madeAt, failedAt, cause, keep, folder } = data;
  return (
    <section className="card backups" aria-label={t.title}>
      <header>
        <h2>{t.title}</h2>
      </header>
      {failedAt && (
        <Note tone="error">
          {t.failed(format.time(failedAt))} {cause}
        </Note>
      )}
      <p>{madeAt ? t.last(format.time(madeAt)) : t.none}</p>
      <p className="muted small">
        {keep && t.about(keep)} {folder && t.choose}
      </p>
      {folder && <code>{folder}</code>}
    </section>
  );
}
