import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CategoryIcon } from '../entries/category-look';
import { useCategories, useWrite } from '../entries/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Segments } from '../ui/field';
import { ErrorNote } from '../ui/states';
import { useWords } from '../words/locale';

export function Categories(): ReactNode {
  const { categories: t } = useWords();
  const names = useCategories();
  const [editing, setEditing] = useState<{ name?: string }>();
  const close = (): void => setEditing(undefined);
  return (
    <section className="card">
      <header>
        <h2>{t.title}</h2>
        <Button kind="quiet" small icon={Plus} onClick={() => setEditing({})}>
          {t.add}
        </Button>
      </header>
      <div className="category-list">
        {names.map((name) => (
          <button key={name} onClick={() => setEditing({ name })}>
            <CategoryIcon category={name} />
            <span className="clip">{name}</span>
          </button>
        ))}
      </div>
      {editing && (
        <Dialog title={editing.name ?? t.add} onClose={close}>
          <CategoryForm name={editing.name} others={names.filter((name) => name !== editing.name)} onDone={close} />
        </Dialog>
      )}
    </section>
  );
}

function CategoryForm({ name, others, onDone }: { name?: string; others: string[]; onDone(): void }): ReactNode {
  const t = useWords();
  const [action, setAction] = useState<'rename' | 'merge'>('rename');
  const [typed, setTyped] = useState(name ?? '');
  const [into, setInto] = useState('');
  const write = useWrite('edit_category', onDone);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        write.mutate(name ? { action, name, to: action === 'merge' ? into : typed } : { action: 'add', name: typed });
      }}
    >
      {name && <Segments label={t.edit} value={action} options={t.categories.actions} onChange={setAction} />}
      {action === 'merge' ? (
        <Field label={t.categories.mergeInto}>
          <select required value={into} onChange={(event) => setInto(event.target.value)}>
            {['', ...others].map((other) => (
              <option key={other}>{other}</option>
            ))}
          </select>
        </Field>
      ) : (
        <Field label={t.categories.name}>
          <input data-first required maxLength={40} value={typed} onChange={(event) => setTyped(event.target.value)} />
        </Field>
      )}
      {write.error && <ErrorNote error={write.error} />}
      <div className="actions end">
        <Button onClick={onDone}>{t.cancel}</Button>
        <Button kind="primary" type="submit" busy={write.isPending}>
          {t.save}
        </Button>
      </div>
    </form>
  );
}
