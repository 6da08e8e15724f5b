import type { ReviewAnswer, TypeReview } from '#ledger/api';
import { type ReactNode, useState } from 'react';
import { useAccounts } from '../entries/queries';
import { Dialog } from '../ui/dialog';
import { Choice, Field, NameSelect, Segments } from '../ui/field';
import { Form } from '../ui/form';
import { useWords } from '../words/locale';
import { Sides } from './sides';

interface Props {
  review: TypeReview;
  onAnswer(answer: ReviewAnswer): void;
  onClose(): void;
}

/** Asks for a transfer's other side: an account to add, one of the book's, or none. */
export function OtherSideDialog({ review: { id, side, newAccount }, onAnswer, onClose }: Props): ReactNode {
  const t = useWords();
  const others = useAccounts().filter(({ name, currency }) => name !== side.account && currency === side.currency);
  const [way, setWay] = useState<keyof typeof t.reviews.otherSides>('add');
  const [added, setAdded] = useState(newAccount!);
  const [known, setKnown] = useState('');
  const title = side.isIncoming ? t.reviews.whereFrom : t.reviews.whereTo;
  const submit = (): void => {
    const other = { add: { account: added.name.trim(), accountKind: added.kind }, known: { account: known }, none: {} };
    onAnswer({ id, answer: 'transfer', ...other[way] });
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form writes={[]} onSubmit={submit} onCancel={onClose}>
        <Sides sides={[side]} />
        <Segments label={title} value={way} options={t.reviews.otherSides} onChange={setWay} />
        {way === 'add' && (
          <div className="pair">
            <Field label={t.name}>
              <input
                required
                pattern=".*\S.*"
                maxLength={40}
                value={added.name}
                onChange={({ target }) => setAdded({ ...added, name: target.value })}
              />
            </Field>
            <Field label={t.accounts.kind}>
              <Choice value={added.kind} options={t.accounts.kinds} onChange={(kind) => setAdded({ ...added, kind })} />
            </Field>
          </div>
        )}
        {way === 'known' && (
          <Field label={t.item.account}>
            <NameSelect required names={others.map(({ name }) => name)} value={known} onChange={setKnown} />
          </Field>
        )}
        {way === 'none' && <p className="muted small">{t.reviews.aboutNoSide}</p>}
      </Form>
    </Dialog>
  );
}
