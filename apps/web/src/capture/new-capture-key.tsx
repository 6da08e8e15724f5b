import './capture.css';
import { useMutation } from '@tanstack/react-query';
import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/query-client';
import { useBookId, useBooks } from '../books/books';
import { AddressAdvice, useAddress } from '../session/address';
import { keysQuery } from '../settings/keys';
import { Button } from '../ui/button';
import { Choice, Field, Segments } from '../ui/field';
import { Form } from '../ui/form';
import { toast, toastError } from '../ui/toasts';
import { useWords, useWordsOf } from '../words/locale';
import { WORDS } from './words';

type Kind = keyof typeof WORDS.en.kinds;

/** Makes a key, and shows once what to put where on the phone. */
export function NewCaptureKey({ onDone }: { onDone(): void }): ReactNode {
  const t = useWordsOf(WORDS);
  const { books: bookWords } = useWords();
  const books = useBooks().data?.filter(({ role }) => role !== 'viewer') ?? [];
  const shown = useBookId();
  const [kind, setKind] = useState<Kind>('shortcut');
  const [book, setBook] = useState((books.find(({ id }) => id === shown) ?? books[0])?.id);
  const making = useMutation({
    mutationFn: () => bodyOf(api.POST('/v1/me/keys', { body: { name: t.kinds[kind], scopes: ['add'] } })),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: keysQuery.queryKey }),
  });
  if (making.data) return <Recipe kind={kind} apiKey={making.data.apiKey} book={book} />;
  return (
    <Form writes={[making]} verb={t.make} onCancel={onDone} onSubmit={making.mutate}>
      <AddressAdvice />
      <Segments label={t.usedBy} value={kind} options={t.kinds} onChange={setKind} />
      {book && books.length > 1 && (
        <Field label={bookWords.book}>
          <Choice
            value={book}
            options={Object.fromEntries(books.map(({ id, name }) => [id, name]))}
            onChange={setBook}
          />
        </Field>
      )}
    </Form>
  );
}

function Recipe({ kind, apiKey, book }: { kind: Kind; apiKey: string; book?: string }): ReactNode {
  const t = useWordsOf(WORDS);
  // With the book named, a private payment cannot follow the user into a shared book that they switch to later.
  const address = `${useAddress()}v1/capture${book ? `?book=${book}` : ''}`;
  const bearer = `Bearer ${apiKey}`;
  return (
    <div className="stack">
      <ol className="recipe">
        {t.steps[kind].map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <Value label={t.address} value={address} />
      {kind === 'shortcut' ? (
        <Value label="Authorization" value={bearer} />
      ) : (
        <>
          <Value label={t.headers} value={JSON.stringify({ Authorization: bearer })} />
          <Value label={t.template} value={JSON.stringify({ text: '%text%', sentAt: '%sentStamp%' })} />
        </>
      )}
      <p className="muted small">{t.shownOnce}</p>
    </div>
  );
}

function Value({ label, value }: { label: string; value: string }): ReactNode {
  const t = useWordsOf(WORDS);
  return (
    <div className="copyable">
      <Field label={label}>
        <input readOnly value={value} onFocus={({ target }) => target.select()} />
      </Field>
      {/* Browsers keep the clipboard from a page on plain HTTP. */}
      {isSecureContext && (
        <Button
          icon={Copy}
          label={t.copy}
          onClick={() => navigator.clipboard.writeText(value).then(() => toast(t.copied), toastError)}
        />
      )}
    </div>
  );
}
