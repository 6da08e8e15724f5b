import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { store, useStore } from '../state/store';
import { useWords } from '../words/locale';
import { Button } from './button';
import { openDialogs } from './dialog';
import { errorInWords } from './states';
import { DOUBLE_TAP_MS, useHasLasted } from './use-has-lasted';

const SHOWN_MS = 8000;

interface Toast {
  text?: string;
  error?: unknown;
  onUndo?(): void;
  /** Takes up the rule that the change offers. */
  onMakeRule?(): void;
}

const current = store<Toast | null>(null);

export const toast = (text: string, actions?: Pick<Toast, 'onUndo' | 'onMakeRule'>): void =>
  current.set({ text, ...actions });

export const toastError = (error: unknown): void => current.set({ error });

export function Toasts(): ReactNode {
  const shown = useStore(current);
  // Outside an open dialog, a click on it would be a click on the backdrop.
  const host = useStore(openDialogs).at(-1) ?? document.body;
  return createPortal(<div role="status">{shown && <Shown toast={shown} />}</div>, host);
}

function Shown({ toast }: { toast: Toast }): ReactNode {
  const t = useWords();
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    if (isHeld) return;
    const timer = setTimeout(() => current.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast, isHeld]);
  // As the newest popover it shows above an open dialog.
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const popover = element.current!;
    // Its dialog may have just closed, and it is then drawn again outside.
    if (!popover.isConnected) return;
    popover.showPopover();
    return () => void (popover.isConnected && popover.hidePopover());
  }, [toast]);
  // It may appear under a finger that is about to tap again.
  const isSteady = useHasLasted(toast, DOUBLE_TAP_MS);
  const action = (label: string, act?: () => void): ReactNode =>
    act && (
      <Button
        kind="quiet"
        small
        aria-disabled={!isSteady || undefined}
        onClick={() => {
          if (!isSteady) return;
          current.set(null);
          act();
        }}
      >
        {label}
      </Button>
    );
  return (
    <div
      ref={element}
      popover="manual"
      className={toast.error ? 'toast error' : 'toast'}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <span>{toast.text ?? errorInWords(toast.error, t)}</span>
      <div>
        {action(t.undo, toast.onUndo)}
        {action(t.rules.make, toast.onMakeRule)}
      </div>
      <Button kind="quiet" small icon={X} label={t.close} onClick={() => current.set(null)} />
    </div>
  );
}
