import './quick-entry.css';
import { BookLock, SlidersHorizontal } from 'lucide-react';
import { type FormEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useBook, useBookId } from '../books/books';
import { hueOf, inHue } from '../entries/category-look';
import { draftOf, type EntryDraft } from '../entries/entry-draft';
import { formOf } from '../entries/entry-form';
import { ItemDialog } from '../entries/item-dialog';
import { useCategories } from '../entries/queries';
import { useFormSetting } from '../entries/use-entry-form';
import { enqueue } from '../outbox/courier';
import { useViewNames } from '../shell/words';
import { Button } from '../ui/button';
import { DayInput, NameSelect, Segments } from '../ui/field';
import { Empty } from '../ui/states';
import { useFormat, useWords, useWordsOf } from '../words/locale';
import { CategoryGrid } from './category-grid';
import { Keypad } from './keypad';
import { MAX_TYPED, press, totalOf } from './keypad-text';
import { type Recent, useRecents } from './recents';
import { WORDS } from './words';

export function QuickEntryView(): ReactNode {
  const t = useWordsOf(WORDS);
  const book = useBookId();
  // Categories and accounts belong to one book, so a switch starts afresh.
  return useBook().canWrite ? <QuickEntry key={book} /> : <Empty icon={BookLock} title={t.readOnly} />;
}

const decimalsOf = (currency: string): number =>
  new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2;

function QuickEntry(): ReactNode {
  const t = useWordsOf(WORDS);
  const { item, types } = useWords();
  const views = useViewNames();
  const format = useFormat();
  const book = useBookId();
  const setting = useFormSetting(true);
  const categories = useCategories();
  const recents = useRecents().filter(({ category }) => categories.includes(category));
  const [draft, setDraft] = useState(() => draftOf());
  const [day, setDay] = useState<string>();
  /** A recent entry's amount gives way to the first digit, as a calculator's result does. */
  const [isSuggested, setSuggested] = useState(false);
  const [showsForm, setShowsForm] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (matchMedia('(pointer: fine)').matches) field.current!.focus();
  }, []);

  const { currency } = formOf(draft, setting);
  const total = totalOf(draft.amount, currency);
  const form = formOf({ ...draft, amount: String(total ?? '') }, setting);
  const date = day ?? format.today();
  const accounts = setting.accounts.filter(({ kind }) => kind !== 'person').map(({ name }) => name);

  const change = (fields: Partial<EntryDraft>): void => setDraft({ ...draft, ...fields });
  const type = (amount: string): void => {
    change({ amount });
    setSuggested(false);
  };
  const repeat = (recent: Recent): void => {
    const entry = draftOf({ ...recent, account: accounts.find((name) => name === recent.account) });
    const keepsAmount = draft.amount !== '' && !isSuggested;
    setDraft(keepsAmount ? { ...entry, amount: draft.amount } : entry);
    setSuggested(!keepsAmount);
  };
  const clear = (): void => {
    setDraft(draftOf());
    setDay(undefined);
    setSuggested(false);
  };
  // The outbox takes it at once, so the next entry need not wait for the network. It also keeps one that is refused.
  const save = (event: FormEvent): void => {
    event.preventDefault();
    if (!form.isComplete) return;
    enqueue({ kind: 'call', name: 'create_item', args: { book, ...form.args, date: day ?? format.today() } });
    clear();
  };
  return (
    <>
      <form className="quick-entry" aria-label={views.add} onSubmit={save}>
        <header className="spread">
          <h1 className="unseen">{views.add}</h1>
          <Segments
            label={item.type}
            value={draft.type}
            options={{ expense: types.expense, income: types.income } as typeof types}
            onChange={(chosen) => change({ type: chosen, category: '' })}
          />
          <Button kind="quiet" small icon={SlidersHorizontal} onClick={() => setShowsForm(true)}>
            {t.fullForm}
          </Button>
        </header>
        {recents.length > 0 && (
          <div className="recents" role="group" aria-label={t.recent}>
            {recents.map((recent) => (
              <button
                key={JSON.stringify([recent.type, recent.title, recent.category])}
                type="button"
                style={inHue(hueOf(recent.category))}
                onClick={() => repeat(recent)}
              >
                <bdi className="clip">{recent.title}</bdi>
                <span className="muted figure">{format.money(recent.amount, recent.currency)}</span>
              </button>
            ))}
          </div>
        )}
        <CategoryGrid type={draft.type} value={draft.category} onChange={(category) => change({ category })} />
        <div className="quick-panel">
          <label className={`quick-amount ${draft.type}`}>
            <output className="muted small figure">
              {total && draft.amount.includes('+') ? `= ${format.money(total, currency)}` : currency}
            </output>
            <input
              ref={field}
              // The keypad takes the place of a phone's keyboard.
              inputMode="none"
              autoComplete="off"
              aria-label={item.amount}
              placeholder="0"
              maxLength={MAX_TYPED}
              value={draft.amount}
              onChange={({ target }) => type(target.value)}
            />
          </label>
          <div className="quick-details">
            <input
              dir="auto"
              aria-label={item.title}
              placeholder={draft.category || item.title}
              value={draft.title}
              onChange={({ target }) => change({ title: target.value })}
            />
            {accounts.length > 0 && (
              <NameSelect
                aria-label={item.account}
                names={accounts}
                none={form.byDefault ? undefined : t.noAccount}
                value={form.own.account ?? ''}
                onChange={(account) => change({ account, currency: undefined })}
              />
            )}
            <label className="quick-day">
              {date === format.today() ? t.today : format.day(date)}
              <DayInput
                aria-label={item.date}
                value={date}
                onChange={(chosen) => setDay(chosen || undefined)}
                onClick={({ currentTarget }) => currentTarget.showPicker?.()}
              />
            </label>
          </div>
          <Keypad
            maySave={form.isComplete}
            onPress={(key) => type(press(isSuggested && key !== '+' ? '' : draft.amount, key, decimalsOf(currency)))}
          />
        </div>
      </form>
      {showsForm && (
        <ItemDialog
          draft={{ ...form.args, amount: total ?? undefined, title: draft.title, currency: draft.currency, date }}
          onSaved={clear}
          onDone={() => setShowsForm(false)}
        />
      )}
    </>
  );
}
