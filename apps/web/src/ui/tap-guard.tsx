import type { MouseEvent, ReactNode } from 'react';
import { DOUBLE_TAP_MS, useHasLasted } from './use-has-lasted';

interface Props {
  /** Changes whenever the controls within may have moved. */
  layout: string;
  children: ReactNode;
}

/** Ignores taps for a moment after its content has moved, so a double tap cannot press what slid under the finger. */
export function TapGuard({ layout, children }: Props): ReactNode {
  const isSteady = useHasLasted(layout, DOUBLE_TAP_MS);
  const ignore = (event: MouseEvent): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <div
      className="stack"
      role="group"
      aria-disabled={!isSteady || undefined}
      onClickCapture={isSteady ? undefined : ignore}
    >
      {children}
    </div>
  );
}
