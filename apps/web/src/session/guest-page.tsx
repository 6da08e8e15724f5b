import './sign-in.css';
import { Languages } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Brand } from '../ui/brand';
import { Button } from '../ui/button';
import { useWords } from '../words/locale';
import { guardHistory } from './own-history';

interface Props {
  onLocale(locale: string): void;
  onSubmit(): void;
  children: ReactNode;
}

/** The one form that someone sees before they have a key. */
export function GuestPage({ onLocale, onSubmit, children }: Props): ReactNode {
  const { signIn: t } = useWords();
  useEffect(() => guardHistory(null), []);
  return (
    <main className="sign-in">
      <header>
        <Brand />
        <Button kind="quiet" icon={Languages} onClick={() => onLocale(t.otherLocale)}>
          {t.otherLanguage}
        </Button>
      </header>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
      </form>
    </main>
  );
}
