import './link-to-open.css';
import { Copy, Share2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { toast, toastError } from '../ui/toasts';
import { useWordsOf } from '../words/locale';
import { AddressAdvice, useAddress } from './address';
import { WORDS } from './words';

const QrCode = lazy(async () => ({ default: (await import('qrcode.react')).QRCodeSVG }));

/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** A link into this page for another device, to scan or to send. `children` say what it is good for. */
export function LinkToOpen({ fragment, children }: { fragment: string; children: ReactNode }): ReactNode {
  const t = useWordsOf(WORDS);
  const link = useAddress() + fragment;
  const field = useRef<HTMLInputElement>(null);
  // Scrolling to it would hide the advice and the code.
  useEffect(() => field.current!.focus({ preventScroll: true }), []);
  return (
    <div className="stack">
      <AddressAdvice />
      <div className="qr-code">
        <Suspense>
          <QrCode value={link} level="M" marginSize={QUIET_ZONE} title={t.qrCode} />
        </Suspense>
      </div>
      {children}
      <Field label={t.link}>
        <input ref={field} readOnly value={link} onFocus={({ target }) => target.select()} />
      </Field>
      {/* Browsers keep both from a page on plain HTTP. */}
      {isSecureContext && (
        <div className="actions end">
          {'share' in navigator && (
            // It rejects when the user closes the sheet.
            <Button icon={Share2} onClick={() => navigator.share({ url: link }).catch(() => undefined)}>
              {t.share}
            </Button>
          )}
          <Button
            kind="primary"
            icon={Copy}
            onClick={() => navigator.clipboard.writeText(link).then(() => toast(t.copied), toastError)}
          >
            {t.copy}
          </Button>
        </div>
      )}
    </div>
  );
}
