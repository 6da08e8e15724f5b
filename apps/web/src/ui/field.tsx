import { type ComponentProps, type ReactNode, useId } from 'react';
import { useFormat } from '../words/locale';

export function Field({ label, className = '', children }: { label: string } & ComponentProps<'label'>): ReactNode {
  return (
    <label className={`field ${className}`}>
      <span>{label}</span>
      {children}
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: Record<NoInfer<Value> & string, string>;
  onChange(value: NoInfer<Value>): void;
}

/** A few options side by side. They are radio buttons, so the arrow keys work. */
export function Segments<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {Object.entries<string>(options).map(([option, text]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option as Value)} />
          {text}
        </label>
      ))}
    </div>
  );
}

export function CurrencySelect({ value, onChange }: { value: string; onChange(code: string): void }): ReactNode {
  const format = useFormat();
  return (
    <select value={value} onChange={(event) => onChange(event.target.value)}>
      {[...new Set([...Intl.supportedValuesOf('currency'), value])].map((code) => (
        <option key={code} value={code}>
          {code} · {format.currencyName(code)}
        </option>
      ))}
    </select>
  );
}
