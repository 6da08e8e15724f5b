import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  tone: 'info' | 'waiting' | 'warning' | 'error';
  text: string;
  action: string;
  onAction(): unknown;
  children?: ReactNode;
}

/** A line above every view. */
export function Notice({ icon: Icon, tone, text, action, onAction, children }: Props): ReactNode {
  return (
    <>
      <div className={`notice ${tone}`}>
        <Icon />
        <span>{text}</span>
        <button className="link" onClick={() => onAction()}>
          {action}
        </button>
      </div>
      {children}
    </>
  );
}
