import type { ReactNode } from 'react';
import { Field } from '../ui/field';
import { AmountInput } from './amount-input';
import type { Charge } from './entry-draft';
import type { SideForm } from './entry-form';

/** No account is named by a space. */
const NONE = ' ';

interface AccountProps {
  label: string;
  names: string[];
  /** What choosing no account means. */
  none: string;
  /** As in `SideForm`. While it is undefined, the form cannot be sent. */
  value: string | undefined;
  onChange(name: string): void;
}

export function AccountField({ label, names, none, value, onChange }: AccountProps): ReactNode {
  if (names.length === 0 && value === '') return null;
  return (
    <Field label={label}>
      <select
        required
        value={value === '' ? NONE : (value ?? '')}
        onChange={({ target }) => onChange(target.value.trim())}
      >
        {value === undefined && <option value="" hidden />}
        <option value={NONE}>{none}</option>
        {[...new Set([...names, value])].filter(Boolean).map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface ChargeProps {
  label(currency: string): string;
  side: SideForm;
  /** The entry's. */
  currency: string;
  onChange(charge: Charge): void;
}

/** Shows only where the account is in another currency. */
export function ChargeField({ label, side: { account, charge }, currency, onChange }: ChargeProps): ReactNode {
  return (
    charge && (
      <Field label={label(charge.currency)}>
        <AmountInput
          currency={charge.currency}
          value={charge.typed}
          onChange={(typed) => onChange({ typed, account: account!, currency })}
        />
      </Field>
    )
  );
}
