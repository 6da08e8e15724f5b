import type { ReactNode } from 'react';
import { Note } from '../ui/states';
import { useWordsOf } from '../words/locale';
import { useMe } from './me';
import { WORDS } from './words';

const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

/** Where another device reaches this page. It ends in a slash. */
export const useAddress = (): string => useMe().publicUrl ?? new URL('.', location.href).href;

/** Says what to do where no other device could. */
export function AddressAdvice(): ReactNode {
  const t = useWordsOf(WORDS);
  const { hostname, port } = new URL(useAddress());
  if (!LOOPBACK.test(hostname)) return null;
  return (
    <Note tone="warning">
      <div className="stack">
        <p>{t.loopback}</p>
        <code>tailscale serve --bg {port || 80}</code>
        <p>{t.beyond}</p>
      </div>
    </Note>
  );
}
