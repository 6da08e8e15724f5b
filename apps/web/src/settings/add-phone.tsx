import { useQuery } from '@tanstack/react-query';
import { RotateCw, TimerOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import { LinkToOpen } from '../session/link-to-open';
import { Button } from '../ui/button';
import { Empty, Loaded } from '../ui/states';
import { toast } from '../ui/toasts';
import { useWordsOf } from '../words/locale';
import { keysQuery } from './keys';
import { WORDS } from './words';

const WATCH_MS = 2000;

/** Shows a code until a device has used it, or it expires. */
export function AddPhone({ onDone }: { onDone(): void }): ReactNode {
  const { devices: t } = useWordsOf(WORDS);
  const pairing = useQuery({
    queryKey: ['pairing'],
    async queryFn() {
      const known = await queryClient.fetchQuery({ ...keysQuery, staleTime: 0 });
      return { ...(await bodyOf(api.POST('/v1/me/pairing'))), knownIds: known.map(({ id }) => id) };
    },
    // A new code ends the last, so only opening the dialog or asking makes one.
    staleTime: Infinity,
    gcTime: 0,
  });
  const { code, expiresInSeconds, knownIds } = pairing.data ?? {};
  const [expired, setExpired] = useState<string>();
  useEffect(() => {
    if (!expiresInSeconds) return;
    const timer = setTimeout(() => setExpired(code), expiresInSeconds * 1000);
    return () => clearTimeout(timer);
  }, [code, expiresInSeconds]);

  const keys = useQuery({ ...keysQuery, refetchInterval: code !== expired && WATCH_MS }).data;
  const added = knownIds && keys?.find(({ id, device }) => device && !knownIds.includes(id));
  useEffect(() => {
    if (!added) return;
    toast(t.added(added.name ?? t.unnamed(added.hint)));
    onDone();
  }, [added, onDone, t]);

  return (
    <Loaded query={pairing}>
      {(shown) =>
        shown.code === expired ? (
          <Empty icon={TimerOff} title={t.expired}>
            <Button icon={RotateCw} busy={pairing.isFetching} onClick={() => void pairing.refetch()}>
              {t.renew}
            </Button>
          </Empty>
        ) : (
          <LinkToOpen fragment={`#pair=${shown.code}`}>
            <p className="pairing-code">{shown.code}</p>
            <p className="muted small">{t.scan(shown.expiresInSeconds / 60)}</p>
          </LinkToOpen>
        )
      }
    </Loaded>
  );
}
