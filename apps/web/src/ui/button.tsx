import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  kind?: 'primary' | 'plain' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** It takes no clicks meanwhile, yet keeps the focus, which a disabled button would lose. */
  busy?: boolean;
  small?: boolean;
}

export function Button({ kind = 'plain', icon: Icon, label, busy, small, children, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-disabled={busy || undefined}
      {...rest}
      className={['button', kind, small && 'compact', !children && 'icon-only', rest.className]
        .filter(Boolean)
        .join(' ')}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export const Spinner = (): ReactNode => <LoaderCircle className="spin" />;
