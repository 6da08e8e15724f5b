import { X } from 'lucide-react';
import { type ReactNode, use, useId, useLayoutEffect, useRef, useState } from 'react';
import { InBook, useBookId } from '../books/books';
import { store } from '../state/store';
import { useWords } from '../words/locale';
import { Button } from './button';

/** The last one is on top, and all outside it is out of reach. */
export const openDialogs = store<HTMLDialogElement[]>([]);

interface Props {
  title: string;
  onClose(): void;
  children: ReactNode;
}

/**
 * Open while it is rendered. The browser keeps the focus inside, and closes it on Escape. A tap
 * outside closes it only until its form is touched, since that tap is often meant to put a phone's keyboard away.
 */
export function Dialog({ title, onClose, children }: Props): ReactNode {
  const t = useWords();
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // Another tab may choose another book meanwhile, and the dialog would hide that.
  const book = useBookId();
  const [openedIn, setOpenedIn] = useState(book);
  // It may have opened before the books were read.
  if (!openedIn && book) setOpenedIn(book);
  const [isTouched, setTouched] = useState(false);
  const around = use(InBook);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-first]')?.focus();
    openDialogs.set([...openDialogs.get(), dialog]);
    return () => {
      openDialogs.set(openDialogs.get().filter((other) => other !== dialog));
      // Closing it before it is removed hands the focus back.
      dialog.close();
    };
  }, []);
  return (
    <dialog
      ref={ref}
      closedby={isTouched ? 'closerequest' : 'any'}
      onInput={() => setTouched(true)}
      onClick={({ target }) => (target as Element).closest('form') && setTouched(true)}
      aria-labelledby={titleId}
      onClose={({ target }) => target === ref.current && !ref.current.open && onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <Button kind="quiet" icon={X} label={t.close} onClick={onClose} />
      </header>
      <InBook value={openedIn ?? around}>{children}</InBook>
    </dialog>
  );
}
