import type { CreateItemArgs, Item, UpdateItemArgs } from '#ledger/api';
import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { uploadFile } from '../api/files';
import { useWrite } from '../outbox/use-write';
import { ItemSides } from '../reviews/item-sides';
import { Button } from '../ui/button';
import { DayInput, Field } from '../ui/field';
import { fitPicture } from '../ui/fit-picture';
import { Form } from '../ui/form';
import { isComposing } from '../ui/keys';
import { useFormat, useWords } from '../words/locale';
import { changesBetween, CLEARABLE } from './changes-between';
import { draftOf, draftOfStored } from './entry-draft';
import { EntryFields } from './entry-fields';
import { formOf } from './entry-form';
import { type Receipt, ReceiptField } from './receipt-field';
import { useAdditions, useFormSetting } from './use-entry-form';

interface Props {
  item?: Item;
  /** What a new entry starts from. */
  draft?: Partial<CreateItemArgs>;
  /** Another way to record a new entry. Where it gives false, the entry is recorded as usual. */
  record?(entered: CreateItemArgs): Promise<boolean>;
  /** The new entry is recorded, or in the outbox. */
  onSaved?(): void;
  onDone(): void;
}

/** Corrects or deletes `item`, or without one records a new entry. */
export function ItemForm({ item, draft: given = {}, record, onSaved, onDone }: Props): ReactNode {
  const t = useWords();
  const format = useFormat();
  const setting = useFormSetting(!item);

  const [start] = useState(() => ({
    draft: item ? draftOfStored(item) : draftOf(given),
    date: (item ?? given).date ?? format.today(),
    receipt: item?.receipt ?? (given.receipt ? { id: given.receipt, name: t.item.receipt } : undefined),
  }));
  const [draft, setDraft] = useState(start.draft);
  const [date, setDate] = useState(start.date);
  const [receipt, setReceipt] = useState<Receipt | undefined>(start.receipt);
  const form = formOf(draft, setting);

  const upload = useMutation({
    mutationFn: async (file: File) => uploadFile(await fitPicture(file)),
    onSuccess: setReceipt,
  });
  const add = useAdditions();
  const create = useWrite('create_item', onDone);
  const update = useWrite('update_item', onDone, item?.title);
  const remove = useWrite('delete_item', onDone, item?.title);
  const save = useMutation({
    async mutationFn({ separate }: Pick<UpdateItemArgs, 'separate'>) {
      await add.mutateAsync(form.additions);
      const entered = { ...form.args, date, receipt: receipt?.id };
      if (!item) return (await record?.(entered)) ? onDone() : create.mutateAsync(entered).then(onSaved);
      const changes: Omit<UpdateItemArgs, 'id'> = changesBetween(
        { ...formOf(start.draft, setting).args, date: start.date, receipt: undefined },
        entered,
        CLEARABLE,
      );
      if (start.receipt && !receipt) changes.clear = [...(changes.clear ?? []), 'receipt'];
      if (separate) changes.separate = true;
      return Object.keys(changes).length > 0 ? update.mutateAsync({ id: item.id, ...changes }) : onDone();
    },
  });
  return (
    <>
      <Form
        aria-label={item ? t.item.edit : t.item.add}
        writes={[save, remove, upload]}
        onKeyDown={(event) => event.key === 'Escape' && !isComposing(event) && onDone()}
        onSubmit={() => save.mutate({})}
        onCancel={onDone}
        aside={
          item && (
            <Button kind="quiet" icon={Trash2} busy={remove.isPending} onClick={() => remove.mutate({ id: item.id })}>
              {t.remove}
            </Button>
          )
        }
      >
        <EntryFields
          draft={draft}
          form={form}
          autoFocus={Boolean(item)}
          onChange={setDraft}
          when={
            <Field label={t.item.date}>
              <DayInput required value={date} onChange={setDate} />
            </Field>
          }
          extras={
            <ReceiptField
              receipt={receipt}
              itemId={item?.id}
              isUploading={upload.isPending}
              onChoose={upload.mutate}
              onRemove={() => setReceipt(undefined)}
            />
          }
        />
      </Form>
      {item && <ItemSides item={item} onPart={() => save.mutate({ separate: true })} />}
    </>
  );
}
